//! A farnarkle is the right tile in the right position.

use std::cmp::min;

use farnarkle_core::Tiles;

/// Counts the positions where both sequences have the same tile.
///
/// ```
/// # use farnarkle_score::count_farnarkles;
/// assert_eq!(count_farnarkles(&"6 3 6 1".parse()?, &"6 1 1 1".parse()?), 2);
/// # Ok::<(), farnarkle_core::TilesError>(())
/// ```
pub fn count_farnarkles(sequence1: &Tiles, sequence2: &Tiles) -> usize {
    // In a game the lengths are equal. If they are not, `min` keeps i inside both.
    let n_tiles = min(sequence1.len(), sequence2.len());
    let mut n_farnarkles = 0;
    for i in 0..n_tiles {
        if sequence1[i] == sequence2[i] {
            n_farnarkles += 1;
        }
    }
    n_farnarkles
}
