//! A farnarkle is the right tile in the right position.

use std::iter::zip;

use farnarkle_core::Tiles;

/// Counts the positions where both sequences have the same tile.
///
/// ```
/// # use farnarkle_score::count_farnarkles;
/// assert_eq!(count_farnarkles(&"6 3 6 1".parse()?, &"6 1 1 1".parse()?), 2);
/// # Ok::<(), farnarkle_core::TilesError>(())
/// ```
pub fn count_farnarkles(sequence1: &Tiles, sequence2: &Tiles) -> usize {
    let mut farnarkles = 0;
    for (tile1, tile2) in zip(sequence1.iter(), sequence2.iter()) {
        if tile1 == tile2 {
            farnarkles += 1;
        }
    }
    farnarkles
}
