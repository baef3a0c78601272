//! Reading a certificate's claims, and having each one checked.

use std::io::BufRead;

use farnarkle_core::Rules;
use rayon::prelude::*;

use crate::bounds::Reach;
use crate::claims::{Claim, Claims};
use crate::evidence::Evidence;
use crate::scores::{Scores, Set};
use crate::symmetry::Symmetry;
use crate::tally::fitting;
use crate::text::{self, Lines};
use crate::{Refusal, argument};

/// The limit on the file, and again on the memory that its claims take.
const LIMIT_MB: u64 = 65_536;
const MOST_SECRETS: u128 = 1 << 15;
/// A generous figure for the bytes that a claim or a symmetry takes, besides its secrets.
const OVERHEAD: usize = 256;

/// Checks a certificate for the board `expected`. Returns the total that it shows no strategy can
/// beat. `progress` is told how many claims there are, each time that one has passed.
pub fn check_certificate(
    reader: impl BufRead,
    expected: Rules,
    progress: impl Fn(usize) + Sync,
) -> Result<u64, Refusal> {
    let (certificate, bound) = Certificate::read(reader, expected)?;
    let all: Vec<usize> = (0..certificate.claims()).collect();
    certificate.check(&all, |_| progress(all.len()))?;
    Ok(bound)
}

/// A certificate's claims, which can be checked in any order, and at different times.
pub struct Certificate {
    scores: Scores,
    claims: Claims,
}

impl Certificate {
    /// Also returns the stated bound, which is proved once every claim has passed [`Self::check`].
    pub fn read(reader: impl BufRead, expected: Rules) -> Result<(Certificate, u64), Refusal> {
        let (mut lines, rules) = Lines::open(reader, "certificate", 2, LIMIT_MB, MOST_SECRETS)?;
        if rules != expected {
            let why = format!("the certificate is for {rules}, and the strategy is for {expected}");
            return Err(Refusal::Untrue(why));
        }
        let bound = lines.next()?.and_then(|line| line.strip_prefix("bound ")?.parse::<u64>().ok());
        let bound =
            bound.ok_or_else(|| lines.fault("expected a bound, such as \"bound 20471\""))?;

        let scores = Scores::new(rules);
        let (mut claims, mut memory, mut path) = (Claims::default(), 0, vec![scores.everything()]);
        while let Some(line) = lines.next()? {
            let claim = read_claim(&line, lines.number, &scores, &mut path)
                .map_err(|reason| lines.fault(reason))?;
            memory += (2 * claim.set.len() + OVERHEAD * (1 + claim.symmetries.len())) as u64;
            if memory > LIMIT_MB << 20 {
                let reason = format!("the claims can take at most {LIMIT_MB} MB of memory");
                return Err(lines.fault(reason));
            }
            claims.add(&scores, claim);
        }

        let shown = Evidence::new(&scores, &claims).best_bound(&scores.everything(), Reach::ANY);
        if shown < bound {
            return Err(Refusal::Untrue(format!(
                "the certificate states a bound of {bound}, and its claims give only {shown}"
            )));
        }
        Ok((Certificate { scores, claims }, bound))
    }

    /// How many claims need checking. The same file always numbers them the same way, from 0.
    pub fn claims(&self) -> usize {
        self.claims.count()
    }

    /// Checks the claims with these numbers, which must exist, taking the others as true. `passed` is
    /// told the number of each one that holds.
    pub fn check(&self, claims: &[usize], passed: impl Fn(usize) + Sync) -> Result<(), Refusal> {
        let evidence = || Evidence::new(&self.scores, &self.claims);
        claims.par_iter().try_for_each_init(evidence, |evidence, &number| {
            let claim = self.claims.get(&self.scores, number);
            argument::check(&claim, evidence)
                .map_err(|reason| Refusal::Untrue(format!("line {}: {reason}", claim.line)))?;
            passed(number);
            Ok(())
        })
    }
}

/// Reads `BOUND; after GUESS = SCORE; ...; symmetry POSITIONS = TILES; ...`. `path` has the set
/// before each turn of the last claim, and then that claim's own.
fn read_claim(
    text: &str,
    line: usize,
    scores: &Scores,
    path: &mut Vec<Set>,
) -> Result<Claim, String> {
    let (n_tiles, max_tile) = (scores.rules.n_tiles() as u8, scores.rules.max_tile());
    let mut fields = text.split(';').map(str::trim);
    let bound = fields.next().and_then(|bound| bound.parse::<u32>().ok());
    let bound = bound.ok_or("a claim must start with its bound")?.into();
    let (mut turns, mut symmetries) = (0, Vec::new());
    for field in fields {
        let (left, right) = field.split_once('=').unwrap_or_default();
        if field == "same" {
            turns += 1;
            let why = "\"same\" needs a turn of the line before, with only \"same\" before it";
            path.get(turns).ok_or(why)?;
        } else if let Some(guess) = left.strip_prefix("after ") {
            let guess = scores.rules.parse(guess).map_err(|error| error.to_string())?;
            path.truncate(turns + 1);
            path.push(fitting(scores, &path[turns], guess, text::score(right)?));
            turns += 1;
        } else if let Some(positions) = left.strip_prefix("symmetry ") {
            let positions = permutation(positions, n_tiles)?;
            symmetries.push(Symmetry::new(&positions, &permutation(right, max_tile)?));
        } else if let Some(pair) = field.strip_prefix("swap ") {
            let mut tiles: Vec<u8> = (1..=max_tile).collect();
            match text::numbers::<usize>(pair)?[..] {
                [a, b] if 0 < a && a < b && b <= tiles.len() => tiles.swap(a - 1, b - 1),
                _ => return Err(format!("expected two tiles, the lower first, found {pair:?}")),
            }
            symmetries.push(Symmetry::new(&Vec::from_iter(1..=n_tiles), &tiles));
        } else {
            return Err(format!("expected after, same, swap or symmetry, found {field:?}"));
        }
    }
    path.truncate(turns + 1);
    if path[turns].is_empty() {
        return Err("no secret fits these turns".to_owned());
    }
    Ok(Claim { line, set: path[turns].clone(), bound, symmetries })
}

fn permutation(text: &str, n: u8) -> Result<Vec<u8>, String> {
    let numbers: Vec<u8> = text::numbers(text)?;
    if numbers.len() != usize::from(n) || !(1..=n).all(|number| numbers.contains(&number)) {
        return Err(format!("expected each number from 1 to {n} once, found {:?}", text.trim()));
    }
    Ok(numbers)
}
