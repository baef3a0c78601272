//! "Two bounds that need no search", in docs/proof.md.
//!
//! The *cost* of a set of secrets is the least total of guesses, winning ones included, that any
//! strategy spends on them. A guess splits a set into *parts*, one for each score that doesn't win.
//!
//! **The floor.** A guess wins for one secret at most. If none makes more than `width` parts, at
//! most 1 secret is found on turn 1, `width` on turn 2, `width²` on turn 3, and so on.
//!
//! **Counting parts.** Every secret pays 1 for the first guess. Each that doesn't win pays at
//! least 2 more, except that one in each part may pay only 1 more. That is 3 each, less the guess's
//! *merit*: 1 for each part, and 2 for a win.
//!
//! ```text
//! 20 secrets, width 9, merit 10     the floor:       1×1 + 9×2 + 10×3 = 49
//!                                   counting parts:  3×20 − 10        = 50
//! ```
//!
//! Neither bound falls when a secret is added. So it is safe to use a size that is too small, such as
//! one that was counted in a byte and stopped at 255.

/// A total of guesses.
pub(crate) type Cost = u64;

/// Numbers that no guess beats on some set, and so on none of its subsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    /// The most parts.
    pub(crate) width: u8,
    pub(crate) merit: u8,
}

impl Reach {
    /// No board has so many scores.
    pub(crate) const ANY: Reach = Reach { width: u8::MAX, merit: u8::MAX };

    /// The least that a set of this size can cost.
    pub(crate) fn bound(self, size: usize) -> Cost {
        self.bound_for_sets(size, 1)
    }

    /// The least that `size` secrets can cost in all, if they are shared among at most `sets` sets.
    pub(crate) fn bound_for_sets(self, size: usize, sets: usize) -> Cost {
        self.floor(size, sets).max(self.counting_parts(size, sets)) as Cost
    }

    /// Each set has one place on its first turn.
    fn floor(self, size: usize, sets: usize) -> usize {
        let (mut unfound, mut places, mut total) = (size, sets, 0);
        while unfound > 0 {
            total += unfound;
            unfound = unfound.saturating_sub(places);
            // Only a single secret has a width of 0, and it has been found by now.
            places *= usize::from(self.width.max(1));
        }
        total
    }

    /// Each set can save the merit.
    fn counting_parts(self, size: usize, sets: usize) -> usize {
        (3 * size).saturating_sub(sets * usize::from(self.merit))
    }
}

/// A table of bounds, for the sizes that fit in a byte.
pub(crate) struct BySize([Cost; 256]);

impl BySize {
    /// For one set within `reach`, of at most `largest` secrets.
    pub(crate) fn new(reach: Reach, largest: usize) -> BySize {
        BySize::of(largest, |size| reach.bound(size))
    }

    /// Any size above `largest` gets a bound of 0, which is always true.
    pub(crate) fn of(largest: usize, bound: impl Fn(usize) -> Cost) -> BySize {
        BySize(std::array::from_fn(|size| if size <= largest { bound(size) } else { 0 }))
    }

    pub(crate) fn bound(&self, size: u8) -> Cost {
        self.0[usize::from(size)]
    }
}
