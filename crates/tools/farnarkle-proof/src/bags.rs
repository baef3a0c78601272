//! "Bags", in docs/proof.md: what holds for all the guesses that have the same tiles, in any order.
//!
//! A secret has the same *matches*, farnarkles plus arkles, with every guess of a bag. So the matches
//! sort a set into groups, and the order of the tiles decides only how each group is split further.
//!
//! ```text
//! matches with the bag      0   1   2   3   4
//! secrets                   5   1   7   2   0
//! scores with those         1   2   3   4   4
//! parts, at most            1   1   3   2   0      no guess of the bag has a merit above 7
//! ```

use std::iter::zip;

use crate::bounds::{BySize, Cost, Reach};
use crate::scores::{LANES, Scores};

/// How many scores have these matches: one for each number of farnarkles, from none to all. But if
/// every tile matches, one alone cannot be out of place, so there is a score fewer.
fn scores_with(matches: usize, n_tiles: usize) -> usize {
    if matches == n_tiles { matches } else { matches + 1 }
}

/// For each bag, its *ceiling*: a merit that none of its guesses can pass. A group gets no more
/// scores than it has secrets, or than there are scores with its matches.
pub(crate) fn ceilings(scores: &Scores, set: &[u16]) -> Vec<u8> {
    let mut ceilings = vec![[0; LANES]; scores.bags.len().div_ceil(LANES)];
    scores.count_matches(
        set,
        #[inline(always)]
        |row, groups| {
            // A win is counted below with the other scores, but is worth 1 more than they are.
            let n_tiles = groups.len() - 1;
            let mut merits = groups[n_tiles];
            merits.iter_mut().for_each(|size| *size = u8::from(*size > 0));
            for (matches, sizes) in groups.iter().enumerate() {
                let most = scores_with(matches, n_tiles) as u8;
                zip(&mut merits, *sizes).for_each(|(merit, size)| *merit += size.min(most));
            }
            ceilings[row] = merits;
        },
    );
    let mut ceilings = ceilings.into_flattened();
    ceilings.truncate(scores.bags.len());
    ceilings
}

/// For each bag, the least that a set within `reach` can cost when one of its guesses comes first.
/// Every secret pays for the guess, and then each group is shared among the scores with its matches.
pub(crate) fn bounds_by_bag(scores: &Scores, set: &[u16], reach: Reach) -> Vec<Cost> {
    let n_tiles = scores.rules.n_tiles();
    let table_for = |matches: usize| {
        // One of the secrets that match in full may be the guess itself, and cost no more.
        let wins = usize::from(matches == n_tiles);
        let parts = scores_with(matches, n_tiles);
        BySize::of(set.len(), |size| reach.bound_for_sets(size.saturating_sub(wins), parts))
    };
    let tables: Vec<BySize> = (0..=n_tiles).map(table_for).collect();

    let mut bounds = vec![set.len() as Cost; scores.bags.len()];
    scores.count_matches(set, |row, groups| {
        for (table, sizes) in zip(&tables, groups) {
            for (bound, &size) in zip(&mut bounds[row * LANES..], sizes) {
                *bound += table.bound(size);
            }
        }
    });
    bounds
}
