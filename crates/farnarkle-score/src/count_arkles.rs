//! An arkle is the right tile in the wrong position.
//!
//! Take the farnarkles away, and put what is left of the first sequence in a pile. Each tile left
//! in the second sequence takes a matching tile from the pile if it can. A tile that has been
//! taken is gone, so none is counted twice.

use std::cmp::min;

use farnarkle_core::{MAX_TILE_LIMIT, Tiles};

/// The pile has a place for each number that a tile can have, and for 0.
const PILE_SIZE: usize = MAX_TILE_LIMIT as usize + 1;

/// Counts the tiles that match a tile in another position, and are not part of a farnarkle.
///
/// ```
/// # use farnarkle_score::count_arkles;
/// assert_eq!(count_arkles(&"6 3 6 1".parse()?, &"1 2 3 4".parse()?), 2);
/// # Ok::<(), farnarkle_core::TilesError>(())
/// ```
pub fn count_arkles(sequence1: &Tiles, sequence2: &Tiles) -> usize {
    // In a game the lengths are equal. If they are not, `min` keeps i inside both.
    let n_tiles = min(sequence1.len(), sequence2.len());

    // pile[5] is how many 5s are in the pile. It starts as all zeros.
    let mut pile: [u8; PILE_SIZE] = [0; PILE_SIZE];
    for i in 0..n_tiles {
        let tile = sequence1[i] as usize;
        if sequence1[i] != sequence2[i] {
            pile[tile] += 1;
        }
    }

    let mut n_arkles = 0;
    for i in 0..n_tiles {
        let tile = sequence2[i] as usize;
        if sequence1[i] != sequence2[i] && pile[tile] > 0 {
            pile[tile] -= 1;
            n_arkles += 1;
        }
    }
    n_arkles
}
