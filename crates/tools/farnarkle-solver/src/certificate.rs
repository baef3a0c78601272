//! Writing the proof of what the search found, for `farnarkle-proof` to check.
//!
//! The search learns far more than the proof needs. So the proof is worked out afterwards, from the
//! top down: the claim about the whole board asks for claims about some of its parts, those ask for
//! more, and so on, a turn at a time. The memo says which parts can give what is wanted. Floors and
//! one-guess bounds need no claim, since the checker works those out for itself. Most claims ask for
//! nothing more, and the memo knows which, so those are not worked out again.

use std::collections::BTreeMap;
use std::fmt::{self, Write as _};
use std::io::{self, Write};
use std::iter::zip;

use farnarkle_space::{Code, Index, Symmetry, score_of};
use rayon::prelude::*;

use crate::batch::{Batch, Claim, Turns};
use crate::bounds::Cost;
use crate::checkpoint::Journal;
use crate::images::Classes;
use crate::memo::{Basis, Known, Memo};
use crate::parts::Split;
use crate::search::{Position, Search, Worker};
use crate::strategy::board_line;

/// The most claims that are argued at once. Each batch can lean on what the earlier ones asked for.
const BATCH: usize = 64;
/// A batch is saved only when it is whole, and a claim's work grows with its bound. So a batch ends
/// early once its bounds add up to this much for each thread.
const BOUNDS_PER_THREAD: usize = 20_000;
/// The most that a claim takes in memory. The maps are trees, since a hash table doubles as it grows.
const BYTES_PER_CLAIM: u64 = 160;

/// A proof that no strategy costs less than some total.
pub struct Certificate {
    pub(crate) search: Search,
    pub(crate) total: Cost,
    /// Bounds that need no claim. The search's own memo mixes those with the rest.
    pub(crate) surveys: Memo,
    /// The memory that is left for the claims.
    pub(crate) claims_mb: u64,
}

/// How far the writing of a certificate has got. Nobody knows in advance how many claims it will have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Written {
    /// The claims in all.
    pub claims: usize,
    /// The turns that lead to the sets of this round's claims.
    pub turns: usize,
    /// How many of this round's claims are written.
    pub done: usize,
    /// How many it has.
    pub round: usize,
}

/// Claims, by the key that their sets share with their images.
type Claims = BTreeMap<u64, Claim>;

impl Certificate {
    /// Works the certificate out, and writes each claim as it comes. With a checkpoint, it goes on
    /// from the claims that are saved there, and saves the rest. It fails if they outgrow the memory limit.
    pub fn write(&self, output: &mut dyn Write) -> io::Result<()> {
        self.write_watched(output, &mut |_| {})
    }

    /// Writes the certificate, and tells `progress` of each batch of claims.
    pub fn write_watched(
        &self,
        output: &mut dyn Write,
        progress: &mut dyn FnMut(Written),
    ) -> io::Result<()> {
        let board = board_line(self.search.bags.rules());
        writeln!(output, "farnarkle certificate 2\n{board}\nbound {}", self.total)?;
        let checkpoint = self.search.checkpoint.as_deref();
        let mut journal = checkpoint.map(|it| it.journal(self.total)).transpose()?;
        let mut claimed = BTreeMap::new();
        let mut round = vec![Claim { turns: Vec::new(), bound: self.total }];
        let mut written = Written::default();
        while let Some(first) = round.first() {
            written = Written { turns: first.turns.len(), done: 0, round: round.len(), ..written };
            progress(written);
            let mut next = Claims::new();
            while written.done < round.len() {
                let batch = self.next_batch(&round[written.done..], &claimed, journal.as_mut())?;
                batch.lines.iter().try_for_each(|line| writeln!(output, "{line}"))?;
                claimed.extend(batch.wanted.iter().map(|(key, claim)| (*key, claim.bound)));
                next.extend(batch.wanted);
                self.check_room_for(claimed.len())?;
                written.done += batch.lines.len();
                written.claims += batch.lines.len();
                progress(written);
            }
            round = next.into_values().collect();
            round.sort_unstable();
        }
        writeln!(output, "end")
    }

