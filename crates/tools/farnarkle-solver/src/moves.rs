//! Which guesses are worth trying on a set, and in which order.
//!
//! The order depends only on the set, never on what the search has learnt so far. That is why the
//! strategy comes out the same at any thread count.

use std::num::NonZero;

use farnarkle_space::{Code, Focus, Index, Symmetry, n_codes};

use crate::bounds::{Cost, IMPOSSIBLE, Reach};
use crate::images::Classes;
use crate::search::{Position, Search, Worker};

/// Estimates are in this fraction of a guess.
pub(crate) const UNIT: u32 = 64;
/// From this size, a narrow search chooses among all guesses.
const SMALLEST_OPEN: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Move {
    pub(crate) estimate: u32,
    pub(crate) guess: Index,
    /// What it would cost if each of its parts met the floor.
    pub(crate) bound: Cost,
    /// A bit for the code of each part whose ceiling may raise that: first those of middle size, whose
    /// bounds are the weakest, and then bigger ones.
    weak_parts: [u32; 2],
}

impl Move {
    pub(crate) fn has_weak_parts(&self) -> bool {
        self.weak_parts != [0; 2]
    }

    /// The parts whose ceilings are worth finding, likeliest first.
    pub(crate) fn weak_parts(&self) -> impl Iterator<Item = Code> {
        let mut bits = u64::from(self.weak_parts[0]) | u64::from(self.weak_parts[1]) << 32;
        std::iter::from_fn(move || {
            let bit = NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(bit as Code % 32)
        })
    }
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

impl Worker<'_> {
    /// The guesses to try on a set, for someone with this budget.
    pub(crate) fn moves(&mut self, Position { set, reach, .. }: Position, budget: Cost) -> Moves {
        let Some(width) = self.search.width_for(set) else {
            return self.moves_under(set, reach, budget);
        };
        // A narrow search must choose its few guesses without regard to the budget. On a small set
        // it is enough to choose among those with the lowest bounds.
        let least = self.search.floors.bound(reach, set.len());
        let mut slack =
            if set.len() < SMALLEST_OPEN { 2 + set.len() as Cost / 16 } else { IMPOSSIBLE };
        loop {
            let mut moves = self.moves_under(set, reach, IMPOSSIBLE.min(least + slack));
            // Guesses with the very same part sizes are seldom really different.
            moves.list.dedup_by_key(|it| (it.estimate, it.bound));
            if moves.list.len() / 2 >= width || moves.others == IMPOSSIBLE {
                moves.list.truncate(width);
                return Moves { others: IMPOSSIBLE, ..moves };
            }
            slack += slack / 2;
        }
    }

    /// The guesses whose bound is under `budget`, one from each symmetry class.
    fn moves_under(&mut self, set: &[Index], reach: Reach, budget: Cost) -> Moves {
        let Search { bags, floors, estimates, images, .. } = self.search;
        let size = set.len() as Cost;
        // One look-up adds a part's bound to the low half of the sum, and its estimate to the high.
        let both: Vec<u64> = (0..=set.len())
            .map(|size| u64::from(estimates[size]) << 32 | u64::from(floors.bound(reach, size)))
            .collect();
        // A part of `m` secrets costs at least `3m` less its spread, so a guess costs at least
        // `4 × size` less its own.
        let needed = (4 * size + 1).saturating_sub(budget);
        let mut others = if needed > 0 { budget } else { IMPOSSIBLE };
        let mut list = Vec::new();
        // A ceiling is never below this, so it does nothing for a part that is no bigger.
        let lowest = (n_codes(bags.rules()) - bags.rules().n_tiles() - 1) as u32;
        let n_watched = if self.search.is_tuned() && set.len() <= Focus::LARGEST { 32 } else { 0 };
        let (middle, big) = (lowest + 1..2 * lowest + 6, 2 * lowest + 6..4 * lowest);
        let classes = Classes::of(images, bags, set);
        let allows = |tiles| classes.allows(tiles);
        self.splitter.spreading(set, reach.merit, needed, allows, |guess, sizes, lane| {
            if classes.lowest(images, bags, guess) != guess {
                return;
            }
            let parts = sizes[..sizes.len() - 1].iter().map(|sizes| sizes[lane]);
            let sum: u64 = parts.clone().map(|size| both[size as usize]).sum();
            match size + sum as Cost {
                bound if bound >= budget => others = others.min(bound),
                // A guess with one part tells us nothing, and cannot be best.
                _ if parts.clone().any(|part| part == size) => {}
                bound => {
                    let mut weak_parts = [0; 2];
                    for (code, size) in parts.take(n_watched).enumerate() {
                        weak_parts[0] |= u32::from(middle.contains(&size)) << code;
                        weak_parts[1] |= u32::from(big.contains(&size)) << code;
                    }
                    list.push(Move { estimate: (sum >> 32) as u32, guess, bound, weak_parts });
                }
            }
        });

        classes.reduce(images, bags, &mut list);
        list.sort_unstable();
        Moves { list, others, symmetries: classes.symmetries }
    }
}
