//! An arkle is the right tile in the wrong position.
//!
//! Take the farnarkles away, and put what is left of the first sequence in a pile. Each tile left
//! in the second sequence takes a matching tile from the pile if it can. A tile that has been
//! taken is gone, so none is counted twice.

use std::iter::zip;

use farnarkle_core::{MAX_TILE_LIMIT, Tiles};

/// Counts the tiles that match a tile in another position, and are not part of a farnarkle.
///
/// ```
/// # use farnarkle_score::count_arkles;
/// assert_eq!(count_arkles(&"6 3 6 1".parse()?, &"1 2 3 4".parse()?), 2);
/// # Ok::<(), farnarkle_core::TilesError>(())
/// ```
pub fn count_arkles(sequence1: &Tiles, sequence2: &Tiles) -> usize {
    // pile[5] is how many 5s are in the pile.
    let mut pile = [0_u8; MAX_TILE_LIMIT as usize + 1];
    for (&tile1, &tile2) in zip(sequence1.iter(), sequence2.iter()) {
        if tile1 != tile2 {
            pile[usize::from(tile1)] += 1;
        }
    }

    let mut arkles = 0;
    for (&tile1, &tile2) in zip(sequence1.iter(), sequence2.iter()) {
        if tile1 != tile2 && pile[usize::from(tile2)] > 0 {
            pile[usize::from(tile2)] -= 1;
            arkles += 1;
        }
    }
    arkles
}
