//! Reading a certificate's claims, and having each one checked.

use std::collections::HashMap;
use std::io::BufRead;

use farnarkle_core::Rules;
use rayon::prelude::*;

use crate::Refusal;
use crate::argument::{Checker, Claim, Symmetry};
use crate::scores::{Scores, Set};
use crate::text::{self, Lines};

/// The limit on the file, and again on the memory that its claims take.
const LIMIT_MB: usize = 1024;
const MOST_SECRETS: u128 = 10_000;
/// A generous figure for the bytes that a claim or a symmetry takes, besides its numbers.
const OVERHEAD: usize = 200;

/// Checks a certificate for the board `expected`. Returns the total that it shows no strategy can
/// beat. `progress` is told how many claims there are, each time that one has been checked.
pub fn check_certificate(
    reader: impl BufRead,
    expected: Rules,
    progress: impl Fn(usize) + Sync,
) -> Result<u64, Refusal> {
    let (mut lines, rules) =
        Lines::open(reader, "farnarkle certificate 1", LIMIT_MB, MOST_SECRETS)?;
    if rules != expected {
        return Err(Refusal::Untrue(format!(
            "the certificate is for {rules}, and the strategy is for {expected}"
        )));
    }
    let bound = lines.next()?.and_then(|line| line.strip_prefix("bound ")?.parse::<u64>().ok());
    let bound = bound.ok_or_else(|| lines.fault("expected a bound, such as \"bound 20471\""))?;

    let scores = Scores::new(rules);
    let (mut claims, mut memory) = (HashMap::<Set, Claim>::new(), 0);
    while let Some(line) = lines.next()? {
        let (set, claim) = read_claim(&line, lines.number, rules, &scores)
            .map_err(|reason| lines.fault(reason))?;
        memory += 2 * set.len() + OVERHEAD * (1 + claim.symmetries.len());
        if memory > LIMIT_MB << 20 {
            return Err(lines.fault(format!("the claims can take at most {LIMIT_MB} MB of memory")));
        }
        // Of two claims about one set, only the stronger is used, so only it needs checking.
        if claims.get(&set).is_none_or(|other| other.bound < claim.bound) {
            claims.insert(set, claim);
        }
    }

    let shown = Checker::new(&scores, &claims).bound(&scores.everything());
    if shown < bound {
        return Err(Refusal::Untrue(format!(
            "the certificate states a bound of {bound}, and its claims give only {shown}"
        )));
    }
    let mut in_order: Vec<(&Set, &Claim)> = claims.iter().collect();
    in_order.sort_by_key(|(_, claim)| claim.line);
    in_order.par_iter().try_for_each_init(
        || Checker::new(&scores, &claims),
        |checker, (set, claim)| {
            progress(claims.len());
            checker
                .check(set, claim)
                .map_err(|reason| Refusal::Untrue(format!("line {}: {reason}", claim.line)))
        },
    )?;
    Ok(bound)
}

/// Reads `BOUND; after GUESS = SCORE; ...; symmetry POSITIONS = TILES; ...`.
fn read_claim(
    text: &str,
    line: usize,
    rules: Rules,
    scores: &Scores,
) -> Result<(Set, Claim), String> {
    let mut fields = text.split(';').map(str::trim);
    let bound: u32 = fields
        .next()
        .and_then(|bound| bound.parse().ok())
        .ok_or("a claim must start with its bound")?;
    let mut claim = Claim { line, bound: bound.into(), symmetries: Vec::new() };
    let mut set = scores.everything();
    for field in fields {
        let (left, right) = field.split_once('=').unwrap_or_default();
        if let Some(guess) = left.strip_prefix("after ") {
            let (guess, score) =
                (rules.parse(guess).map_err(|error| error.to_string())?, text::score(right)?);
            let guess = scores.sequences.partition_point(|&other| other < guess);
            let kinds = scores.kinds_for(guess, &set).zip(&set);
            set = kinds
                .filter(|&(kind, _)| scores.kinds[kind] == score)
                .map(|(_, &secret)| secret)
                .collect();
        } else if let Some(positions) = left.strip_prefix("symmetry ") {
            let (positions, tiles) = (
                permutation(positions, rules.n_tiles() as u8)?,
                permutation(right, rules.max_tile())?,
            );
            claim.symmetries.push(Symmetry { positions, tiles });
        } else {
            return Err(
                "expected \"after GUESS = SCORE\" or \"symmetry POSITIONS = TILES\"".to_owned()
            );
        }
    }
    set.shrink_to_fit();
    if set.is_empty() { Err("no secret fits these turns".to_owned()) } else { Ok((set, claim)) }
}

fn permutation(text: &str, n: u8) -> Result<Vec<u8>, String> {
    let numbers: Vec<u8> = text::numbers(text)?;
    let is_permutation =
        numbers.len() == usize::from(n) && (1..=n).all(|number| numbers.contains(&number));
    if is_permutation {
        Ok(numbers)
    } else {
        Err(format!("expected each number from 1 to {n} once, found {:?}", text.trim()))
    }
}
