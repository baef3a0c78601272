//! Branch and bound: the cost of a set is that of its cheapest guess.
//!
//! Every question comes with a *budget*. An answer under the budget is exact. Any other is only a
//! lower bound, which is all that the asker needs, and is far cheaper to find.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use farnarkle_space::{Code, Index, Table};
use rand::Rng;
use rayon::prelude::*;

use crate::bounds::{Cost, Floors, IMPOSSIBLE, Survey, easy};
use crate::certificate::Certificate;
use crate::memo::{Known, Memo};
use crate::moves::{Classes, Move, estimate};
use crate::solver::Progress;

/// A smaller set is searched by one thread.
pub(crate) const SMALLEST_SHARED: usize = 40;

/// Everything that lasts from one question to the next.
pub(crate) struct Search {
    pub(crate) table: Table,
    pub(crate) floors: Floors,
    pub(crate) estimates: Vec<u32>,
    pub(crate) classes: Classes,
    /// Try only this many guesses on each set.
    pub(crate) width: Option<usize>,
    /// A random number for each secret. A set's hash is the sum of its secrets'.
    pub(crate) keys: Vec<u64>,
    pub(crate) memo: Memo,
}

/// A set of secrets, and how the game got there.
#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    /// In counting order.
    pub(crate) set: &'a [Index],
    /// The turns that are left, if they are limited.
    pub(crate) turns: Option<usize>,
    /// The position before this one, the guess made there, and its score.
    pub(crate) parent: Option<(&'a Position<'a>, Index, Code)>,
}

/// One thread's working space, and who is listening.
pub(crate) struct Worker<'a> {
    pub(crate) search: &'a Search,
    certificate: Option<&'a Certificate>,
    progress: &'a (dyn Fn(Progress) + Sync),
    pub(crate) survey: Survey,
    /// For each code: the hash of its part, and its size or where it goes.
    pub(crate) tallies: Box<[(u64, usize); 256]>,
}

impl Search {
    pub(crate) fn new(table: Table, width: Option<usize>, memo_bytes: usize) -> Search {
        let (len, mut generator) = (table.sequences().len(), farnarkle_random::generator(Some(0)));
        Search {
            floors: Floors::new(&table),
            estimates: (0..=len).map(estimate).collect(),
            classes: Classes::new(&table),
            keys: (0..len).map(|_| generator.next_u64()).collect(),
            memo: Memo::new(memo_bytes),
            table,
            width,
        }
    }

    pub(crate) fn worker<'a>(
        &'a self,
        certificate: Option<&'a Certificate>,
        progress: &'a (dyn Fn(Progress) + Sync),
    ) -> Worker<'a> {
        Worker {
            search: self,
            certificate,
            progress,
            survey: Survey::default(),
            tallies: Box::new([(0, 0); 256]),
        }
    }
}

impl Worker<'_> {
    /// The cost of a position, if it is under `budget`.
    pub(crate) fn cost(&mut self, position: Position, budget: Cost) -> Cost {
        let Search { table, floors, keys, memo, .. } = self.search;
        let set = position.set;
        let key = set
            .iter()
            .fold(salt(position.turns), |key, &secret| key.wrapping_add(keys[usize::from(secret)]));
        let known = memo.get(key);
        if let Some(known) = known
            && (known.exact || known.bound >= budget)
        {
            return known.bound;
        }
        if let Some(cost) = settled(table, set, position.turns) {
            return cost;
        }
        // Within a limit no secret costs more than the turns that are left, so a higher bound
        // shows that the limit cannot be met.
        let ceiling = position
            .turns
            .map_or(IMPOSSIBLE, |turns| (turns * set.len() + 1).min(IMPOSSIBLE as usize) as Cost);
        let budget = budget.min(ceiling);

        self.survey.take(table, set);
        let least = known.map_or_else(|| self.survey.bound(floors, set.len()), |known| known.bound);
        let mut cost = least;
        if least < budget {
            let moves = self.search.moves(set, &self.survey, budget);
            cost = self.cheapest(position, &moves.list, least, budget).min(moves.others).max(least);
            if let Some(certificate) = self.certificate
                && cost > least
            {
                certificate.add(table, position, cost, &moves.symmetries);
            }
        }
        let cost = if cost >= ceiling { IMPOSSIBLE } else { cost };
        memo.put(key, Known { bound: cost, exact: cost < budget });
        cost
    }

    /// Working space for another thread.
    pub(crate) fn helper(&self) -> Worker<'_> {
        self.search.worker(self.certificate, self.progress)
    }

    /// The least that any of `moves` costs, given that none costs under `least`.
    fn cheapest(&mut self, position: Position, moves: &[Move], least: Cost, budget: Cost) -> Cost {
        let floors = self.search.floors.of_width(self.survey.width);
        let (best, next) = (AtomicU32::new(IMPOSSIBLE), AtomicUsize::new(0));
        let depth = std::iter::successors(position.parent, |(parent, ..)| parent.parent).count();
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
            let cost = if it.bound < budget {
                worker.cost_of_guess(position, it.guess, floors, budget)
            } else {
                it.bound
            };
            best.fetch_min(cost, Relaxed);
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
        best.into_inner()
    }
}

/// The same set with a different number of turns left is a different problem.
pub(crate) fn salt(turns: Option<usize>) -> u64 {
    turns.map_or(0, |turns| (turns as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// The cost of a set that needs no search.
pub(crate) fn settled(table: &Table, set: &[Index], turns: Option<usize>) -> Option<Cost> {
    let turns = turns.unwrap_or(usize::MAX);
    match (set.len(), turns) {
        (_, 0) | (2.., 1) => Some(IMPOSSIBLE),
        (size, _) if size <= 2 => Some(2 * size as Cost - 1),
        _ => easy(table, set).filter(|&(_, needed)| needed <= turns).map(|(cost, _)| cost),
    }
}
