//! A sequence of tiles: C's `int tiles[N_TILES]`, except that it knows its own length.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use crate::{MAX_TILE_LIMIT, N_TILES_LIMIT};

/// The number on one tile.
pub type Tile = u8;

/// A hidden sequence or a guess. Index it and loop over it like an array.
///
/// ```
/// # use farnarkle_core::Tiles;
/// let tiles: Tiles = "4 2 7 7".parse()?;
/// assert_eq!(tiles[1], 2);
/// assert_eq!(tiles.to_string(), "4 2 7 7");
/// # Ok::<(), farnarkle_core::TilesError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tiles {
    /// The first `len` slots hold the tiles, and the rest hold 0.
    pub(crate) slots: [Tile; N_TILES_LIMIT],
    pub(crate) len: usize,
}

/// Why some numbers are not a sequence of tiles, or not one that the rules allow.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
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

impl Tiles {
    /// Makes a sequence, if some board could hold it.
    pub fn new(tiles: &[Tile]) -> Result<Tiles, TilesError> {
        let len = tiles.len();
        if !(1..=N_TILES_LIMIT).contains(&len) {
            return Err(TilesError::ImpossibleLength(len));
        }
        check_range(tiles, MAX_TILE_LIMIT)?;
        let mut slots = [0; N_TILES_LIMIT];
        slots[..len].copy_from_slice(tiles);
        Ok(Tiles { slots, len })
    }

    /// The same tiles, last one first.
    #[must_use]
    pub fn reversed(mut self) -> Tiles {
        self.slots[..self.len].reverse();
        self
    }

    /// The first tile that appears a second time, if any does.
    pub fn first_repeat(&self) -> Option<Tile> {
        let position = (0..self.len).find(|&i| self[..i].contains(&self[i]))?;
        Some(self[position])
    }
}

impl Deref for Tiles {
    type Target = [Tile];

    #[inline]
    fn deref(&self) -> &[Tile] {
        &self.slots[..self.len]
    }
}

impl FromStr for Tiles {
    type Err = TilesError;

    fn from_str(text: &str) -> Result<Tiles, TilesError> {
        Tiles::new(&parse_numbers(text, MAX_TILE_LIMIT)?)
    }
}

impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let numbers: Vec<String> = self.iter().map(Tile::to_string).collect();
        f.pad(&numbers.join(" "))
    }
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// Reads numbers from 1 to `max_tile`, with white space between them.
pub(crate) fn parse_numbers(text: &str, max_tile: Tile) -> Result<Vec<Tile>, TilesError> {
    let mut numbers = Vec::new();
    for (i, word) in text.split_whitespace().enumerate() {
        match word.parse() {
            Ok(tile) if (1..=max_tile).contains(&tile) => numbers.push(tile),
            _ => return Err(not_a_tile(i, word, max_tile)),
        }
    }
    Ok(numbers)
}

pub(crate) fn check_range(tiles: &[Tile], max_tile: Tile) -> Result<(), TilesError> {
    match tiles.iter().position(|tile| !(1..=max_tile).contains(tile)) {
        Some(i) => Err(not_a_tile(i, &tiles[i].to_string(), max_tile)),
        None => Ok(()),
    }
}

fn not_a_tile(index: usize, found: &str, max_tile: Tile) -> TilesError {
    TilesError::NotATile {
        position: index + 1,
        // The start of a long word is enough to recognise it by.
        found: found.chars().take(20).collect(),
        max_tile,
    }
}
