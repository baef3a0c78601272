//! Play the guess whose score tells the most. A part of `n` secrets leaves each of them `log n`
//! still to be learnt, so that is the guess with the least sum of `n log n`.

use std::sync::LazyLock;

use farnarkle_core::Tiles;

use crate::position::Position;

/// Logarithms are slow, and nearly every part is small.
static SMALL_PARTS: LazyLock<Vec<u64>> = LazyLock::new(|| (0..4096).map(unknown).collect());

pub(crate) fn guess(position: Position) -> Option<Tiles> {
    let small_parts = SMALL_PARTS.as_slice();
    position.lowest_rated(|sum: u64, size| {
        sum + small_parts.get(size as usize).copied().unwrap_or_else(|| unknown(size))
    })
}

/// `n log n` in millionths. Whole numbers add up the same in any order, so ties stay ties.
fn unknown(size: u32) -> u64 {
    (f64::from(size) * f64::from(size.max(1)).log2() * 1e6) as u64
}
