//! What every crate agrees on. This file is finished.

pub const N_TILES: usize = 4;
pub const MAX_TILE: u8 = 8;
pub const MAX_TURNS: usize = 100;

/// A hidden sequence or a guess.
pub type Tiles = [u8; N_TILES];

/// A guess that was made, and its score.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    pub guess: Tiles,
    pub farnarkles: usize,
    pub arkles: usize,
}
