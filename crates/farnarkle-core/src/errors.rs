//! What can go wrong, where C would return 0. Each `#[error]` line is the message for its case,
//! and `{0}` or `.0` in it is the value in that case's brackets.

use crate::{MAX_TILE_LIMIT, N_TILES_LIMIT, Rules, Tile};

/// Why there is no such board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// Too few or too many tiles.
    #[error("a board has 1 to {N_TILES_LIMIT} tiles, not {0}")]
    NTiles(usize),
    /// The largest tile is too small or too large.
    #[error("the largest tile is from 1 to {MAX_TILE_LIMIT}, not {0}")]
    MaxTile(usize),
    /// There are more positions than different tiles to put in them.
    #[error("{} tiles from 1 to {} cannot all be different", .0.n_tiles(), .0.max_tile())]
    MustRepeat(Rules),
}

/// Why some numbers are not a sequence of tiles, or not one that the rules allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TilesError {
    /// No board has this many tiles.
    #[error("found {0} tiles, expected 1 to {N_TILES_LIMIT}")]
    ImpossibleLength(usize),
    /// This board has a different number of tiles.
    #[error("found {found} tiles, expected {expected}")]
    WrongLength {
        /// How many tiles there were.
        found: usize,
        /// How many the board has.
        expected: usize,
    },
    /// Something else stands where a tile should.
    #[error("tile {position}: found {found:?}, expected a number from 1 to {max_tile}")]
    NotATile {
        /// Which tile, counting from 1.
        position: usize,
        /// What stood there.
        found: String,
        /// The largest tile allowed.
        max_tile: Tile,
    },
    /// A tile appears twice on a board without repeats.
    #[error("found {0} twice, and this game has no repeats")]
    Repeated(Tile),
}
