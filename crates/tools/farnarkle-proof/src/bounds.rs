//! Two lower bounds that need no certificate.
//!
//! The *cost* of a set of secrets is the least total of guesses, winning ones included, that any
//! strategy spends on them. A guess splits a set into *parts*, one for each score that doesn't win.
//!
//! **The floor.** A guess wins for one secret at most. If none makes more than `width` parts, at
//! most 1 secret is found on turn 1, `width` on turn 2, `width²` on turn 3, and so on.
//!
//! **The one-guess bound.** Every secret pays 1 for the first guess. Each that doesn't win pays at
//! least 2 more, except that one in each part may pay only 1 more. That is 3 each, less the guess's
//! *merit*: 1 for each part, and 2 for a win.
//!
//! ```text
//! 20 secrets, width 9, merit 10     the floor:      1×1 + 9×2 + 10×3 = 49
//!                                   the one-guess:  3×20 − 10        = 50
//! ```

use std::hint::black_box;
use std::iter::zip;

use crate::scores::{LANES, Lanes, Scores, count_equal};

/// Numbers that no guess beats on some set, and so on none of its subsets.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    width: u8,
    merit: u8,
}

impl Reach {
    pub(crate) const ANY: Reach = Reach { width: u8::MAX, merit: u8::MAX };

    /// The least that `size` secrets can cost, split into at most `sets` sets. Each of those can find
    /// one secret on its first turn, and save the merit.
    pub(crate) fn bound(self, size: usize, sets: usize) -> u64 {
        let (mut left, mut room, mut floor) = (size, sets.max(1), 0);
        while left > 0 {
            // Every secret that is left pays for this turn.
            floor += left;
            left -= room.min(left);
            room *= usize::from(self.width.max(1));
        }
        floor.max((3 * size).saturating_sub(sets * usize::from(self.merit))) as u64
    }

    /// The reach of a subset. It tries the guesses a bag at a time, highest ceiling first, until the
    /// rest cannot matter.
    pub(crate) fn narrowed(self, scores: &Scores, set: &[u16]) -> Reach {
        let mut ceilings = ceilings(scores, set);
        // No guess does better on the subset than the best did on the whole.
        ceilings.iter_mut().for_each(|it| *it = self.merit.min(*it));
        let (mut best, mut sizes) =
            (Reach { width: 0, merit: 0 }, vec![[0; LANES]; scores.win() + 1]);
        for ceiling in (1..=ceilings.iter().fold(0, |most, &it| most.max(it))).rev() {
            for bag in memchr::memchr_iter(ceiling, &ceilings) {
                // No guess that is left has a merit above the ceiling, and so none has more parts.
                // Once the best merit meets it, `most` is true. We stop if it is also no weaker.
                let most = Reach { width: best.width.max(ceiling).min(self.width), ..best };
                if best.merit >= ceiling && most.bound(set.len(), 1) == best.bound(set.len(), 1) {
                    return most;
                }
                scores.tally(set, bag, &mut sizes);
                best.include(&sizes);
            }
        }
        best
    }

    fn include(&mut self, sizes: &[Lanes]) {
        let (mut empty, win) = ([0; LANES], sizes.len() - 1);
        // Left to itself, the compiler would vectorise across the kinds, which is ten times as slow.
        sizes[..win].iter().for_each(|sizes| count_equal(black_box(&mut empty), sizes, 0));
        for (empty, wins) in zip(empty, sizes[win]) {
            let parts = win as u8 - empty;
            (self.width, self.merit) = (self.width.max(parts), self.merit.max(parts + 2 * wins));
        }
    }
}

/// How many scores can have these matches. If all match, one tile alone cannot be out of place, so
/// there are n scores with the win, and not n + 1.
fn possible(scores: &Scores, matches: usize) -> usize {
    (matches + 1).min(scores.rules.n_tiles())
}

/// For each bag, a merit that none of its guesses can pass. The secrets with some number of matches
/// make no more parts than there are of them, or than there are scores with those matches.
fn ceilings(scores: &Scores, set: &[u16]) -> Vec<u8> {
    let mut ceilings = vec![0; scores.bags.len()];
    scores.count_matches(set, |matches, counts| {
        // A win is one of those scores, and is worth 1 more than a part.
        let (most, win) =
            (possible(scores, matches) as u8, u8::from(matches == scores.rules.n_tiles()));
        zip(&mut ceilings, counts)
            .for_each(|(sum, &count)| *sum += count.min(most) + count.min(win));
    });
    ceilings
}

/// For each bag, the least that the set can cost when one of its guesses comes first.
pub(crate) fn bounds_by_bag(scores: &Scores, set: &[u16], reach: Reach) -> Vec<u64> {
    let mut bounds = vec![set.len() as u64; scores.bags.len()];
    scores.count_matches(set, |matches, counts| {
        // Leaving secrets out never raises a bound, so leave out one that might win.
        let (parts, win) =
            (possible(scores, matches), usize::from(matches == scores.rules.n_tiles()));
        let least = |count: usize| reach.bound(count.saturating_sub(win), parts);
        let least: Vec<u64> = (0..=set.len().min(255)).map(least).collect();
        zip(&mut bounds, counts).for_each(|(bound, &count)| *bound += least[usize::from(count)]);
    });
    bounds
}
