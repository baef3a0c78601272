//! Branch and bound: the cost of a set is that of its cheapest guess.
//!
//! Every question comes with a *budget*. An answer under the budget is exact. Any other is only a
//! lower bound, which is all that the asker needs, and is far cheaper to find.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use farnarkle_space::{Bags, Focus, Index, Splitter};
use rayon::prelude::*;

use crate::bounds::{Cost, Floors, IMPOSSIBLE, Reach, easy};
use crate::checkpoint::Checkpoint;
use crate::forecast::Forecast;
use crate::images::Images;
use crate::memo::{Basis, Known, Memo, key_of, salt};
use crate::moves::{Move, estimate};
use crate::progress::{Progress, Share, guess_fraction};
use crate::scout::Scout;

/// A smaller set is searched by one thread.
pub(crate) const SMALLEST_SHARED: usize = 100;
/// A smaller set's bound is nearly its cost. It is quick to solve exactly, even in a narrow search.
const SMALLEST_HARD: usize = 32;

/// Everything that lasts from one question to the next.
pub(crate) struct Search {
    pub(crate) bags: Bags,
    pub(crate) floors: Floors,
    pub(crate) estimates: Vec<u32>,
    pub(crate) forecast: Forecast,
    pub(crate) scout: Option<Scout>,
    pub(crate) images: Images,
    /// Try only this many guesses on each set.
    pub(crate) width: Option<usize>,
    /// A random number for each secret. A set's hash is the sum of its secrets'.
    pub(crate) keys: Vec<u64>,
    pub(crate) memo: Memo,
    pub(crate) checkpoint: Option<Arc<Checkpoint>>,
}

/// A set of secrets, and where it stands in the game.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    /// In counting order.
    pub(crate) set: &'a [Index],
    /// The turns that are left, if they are limited.
    pub(crate) turns: Option<usize>,
    /// What is known to hold for the set.
    pub(crate) reach: Reach,
    /// How many guesses have been made.
    pub(crate) depth: usize,
    pub(crate) share: Option<&'a Share<'a>>,
}

impl<'a> Position<'a> {
    /// The position in which one more guess has left `part`.
    pub(crate) fn child(self, part: &'a [Index]) -> Position<'a> {
        let turns = self.turns.map(|turns| turns - 1);
        Position { set: part, turns, reach: self.reach, depth: self.depth + 1, share: None }
    }
}

/// One thread's working space, and who is listening.
pub(crate) struct Worker<'a> {
    pub(crate) search: &'a Search,
    progress: &'a (dyn Fn(Progress) + Sync),
    pub(crate) splitter: Splitter<'a>,
    /// For each code: the hash of its part, and its size.
    pub(crate) tallies: Box<[(u64, usize); 256]>,
}

impl Search {
    pub(crate) fn new(bags: Bags, width: Option<usize>, memo: Memo) -> Search {
        let len = bags.sequences().len();
        Search {
            floors: Floors::new(&bags),
            estimates: (0..=len).map(estimate).collect(),
            forecast: Forecast::new(len),
            scout: None,
            images: Images::new(&bags),
            keys: (0..len as Index).map(key_of).collect(),
            memo,
            checkpoint: None,
            bags,
            width,
        }
    }

    pub(crate) fn worker<'a>(&'a self, progress: &'a (dyn Fn(Progress) + Sync)) -> Worker<'a> {
        let splitter = Splitter::new(&self.bags);
        Worker { search: self, progress, splitter, tallies: Box::new([(0, 0); 256]) }
    }

    pub(crate) fn start<'a>(&self, set: &'a [Index], turns: Option<usize>) -> Position<'a> {
        Position { set, turns, reach: Reach::of_board(self.bags.rules()), depth: 0, share: None }
    }

    /// Whether the board has four to six tiles. On other boards the same parts come up far more often,
    /// so it is quicker to survey each one in full and remember it, and to share budgets in proportion.
    pub(crate) fn is_tuned(&self) -> bool {
        (4..=6).contains(&self.bags.rules().n_tiles())
    }

    /// The set laid out for quick ceilings, if it has enough moves to repay that.
    pub(crate) fn focus(&self, set: &[Index], moves: &[Move]) -> Option<Focus<'_>> {
        let is_worthwhile = moves.iter().filter(|it| it.has_weak_parts()).nth(8).is_some()
            && set.len() >= SMALLEST_HARD;
        is_worthwhile.then(|| Focus::new(&self.bags, set))
    }

    /// How many guesses are tried on this set, if not all.
    pub(crate) fn width_for(&self, set: &[Index]) -> Option<usize> {
        self.width.filter(|_| set.len() >= SMALLEST_HARD)
    }

    pub(crate) fn key(&self, set: impl Iterator<Item = Index>, turns: Option<usize>) -> u64 {
        set.fold(salt(turns), |key, secret| key.wrapping_add(self.keys[usize::from(secret)]))
    }

    /// The key that a set shares with its images. A narrow search breaks ties by the tiles' names,
    /// so it may do better on one image than on another.
    pub(crate) fn shared_key(&self, position: Position) -> u64 {
        if self.width_for(position.set).is_some() {
            return self.key(position.set.iter().copied(), position.turns);
        }
        self.key(self.images.standard_form(&self.bags, position.set), position.turns)
    }
}

