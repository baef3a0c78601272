//! A sequence of tiles: C's `int tiles[N_TILES]`, except that it knows its own length.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use crate::{MAX_TILE_LIMIT, N_TILES_LIMIT, TilesError};

/// How much of a wrong word an error repeats.
const QUOTE_LIMIT: usize = 20;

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

impl Tiles {
    /// Makes a sequence, if some board could hold it.
    pub fn new(tiles: &[Tile]) -> Result<Tiles, TilesError> {
        let len = tiles.len();
        if len < 1 || len > N_TILES_LIMIT {
            return Err(TilesError::ImpossibleLength(len));
        }
        check_range(tiles, MAX_TILE_LIMIT)?;
        let mut slots = [0; N_TILES_LIMIT];
        slots[..len].copy_from_slice(tiles);
        Ok(Tiles { slots, len })
    }

    /// The first tile that appears a second time, if any does.
    pub fn first_repeat(&self) -> Option<Tile> {
        for i in 0..self.len {
            if self.is_repeat(i) {
                return Some(self.slots[i]);
            }
        }
        None
    }

    /// Whether the tile at `position` has the same number as an earlier one.
    pub(crate) fn is_repeat(&self, position: usize) -> bool {
        self.slots[..position].contains(&self.slots[position])
    }
}

// This is what makes `tiles[i]` and `tiles.len()` work: they look at the slots that are in use.
impl Deref for Tiles {
    type Target = [Tile];

    #[inline]
    fn deref(&self) -> &[Tile] {
        &self.slots[..self.len]
    }
}

// This is what makes `"4 2 7 7".parse()` work.
impl FromStr for Tiles {
    type Err = TilesError;

    fn from_str(text: &str) -> Result<Tiles, TilesError> {
        Tiles::new(&parse_numbers(text, MAX_TILE_LIMIT)?)
    }
}

// How tiles are printed: 4 2 7 7
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = self.slots[0].to_string();
        for i in 1..self.len {
            text += &format!(" {}", self.slots[i]);
        }
        // Write the text, with spaces after it if a width was asked for.
        f.pad(&text)
    }
}

// How a test that fails shows them: [4 2 7 7]
impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

/// Reads numbers from 1 to `max_tile`, with white space between them.
pub(crate) fn parse_numbers(text: &str, max_tile: Tile) -> Result<Vec<Tile>, TilesError> {
    let mut numbers = Vec::new();
    for word in text.split_whitespace() {
        // Like C's `atoi`, this gives 0 for a word that is not a number.
        let tile: Tile = word.parse().unwrap_or(0);
        if tile < 1 || tile > max_tile {
            return Err(not_a_tile(numbers.len() + 1, word, max_tile));
        }
        numbers.push(tile);
    }
    Ok(numbers)
}

/// Gives an error unless every tile is from 1 to `max_tile`.
pub(crate) fn check_range(tiles: &[Tile], max_tile: Tile) -> Result<(), TilesError> {
    for i in 0..tiles.len() {
        if tiles[i] < 1 || tiles[i] > max_tile {
            return Err(not_a_tile(i + 1, &tiles[i].to_string(), max_tile));
        }
    }
    Ok(())
}

fn not_a_tile(position: usize, word: &str, max_tile: Tile) -> TilesError {
    let mut found = String::new();
    for character in word.chars().take(QUOTE_LIMIT) {
        found.push(character);
    }
    TilesError::NotATile { position, found, max_tile }
}
