//! Writing the proof of what the search found, for `farnarkle-proof` to check.
//!
//! The search learns far more than the proof needs. So the proof is worked out afterwards, from the
//! top down: the claim about the whole board asks for claims about some of its parts, those ask for
//! more, and so on, a turn at a time. The memo says which parts can give what is wanted. Floors and
//! one-guess bounds need no claim, since the checker works those out for itself.

use std::collections::HashMap;
use std::fmt::{self, Write as _};
use std::io::{self, Write};
use std::iter::zip;

use farnarkle_space::{Code, Index, Symmetry, score_of};
use rayon::prelude::*;

use crate::bounds::Cost;
use crate::memo::{Known, Memo};
use crate::parts::Split;
use crate::search::{Position, Search, Worker};
use crate::strategy::board_line;

/// How many claims are argued at once. Each batch can lean on what the earlier ones asked for.
const BATCH: usize = 64;

/// A proof that no strategy costs less than the one found.
pub struct Certificate {
    pub(crate) search: Search,
    pub(crate) total: Cost,
    /// Bounds that need no claim. The search's own memo mixes those with the rest.
    pub(crate) surveys: Memo,
}

/// That the set left after some turns costs at least `bound`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    turns: Vec<(Index, Code)>,
    bound: Cost,
}

/// Claims, by the key that their sets share with their images.
type Claims = HashMap<u64, Claim>;

impl Certificate {
    /// Works the certificate out, and writes each claim as it comes. It takes nearly as long as
    /// the search did.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        let board = board_line(self.search.bags.rules());
        writeln!(output, "farnarkle certificate 2\n{board}\nbound {}", self.total)?;
        let (mut claimed, mut before) = (HashMap::new(), Vec::new());
        let mut round = vec![Claim { turns: Vec::new(), bound: self.total }];
        while !round.is_empty() {
            round.sort_unstable();
            let mut next = Claims::new();
            for batch in round.chunks(BATCH) {
                let argue = |claim| self.argue(claim, &claimed);
                let arguments: Vec<_> = batch.par_iter().with_max_len(1).map(argue).collect();
                for (claim, (symmetries, wanted)) in zip(batch, arguments) {
                    writeln!(output, "{}", self.line(claim, &before, &symmetries))?;
                    before.clone_from(&claim.turns);
                    for (key, wanted) in wanted {
                        if claimed.get(&key).is_none_or(|&bound| bound < wanted.bound) {
                            claimed.insert(key, wanted.bound);
                            next.insert(key, wanted);
                        }
                    }
                }
            }
            round = next.into_values().collect();
        }
        writeln!(output, "end")
    }

    /// The symmetries that a claim uses, and the claims that it needs besides those `claimed`.
    fn argue(&self, claim: &Claim, claimed: &HashMap<u64, Cost>) -> (Vec<Symmetry>, Claims) {
        let (search, mut worker) = (&self.search, self.search.worker(&|_| {}));
        let mut set: Vec<Index> = (0..search.bags.sequences().len() as Index).collect();
        for &(guess, code) in &claim.turns {
            let score = search.bags.scorer(guess);
            set.retain(|&secret| score(secret) == code);
        }
        let position = Position { depth: claim.turns.len(), ..search.start(&set, None) };
        let position = worker.narrowed(position);

        let (moves, mut wanted) = (worker.moves(position, claim.bound), Claims::new());
        for it in &moves.list {
            let mut split = worker.split(position, it.guess);
            self.survey_parts(&mut worker, position, &mut split, claim.bound);
            if split.total >= claim.bound {
                continue;
            }
            let parts = 0..split.parts.len();
            let keys: Vec<u64> =
                parts.map(|i| search.shared_key(split.child(position, i))).collect();
            for (i, key) in keys.iter().enumerate() {
                let bound = wanted.get(key).map(|it| it.bound).max(claimed.get(key).copied());
                split.learn(i, Known { bound: bound.unwrap_or(0), exact: false });
            }
            for (i, bound) in ask(&mut worker, position, &mut split, claim.bound) {
                let turns = [&claim.turns[..], &[(it.guess, split.parts[i].code)]].concat();
                if wanted.get(&keys[i]).is_none_or(|other| other.bound < bound) {
                    wanted.insert(keys[i], Claim { turns, bound });
                }
            }
        }
        (if moves.list.is_empty() { Vec::new() } else { moves.symmetries }, wanted)
    }

    /// Gives the parts the bounds that the checker will find for them, until there is enough.
    fn survey_parts(
        &self,
        worker: &mut Worker,
        position: Position,
        split: &mut Split,
        enough: Cost,
    ) {
        worker.gather(position, split);
        for i in 0..split.parts.len() {
            let (key, size) = (split.parts[i].key, split.parts[i].size);
            if split.total < enough {
                let mut known = self.surveys.get(key, size);
                if known.bound == 0 {
                    known = worker.survey(split.child(position, i));
                    self.surveys.put(key, size, known);
                }
                split.learn(i, known);
            }
        }
    }

    /// `before` has the turns of the line above.
    fn line(&self, claim: &Claim, before: &[(Index, Code)], symmetries: &[Symmetry]) -> String {
        let same = zip(&claim.turns, before).take_while(|(a, b)| a == b).count();
        // Writing to a String cannot fail.
        let mut line = claim.bound.to_string() + &"; same".repeat(same);
        for &(guess, code) in &claim.turns[same..] {
            let (guess, score) = (self.search.bags.sequences()[usize::from(guess)], score_of(code));
            let _ = write!(line, "; after {guess} = {} {}", score.farnarkles, score.arkles);
        }
        for Symmetry { positions, tiles } in symmetries {
            if positions.is_sorted() {
                line += "; swap";
                let moved = (1..).zip(tiles).filter(|&(old, &new)| old != new);
                moved.for_each(|(tile, _)| _ = write!(line, " {tile}"));
            } else {
                line += "; symmetry";
                positions.iter().for_each(|position| _ = write!(line, " {}", position + 1));
                line += " =";
                tiles.iter().for_each(|tile| _ = write!(line, " {tile}"));
            }
        }
        line
    }
}

/// As few parts as will bring the split's total up to `wanted`, and the bound to claim for each.
fn ask(
    worker: &mut Worker,
    position: Position,
    split: &mut Split,
    wanted: Cost,
) -> Vec<(usize, Cost)> {
    let mut missing = wanted.saturating_sub(split.total);
    if missing == 0 {
        return Vec::new();
    }
    let free: Vec<Cost> = split.parts.iter().map(|part| part.known.bound).collect();
    worker.raise(position, split, wanted);
    let gain = |i: usize| split.parts[i].known.bound - free[i];
    let mut order: Vec<usize> = (0..free.len()).collect();
    order.sort_by_key(|&i| std::cmp::Reverse(gain(i)));
    let take = |i: usize| {
        let taken = gain(i).min(missing);
        missing -= taken;
        (taken > 0).then_some((i, free[i] + taken))
    };
    order.into_iter().map_while(take).collect()
}

impl fmt::Debug for Certificate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Certificate").field("total", &self.total).finish_non_exhaustive()
    }
}
