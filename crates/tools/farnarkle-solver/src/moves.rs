//! Which guesses are worth trying on a set, and in which order.
//!
//! The order depends only on the set, never on what the search has learnt so far. That is why the
//! strategy comes out the same at any thread count.

use farnarkle_core::Tile;
use farnarkle_space::{Index, Symmetry, Table, symmetries};

use crate::bounds::{Cost, IMPOSSIBLE, Survey, sum_over_parts};
use crate::search::Search;

/// Estimates are in this fraction of a guess.
pub(crate) const UNIT: u32 = 64;
/// On a smaller set, looking for symmetries costs more than it saves.
const SMALLEST_SYMMETRIC: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub(crate) estimate: u32,
    pub(crate) guess: Index,
    /// What it would cost if each of its parts met the floor.
    pub(crate) bound: Cost,
}

pub(crate) struct Moves {
    /// Likeliest first.
    pub(crate) list: Vec<Move>,
    /// A lower bound on the guesses that were too dear to list.
    pub(crate) others: Cost,
    pub(crate) symmetries: Vec<Symmetry>,
}

/// A guess at the cost of a set of `size`, fitted to solved sets. It steers the search and no more.
pub(crate) fn estimate(size: usize) -> u32 {
    let (size, log) = (size as f64, (size.max(1) as f64).ln());
    let fitted = size * (1.2 + 0.32 * log + 0.016 * log * log);
    let cost =
        if size < 3.0 { 2.0 * size - 1.0 } else { fitted.max(2.0 * size - 1.0 + 0.05 * size) };
    (cost * f64::from(UNIT)) as u32
}

impl Search {
    /// The guesses whose bound is under `budget`, one from each symmetry class.
    pub(crate) fn moves(&self, set: &[Index], survey: &Survey, budget: Cost) -> Moves {
        let size = set.len() as Cost;
        // A narrow search must choose its few guesses without regard to the budget.
        let least_merit = match self.width {
            Some(_) if set.len() < 64 => survey.best_merit.saturating_sub(3),
            Some(_) => 0,
            None => (3 * size + 1).saturating_sub(budget).min(255) as u8,
        };
        // A guess with one part tells us nothing, and cannot be best.
        let least_merit = least_merit.max(2);
        let mut others = if least_merit > 2 && self.width.is_none() {
            3 * size + 1 - Cost::from(least_merit)
        } else {
            IMPOSSIBLE
        };

        // One look-up adds a part's floor to the low half of the sum, and its estimate to the high.
        let floors = &self.floors.of_width(survey.width)[..=set.len()];
        let both: Vec<u64> = floors
            .iter()
            .zip(&self.estimates)
            .map(|(&floor, &estimate)| u64::from(estimate) << 32 | u64::from(floor))
            .collect();
        let mut list = Vec::new();
        let mut add = |guess, sum: u64| match size + sum as Cost {
            bound if bound >= budget && self.width.is_none() => others = others.min(bound),
            bound => list.push(Move { estimate: (sum >> 32) as u32, guess, bound }),
        };
        let promising =
            survey.merits.iter().map(|&merit| u16::from(merit >= least_merit)).sum::<u16>();
        if usize::from(promising) < survey.merits.len() / 8 {
            survey
                .with_merit(least_merit, u8::MAX)
                .for_each(|guess| add(guess, sum_over_parts(&self.table, set, guess, &both)));
        } else {
            survey.sum_in_bulk(&self.table, set, least_merit, &both, add);
        }

        let symmetries = if set.len() < SMALLEST_SYMMETRIC || list.len() < 4 {
            Vec::new()
        } else {
            self.classes.reduce(&self.table, set, &mut list)
        };
        list.sort_unstable();
        if let Some(width) = self.width {
            // Guesses with the very same part sizes are seldom really different.
            list.dedup_by_key(|it| (it.estimate, it.bound));
            list.truncate(width);
        }
        Moves { list, others, symmetries }
    }
}

/// Finds the images of guesses.
pub(crate) struct Classes {
    max_tile: usize,
    /// The index of each sequence, read as a number in base `max_tile`.
    indices: Vec<Index>,
}

impl Classes {
    pub(crate) fn new(table: &Table) -> Classes {
        let max_tile = usize::from(table.rules().max_tile());
        let mut classes =
            Classes { max_tile, indices: vec![0; max_tile.pow(table.rules().n_tiles() as u32)] };
        for (index, sequence) in (0..=Index::MAX).zip(table.sequences()) {
            let number = classes.number(sequence.iter().copied());
            classes.indices[number] = index;
        }
        classes
    }

    fn number(&self, tiles: impl Iterator<Item = Tile>) -> usize {
        tiles.fold(0, |number, tile| number * self.max_tile + usize::from(tile) - 1)
    }

    /// Keeps the first guess of each class. That is safe because a symmetry of the set turns any
    /// strategy that opens with one guess into an equally good one that opens with its image.
    fn reduce(&self, table: &Table, set: &[Index], list: &mut Vec<Move>) -> Vec<Symmetry> {
        let all = table.sequences();
        let image =
            |symmetry: &Symmetry, sequence: &_| self.indices[self.number(symmetry.apply(sequence))];
        let members = set.iter().map(|&secret| &all[usize::from(secret)]);
        let found = symmetries(table.rules(), members, |symmetry, secret| {
            set.binary_search(&image(symmetry, secret)).is_ok()
        });
        if found.is_empty() {
            return found;
        }
        let (mut covered, mut stack) = (vec![false; all.len()], Vec::new());
        list.retain(|it| {
            let is_first = !std::mem::replace(&mut covered[usize::from(it.guess)], true);
            stack.extend(is_first.then_some(it.guess));
            while let Some(guess) = stack.pop() {
                let images = found.iter().map(|symmetry| image(symmetry, &all[usize::from(guess)]));
                stack.extend(
                    images.filter(|&other| {
                        !std::mem::replace(&mut covered[usize::from(other)], true)
                    }),
                );
            }
            is_first
        });
        found
    }
}
