//! The counterpart of `farnarkle.h`: the constants and types that every other crate agrees on.
//!
//! A game is played under some [`Rules`]. The Arkle Master hides a sequence of [`Tiles`]. On each
//! [`Turn`] the player guesses a sequence and is told its [`Score`].

mod errors;
mod rules;
mod secrets;
mod tiles;
mod turn;

pub use errors::{RulesError, TilesError};
pub use rules::Rules;
pub use tiles::{Tile, Tiles};
pub use turn::{Score, Turn};

/// How many tiles a sequence has, unless a program is told otherwise.
pub const N_TILES: usize = 4;

/// The largest number on a tile, unless a program is told otherwise. The smallest is 1.
pub const MAX_TILE: Tile = 8;

/// How many turns an automated player gets.
pub const MAX_TURNS: usize = 100;

/// The most tiles that a sequence can have on any board.
pub const N_TILES_LIMIT: usize = 16;

/// The largest number that a tile can have on any board.
pub const MAX_TILE_LIMIT: Tile = 32;

// The compiler checks these two lines, so an impossible constant stops the build here.
const _: () = assert!(N_TILES >= 1 && N_TILES <= N_TILES_LIMIT);
const _: () = assert!(MAX_TILE >= 1 && MAX_TILE <= MAX_TILE_LIMIT);