    fn check_room_for(&self, claims: usize) -> io::Result<()> {
        if claims as u64 * BYTES_PER_CLAIM <= self.claims_mb << 20 {
            return Ok(());
        }
        let room = self.claims_mb;
        let why =
            format!("its claims need more than the {room} MB that the memory limit leaves them");
        Err(io::Error::other(why))
    }

    /// The batch for the first few of the claims that are `waiting`: as it was saved, or else afresh.
    fn next_batch(
        &self,
        waiting: &[Claim],
        claimed: &BTreeMap<u64, Cost>,
        journal: Option<&mut Journal>,
    ) -> io::Result<Batch> {
        let argue = || self.argue_all(first_few(waiting), claimed);
        let Some(journal) = journal else { return Ok(argue()) };
        if let Some(saved) = journal.next_batch()? {
            return Ok(saved);
        }
        let batch = argue();
        journal.save(&batch);
        Ok(batch)
    }

    /// The lines for some claims, and the claims that they need besides those `claimed`.
    fn argue_all(&self, claims: &[Claim], claimed: &BTreeMap<u64, Cost>) -> Batch {
        // Claims that are next to each other mostly share their first turns.
        let (first, last) = (&claims[0].turns, &claims[claims.len() - 1].turns);
        let shared = zip(first, last).take_while(|(a, b)| a == b).count();
        let everything: Vec<Index> = (0..self.search.bags.sequences().len() as Index).collect();
        let start = self.after(&everything, &first[..shared]);
        let argue =
            |claim: &Claim| self.argue(claim, &self.after(&start, &claim.turns[shared..]), claimed);
        let arguments: Vec<_> = claims.par_iter().with_max_len(1).map(argue).collect();

        let (mut lines, mut wanted, mut before) = (Vec::new(), Claims::new(), &Turns::new());
        for (claim, (symmetries, needs)) in zip(claims, arguments) {
            lines.push(self.line(claim, before, &symmetries));
            before = &claim.turns;
            for (key, need) in needs {
                let known = wanted.get(&key).map(|it| it.bound).max(claimed.get(&key).copied());
                if known.is_none_or(|bound| bound < need.bound) {
                    wanted.insert(key, need);
                }
            }
        }
        Batch { lines, wanted: wanted.into_iter().collect() }
    }

    fn after(&self, set: &[Index], turns: &[(Index, Code)]) -> Vec<Index> {
        let mut set = set.to_vec();
        for &(guess, code) in turns {
            let score = self.search.bags.scorer(guess);
            set.retain(|&secret| score(secret) == code);
        }
        set
    }

