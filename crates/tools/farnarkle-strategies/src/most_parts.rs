//! Play the guess that can get the most different scores, which is the one with the fewest
//! empty parts.

use farnarkle_core::Tiles;

use crate::position::Position;

pub(crate) fn guess(position: Position) -> Option<Tiles> {
    position.lowest_rated(|empty: u32, size| empty + u32::from(size == 0))
}
