//! Knuth's rule: expect the worst, and play the guess whose biggest part is smallest.

use farnarkle_core::Tiles;

use crate::position::Position;

pub(crate) fn guess(position: Position) -> Option<Tiles> {
    position.lowest_rated(|biggest: u32, size| biggest.max(size))
}