    /// The symmetries that a claim about this set uses, and the claims that it needs.
    fn argue(
        &self,
        claim: &Claim,
        set: &[Index],
        claimed: &BTreeMap<u64, Cost>,
    ) -> (Vec<Symmetry>, Claims) {
        let search = &self.search;
        let position = Position { depth: claim.turns.len(), ..search.start(set, None) };
        let known = search.memo.get(search.shared_key(position), set.len());
        if known.basis != Basis::ManyClaims && known.bound >= claim.bound {
            return (Classes::of(&search.images, &search.bags, set).symmetries, Claims::new());
        }
        let mut worker = search.worker(&|_| {});
        let position = worker.narrowed(position);

        let (moves, mut wanted) = (worker.moves(position, claim.bound), Claims::new());
        let focus = search.focus(set, &moves.list);
        for it in &moves.list {
            let Ok(mut split) = worker.split_if_needed(position, focus.as_ref(), it, claim.bound)
            else {
                continue;
            };
            self.survey_parts(&mut worker, position, &mut split, claim.bound);
            if split.total >= claim.bound {
                continue;
            }
            let parts = 0..split.parts.len();
            let keys: Vec<u64> =
                parts.map(|i| search.shared_key(split.child(position, i))).collect();
            for (i, key) in keys.iter().enumerate() {
                let bound = wanted.get(key).map(|it| it.bound).max(claimed.get(key).copied());
                split.learn(i, Known::searched(bound.unwrap_or(0), false));
            }
            for (i, bound) in ask(&mut worker, position, &mut split, &keys, claim.bound) {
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
        for i in worker.survey_order(split) {
            let known = self.surveys.get(split.parts[i].key, split.parts[i].size);
            split.learn(i, known);
            if split.total >= enough {
                return;
            } else if known.bound == 0 {
                worker.survey_part(position, split, i, enough, &self.surveys);
            }
            split.parts[i].surveyed = true;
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

/// As many claims as make one batch.
fn first_few(claims: &[Claim]) -> &[Claim] {
    let enough = BOUNDS_PER_THREAD * rayon::current_num_threads();
    let (mut count, mut bounds) = (0, 0);
    while count < claims.len().min(BATCH) && bounds < enough {
        bounds += claims[count].bound as usize;
        count += 1;
    }
    &claims[..count]
}

/// Brings the split's total up to `wanted` with what the search found for its parts, whose `keys`
/// are those that they share with their images.
///
/// The search once got there, so whatever is missing came from parts that have been forgotten. Those
/// were the quick ones. Asking the others for more than the search did would take far longer, so
/// that is the last resort.
fn recall(worker: &mut Worker, position: Position, split: &mut Split, keys: &[u64], wanted: Cost) {
    for (i, &key) in keys.iter().enumerate() {
        let known = worker.search.memo.get(key, split.parts[i].size);
        split.learn(i, known);
        split.parts[i].is_held = known.bound > 0 && known.basis != Basis::Free;
    }
    if split.total < wanted {
        worker.raise(position, split, wanted);
    }
    if split.total < wanted {
        split.parts.iter_mut().for_each(|part| part.is_held = false);
        worker.raise(position, split, wanted);
    }
}

/// As few parts as will bring the split's total up to `wanted`, and the bound to claim for each.
fn ask(
    worker: &mut Worker,
    position: Position,
    split: &mut Split,
    keys: &[u64],
    wanted: Cost,
) -> Vec<(usize, Cost)> {
    let mut missing = wanted.saturating_sub(split.total);
    if missing == 0 {
        return Vec::new();
    }
    let free: Vec<Cost> = split.parts.iter().map(|part| part.known.bound).collect();
    recall(worker, position, split, keys, wanted);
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

#[cfg(test)]
mod tests {
    use farnarkle_core::Rules;

    use super::*;
    use crate::{Settings, Solver};

    /// Only a board that takes many minutes can outgrow the least limit that it is allowed.
    #[test]
    fn claims_that_outgrow_their_memory_stop_the_writing_and_are_kept_for_the_next_run() {
        let checkpoint = tempfile::NamedTempFile::new().unwrap();
        let write = |claims_mb| {
            let settings = Settings { prove: true, ..Settings::EXACT };
            let mut solver = Solver::new(Rules::new(4, 5).unwrap(), settings).unwrap();
            solver.keep_checkpoint(checkpoint.path()).unwrap();
            let certificate = solver.solve(&|_| {}).unwrap().certificate.unwrap();
            let mut file = Vec::new();
            Certificate { claims_mb, ..certificate }.write(&mut file).map(|()| file)
        };
        let batches = || {
            let saved = std::fs::read_to_string(checkpoint.path()).unwrap();
            saved.lines().filter(|line| line.starts_with("claims ")).count()
        };

        assert!(write(0).unwrap_err().to_string().contains("memory limit"));
        assert_eq!(batches(), 1);
        assert!(write(1).unwrap().ends_with(b"\nend\n"));
        assert!(batches() > 1);
    }
}
