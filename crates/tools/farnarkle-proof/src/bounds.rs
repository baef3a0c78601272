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

use crate::scores::{LANES, Lanes, Scores, Tally};

/// How many blocks of guesses a glance may try.
const GLANCE: usize = 12;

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
    /// rest cannot matter. With a `goal` it takes only a *glance*, whose reach is true but may be
    /// loose: it stops when the subset is shown to cost that much, or after a few blocks.
    pub(crate) fn narrowed(self, set: &[u16], goal: Option<u64>, tally: &mut Tally) -> Reach {
        let (scores, mut ceilings) = (tally.scores, ceilings(tally.scores, set));
        let ceilings = &mut ceilings.as_flattened_mut()[..scores.bags.len()];
        // No guess does better on the subset than the best did on the whole.
        ceilings.iter_mut().for_each(|it| *it = self.merit.min(*it));
        let (mut best, mut tried) = (Reach { width: 0, merit: 0 }, 0);
        for ceiling in (1..=ceilings.iter().fold(0, |most, &it| most.max(it))).rev() {
            for block in memchr::memchr_iter(ceiling, ceilings).flat_map(|it| &scores.bags[it]) {
                // No guess that is left has a merit above the ceiling, and so none has more parts.
                // That makes `most` true. If it is no weaker than `best`, it cannot be improved.
                let width = best.width.max(ceiling).min(self.width);
                let most = Reach { width, merit: best.merit.max(ceiling) };
                let bound = most.bound(set.len(), 1);
                let is_exact = best.merit >= ceiling && bound == best.bound(set.len(), 1);
                if is_exact || goal.is_some_and(|goal| bound >= goal || tried == GLANCE) {
                    return most;
                }
                tally.count(set, block);
                best.include(tally);
                tried += 1;
            }
        }
        best
    }

    fn include(&mut self, Tally { sizes, scores, .. }: &Tally) {
        scores.quickly(
            #[inline(always)]
            |_| {
                let (mut parts, mut merits) = ([0; LANES], sizes[scores.win()]);
                // Left to itself, the compiler would vectorise across the kinds, which is far slower.
                for sizes in &sizes[..scores.win()] {
                    zip(&mut parts, *black_box(sizes)).for_each(|(sum, size)| *sum += size.min(1));
                }
                zip(&mut merits, parts).for_each(|(wins, parts)| *wins = parts + 2 * *wins);
                self.width = parts.into_iter().fold(self.width, u8::max);
                self.merit = merits.into_iter().fold(self.merit, u8::max);
            },
        );
    }
}

/// How many scores can have these matches. If all match, one tile alone cannot be out of place, so
/// there are n scores with the win, and not n + 1.
fn possible(n_tiles: usize, matches: usize) -> usize {
    (matches + 1).min(n_tiles)
}

/// For each bag, a merit that none of its guesses can pass. The secrets with some number of matches
/// make no more parts than there are of them, or than there are scores with those matches.
fn ceilings(scores: &Scores, set: &[u16]) -> Vec<Lanes> {
    let mut ceilings = vec![[0; LANES]; scores.bags.len().div_ceil(LANES)];
    scores.count_matches(
        set,
        #[inline(always)]
        |group, counts| {
            // A win is one of the scores with all the matches, and is worth 1 more than a part.
            let (n_tiles, mut sums) = (counts.len() - 1, [0; LANES]);
            zip(&mut sums, counts[n_tiles]).for_each(|(sum, count)| *sum = count.min(1));
            for (matches, counts) in counts.iter().enumerate() {
                let most = possible(n_tiles, matches) as u8;
                zip(&mut sums, *counts).for_each(|(sum, count)| *sum += count.min(most));
            }
            ceilings[group] = sums;
        },
    );
    ceilings
}

/// For each bag, the least that the set can cost when one of its guesses comes first.
pub(crate) fn bounds_by_bag(scores: &Scores, set: &[u16], reach: Reach) -> Vec<u64> {
    let (n_tiles, mut bounds) = (scores.rules.n_tiles(), vec![set.len() as u64; scores.bags.len()]);
    let by_count = |matches: usize| -> Vec<u64> {
        // Leaving secrets out never raises a bound, so leave out one that might win.
        let (parts, win) = (possible(n_tiles, matches), usize::from(matches == n_tiles));
        (0..=set.len().min(255)).map(|it| reach.bound(it.saturating_sub(win), parts)).collect()
    };
    let least: Vec<_> = (0..=n_tiles).map(by_count).collect();
    scores.count_matches(set, |group, counts| {
        for (least, counts) in zip(&least, counts) {
            let bounds = zip(&mut bounds[group * LANES..], counts);
            bounds.for_each(|(bound, &count)| *bound += least[usize::from(count)]);
        }
    });
    bounds
}