impl Worker<'_> {
    /// The cost of a position, if it is under `budget`.
    pub(crate) fn cost(&mut self, position: Position, budget: Cost) -> Cost {
        let Search { bags, memo, checkpoint, .. } = self.search;
        let Position { set, turns, .. } = position;
        let key = self.search.key(set.iter().copied(), turns);
        let own = memo.get(key, set.len());
        if own.answers(budget) {
            return own.bound;
        } else if let Some(cost) = settled(bags, set, turns) {
            return cost;
        }
        let shared_key = self.search.shared_key(position);
        let mut known = own.max(memo.get(shared_key, set.len()));
        if !known.answers(budget) {
            let saving = checkpoint.as_ref().map(|checkpoint| (checkpoint, Instant::now()));
            known = self.search_set(position, known.bound, budget);
            if known.exact {
                self.search.forecast.learn(set.len(), known.bound);
            }
            saving.inspect(|(checkpoint, start)| {
                checkpoint.save(*start, shared_key, set.len(), known)
            });
        }
        memo.put(key, set.len(), known);
        memo.put(shared_key, set.len(), known);
        known.bound
    }

    /// Searches a set that costs at least `least`.
    fn search_set(&mut self, position: Position, least: Cost, budget: Cost) -> Known {
        let set = position.set;
        // Within a limit no secret costs more than the turns that are left, so a higher bound
        // shows that the limit cannot be met.
        let ceiling = position
            .turns
            .map_or(IMPOSSIBLE, |turns| (turns * set.len() + 1).min(IMPOSSIBLE as usize) as Cost);
        let budget = budget.min(ceiling);

        let position = self.narrowed(position);
        let mut least = least.max(self.search.floors.bound(position.reach, set.len()));
        // A loose budget would list every guess, so a small set's is raised by steps.
        let mut step = if set.len() < SMALLEST_HARD { 1 } else { IMPOSSIBLE };
        let mut basis = Basis::Free;
        while least < budget {
            let target = budget.min(least + step);
            let mut moves = self.moves(position, target);
            if let Some(scout) = &self.search.scout {
                scout.reorder(position, &mut moves.list);
            }
            let cheapest = self.cheapest(position, &moves.list, least, target);
            let cost = cheapest.bound.min(moves.others);
            if cost < target {
                return Known::searched(cost.max(least), true);
            }
            (least, basis, step) = (cost, cheapest.basis, 2 * step);
        }
        Known { bound: if least >= ceiling { IMPOSSIBLE } else { least }, exact: false, basis }
    }

    /// The position with its set's own reach, in place of the one that it inherited.
    pub(crate) fn narrowed<'p>(&mut self, position: Position<'p>) -> Position<'p> {
        Position { reach: position.reach.narrowed(&mut self.splitter, position.set), ..position }
    }

    /// Working space for another thread.
    pub(crate) fn helper(&self) -> Worker<'_> {
        self.search.worker(self.progress)
    }

    /// The least that any of `moves` costs, given that none costs under `least`.
    fn cheapest(&mut self, position: Position, moves: &[Move], least: Cost, budget: Cost) -> Known {
        let (best, next) = (AtomicU32::new(IMPOSSIBLE), AtomicUsize::new(0));
        let (depth, needs_claims) = (position.depth, AtomicBool::new(false));
        let focus = self.search.focus(position.set, moves);
        let try_next = |worker: &mut Worker| {
            let budget = budget.min(best.load(Relaxed));
            let number = next.fetch_add(1, Relaxed);
            let Some(it) = moves.get(number).filter(|_| budget > least) else { return false };
            if depth < 2 {
                let best = Some(best.load(Relaxed)).filter(|&best| best < IMPOSSIBLE);
                (worker.progress)(Progress {
                    turn: depth + 1,
                    secrets: position.set.len(),
                    tried: number,
                    guesses: moves.len(),
                    best,
                });
            }
            let share = position
                .share
                .filter(|_| position.set.len() >= SMALLEST_SHARED)
                .and_then(|_| Share::within(position, guess_fraction(depth, number, moves.len())));
            let cost = match worker.split_if_needed(position, focus.as_ref(), it, budget) {
                Ok(mut split) => {
                    worker.raise(
                        Position { share: share.as_ref(), ..position },
                        &mut split,
                        budget,
                    );
                    needs_claims.fetch_or(split.needs_claims, Relaxed);
                    split.total
                }
                Err(bound) => bound,
            };
            if cost < best.load(Relaxed) {
                best.fetch_min(cost, Relaxed);
            }
            true
        };

        // The first guess usually sets the budget for the rest, so they wait for it. The few
        // openings all wait their turn, since there is plenty to share inside each.
        let threads = rayon::current_num_threads().min(moves.len());
        if try_next(self) && threads > 1 && depth > 0 && position.set.len() >= SMALLEST_SHARED {
            (0..threads).into_par_iter().for_each(|_| {
                let mut worker = self.helper();
                while try_next(&mut worker) {}
            });
        } else {
            while try_next(self) {}
        }
        let basis = if needs_claims.into_inner() { Basis::ManyClaims } else { Basis::OneClaim };
        Known { bound: best.into_inner(), exact: false, basis }
    }
}

/// The cost of a set that needs no search.
pub(crate) fn settled(bags: &Bags, set: &[Index], turns: Option<usize>) -> Option<Cost> {
    let turns = turns.unwrap_or(usize::MAX);
    match (set.len(), turns) {
        (_, 0) | (2.., 1) => Some(IMPOSSIBLE),
        (size, _) if size <= 2 => Some(2 * size as Cost - 1),
        _ => easy(bags, set).filter(|&(_, needed)| needed <= turns).map(|(cost, _)| cost),
    }
}
