//! Branch and bound.
//!
//! Every question comes with a *budget*. An answer under the budget is exact. Any other is only a
//! lower bound, which is all that the asker needs, and is far cheaper to find.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use farnarkle_space::{Code, Index, Table, n_codes};
use rand::Rng;
use rayon::prelude::*;

use crate::bounds::{Cost, Floors, IMPOSSIBLE, Survey, easy};
use crate::certificate::Certificate;
use crate::memo::{Known, Memo};
use crate::moves::{Classes, Move, UNIT, estimate};
use crate::solver::Progress;

/// A smaller set is searched by one thread.
const SMALLEST_SHARED: usize = 40;
/// Asking each part for a little more than its share usually saves a second round.
const OVERSHOOT: f32 = 1.1;

/// Everything that lasts from one question to the next.
pub(crate) struct Search {
    pub(crate) table: Table,
    pub(crate) floors: Floors,
    pub(crate) estimates: Vec<u32>,
    pub(crate) classes: Classes,
    /// Try only this many guesses on each set.
    pub(crate) width: Option<usize>,
    /// A random number for each secret. A set's hash is the sum of its secrets'.
    keys: Vec<u64>,
    memo: Memo,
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
    search: &'a Search,
    certificate: Option<&'a Certificate>,
    progress: &'a (dyn Fn(Progress) + Sync),
    pub(crate) survey: Survey,
    tallies: Box<[(u64, usize); 256]>,
}

/// One part of a guess, of three or more secrets.
struct Part {
    code: Code,
    start: usize,
    size: usize,
    key: u64,
    known: Known,
    /// Whether `known` is at least the one-guess bound.
    surveyed: bool,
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
    fn helper(&self) -> Worker<'_> {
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

    /// The cost of a position when `guess` comes next, if it is under `budget`. The parts' bounds
    /// are raised in passes, cheapest first, and the work stops once they add up to the budget.
    pub(crate) fn cost_of_guess(
        &mut self,
        position: Position,
        guess: Index,
        floors: &[Cost],
        budget: Cost,
    ) -> Cost {
        let Search { table, keys, memo, .. } = self.search;
        let (set, row, n_codes) = (position.set, table.row(guess), n_codes(table.rules()));
        let turns = position.turns.map(|turns| turns - 1);

        // First pass: the floor, or what is remembered.
        self.tallies[..n_codes].fill((salt(turns), 0));
        for &secret in set {
            let (key, size) = &mut self.tallies[usize::from(row.get(secret))];
            (*key, *size) = (key.wrapping_add(keys[usize::from(secret)]), *size + 1);
        }
        let (mut total, mut start) = (set.len() as Cost, 0);
        let mut parts = Vec::with_capacity(n_codes);
        for (code, (key, size)) in (0..n_codes as Code).zip(self.tallies.iter_mut()) {
            let (key, size) = (*key, std::mem::replace(size, start));
            if usize::from(code) == n_codes - 1 {
                break;
            } else if size > 2 {
                let known = memo.get(key);
                let surveyed = known.is_some();
                let known = known.unwrap_or(Known { bound: floors[size], exact: false });
                total += known.bound;
                parts.push(Part { code, start, size, key, known, surveyed });
            } else {
                total +=
                    if turns.is_some_and(|turns| size > turns) { IMPOSSIBLE } else { floors[size] };
            }
            start += size;
        }
        if total >= budget {
            return total;
        }

        // Second pass: each part's one-guess bound.
        let mut members = vec![0; set.len()];
        for &secret in set {
            let next = &mut self.tallies[usize::from(row.get(secret))].1;
            members[*next] = secret;
            *next += 1;
        }
        parts.sort_unstable_by_key(|part| (std::cmp::Reverse(part.size), part.code));
        for part in parts.iter_mut().filter(|part| !part.surveyed) {
            let set = &members[part.start..][..part.size];
            let known = match settled(table, set, turns) {
                Some(bound) => Known { bound, exact: true },
                None => {
                    self.survey.take(table, set);
                    Known { bound: self.survey.bound(&self.search.floors, set.len()), exact: false }
                }
            };
            memo.put(part.key, known);
            total += known.bound - part.known.bound;
            part.known = known;
            if total >= budget {
                return total;
            }
        }

        self.search_parts(position, guess, &members, parts, total, budget)
    }

    /// The last pass of [`Worker::cost_of_guess`]. `total` is what the parts' bounds add up to so far.
    fn search_parts(
        &mut self,
        position: Position,
        guess: Index,
        members: &[Index],
        mut parts: Vec<Part>,
        mut total: Cost,
        budget: Cost,
    ) -> Cost {
        let child = |part: &Part| Position {
            set: &members[part.start..][..part.size],
            turns: position.turns.map(|turns| turns - 1),
            parent: Some((&position, guess, part.code)),
        };
        // With no budget to share, the parts have nothing to wait for.
        if budget == IMPOSSIBLE && position.set.len() >= SMALLEST_SHARED {
            let rise = |part: &Part| self.helper().cost(child(part), IMPOSSIBLE) - part.known.bound;
            return total + parts.par_iter().with_max_len(1).map(rise).sum::<Cost>();
        }

        // Smallest first, each part is asked only for its share of what is missing, by how far its
        // bound seems to lie below its cost. We go round again if need be.
        let estimates = &self.search.estimates;
        let gap = |part: &Part| {
            (estimates[part.size] as f32 / UNIT as f32 - part.known.bound as f32).max(1.0)
        };
        loop {
            parts.retain(|part| !part.known.exact);
            if parts.is_empty() {
                return total;
            }
            let mut gaps: f32 = parts.iter().map(gap).sum();
            for part in parts.iter_mut().rev() {
                let missing = budget - total;
                let share = (OVERSHOOT * missing as f32 * gap(part) / gaps.max(1.0)).ceil() as Cost;
                gaps -= gap(part);
                let target = IMPOSSIBLE.min(part.known.bound + share.clamp(1, missing));
                let bound = self.cost(child(part), target).max(part.known.bound);
                total += bound - part.known.bound;
                part.known = Known { bound, exact: bound < target };
                if total >= budget {
                    return total;
                }
            }
        }
    }
}

/// The same set with a different number of turns left is a different problem.
fn salt(turns: Option<usize>) -> u64 {
    turns.map_or(0, |turns| (turns as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

/// The cost of a set that needs no search.
fn settled(table: &Table, set: &[Index], turns: Option<usize>) -> Option<Cost> {
    let turns = turns.unwrap_or(usize::MAX);
    match (set.len(), turns) {
        (_, 0) | (2.., 1) => Some(IMPOSSIBLE),
        (size, _) if size <= 2 => Some(2 * size as Cost - 1),
        _ => easy(table, set).filter(|&(_, needed)| needed <= turns).map(|(cost, _)| cost),
    }
}
