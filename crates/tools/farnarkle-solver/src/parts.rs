//! The cost of one guess: the size of the set, plus the costs of its parts. Every bound used here
//! is a true lower bound, so stopping when their sum reaches the budget never loses a better guess.

use farnarkle_space::{Code, Index, n_codes};
use rayon::prelude::*;

use crate::bounds::{Cost, IMPOSSIBLE};
use crate::memo::Known;
use crate::moves::UNIT;
use crate::search::{Position, SMALLEST_SHARED, Search, Worker, salt, settled};

/// Asking each part for a little more than its share usually saves a second round.
const OVERSHOOT: f32 = 1.1;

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

impl Worker<'_> {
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

    /// The last pass of [`Worker::cost_of_guess`]. `total` is what the parts' bounds add up to so
    /// far.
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
