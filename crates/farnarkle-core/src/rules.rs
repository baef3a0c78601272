//! The board that a game is played on: C's `#define`s, as a value that can change at run time.

use std::fmt;

use crate::tiles::{check_range, parse_numbers};
use crate::{
    MAX_TILE, MAX_TILE_LIMIT, N_TILES, N_TILES_LIMIT, RulesError, Tile, Tiles, TilesError,
};

/// How many tiles there are, how high they go, and whether they may repeat.
///
/// The default is [`N_TILES`] tiles from 1 to [`MAX_TILE`], with repeats.
///
/// ```
/// # use farnarkle_core::Rules;
/// let rules = Rules::new(4, 8)?;
/// assert_eq!(rules.n_secrets(), 4096);
/// assert!(rules.parse("1 2 3 9").is_err());
/// # Ok::<(), farnarkle_core::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    n_tiles: usize,
    max_tile: Tile,
    repeats: bool,
}

impl Rules {
    /// A board of `n_tiles` tiles, each from 1 to `max_tile`, which may repeat.
    pub fn new(n_tiles: usize, max_tile: usize) -> Result<Rules, RulesError> {
        if n_tiles < 1 || n_tiles > N_TILES_LIMIT {
            return Err(RulesError::NTiles(n_tiles));
        }
        if max_tile < 1 || max_tile > MAX_TILE_LIMIT as usize {
            return Err(RulesError::MaxTile(max_tile));
        }
        Ok(Rules { n_tiles, max_tile: max_tile as Tile, repeats: true })
    }

    /// A board of this size, where no secret or guess has a tile twice.
    pub fn without_repeats(self) -> Result<Rules, RulesError> {
        if self.n_tiles > self.max_tile as usize {
            return Err(RulesError::MustRepeat(self));
        }
        Ok(Rules { n_tiles: self.n_tiles, max_tile: self.max_tile, repeats: false })
    }

    /// How many tiles a sequence has.
    pub fn n_tiles(self) -> usize {
        self.n_tiles
    }

    /// The largest number on a tile.
    pub fn max_tile(self) -> Tile {
        self.max_tile
    }

    /// Whether a sequence may have the same tile twice.
    pub fn repeats(self) -> bool {
        self.repeats
    }

    /// Makes a sequence out of `numbers`, if these rules allow it.
    pub fn tiles(self, numbers: &[Tile]) -> Result<Tiles, TilesError> {
        if numbers.len() != self.n_tiles {
            return Err(TilesError::WrongLength { found: numbers.len(), expected: self.n_tiles });
        }
        check_range(numbers, self.max_tile)?;
        let tiles = Tiles::new(numbers)?;
        if self.repeats {
            return Ok(tiles);
        }
        match tiles.first_repeat() {
            Some(tile) => Err(TilesError::Repeated(tile)),
            None => Ok(tiles),
        }
    }

    /// Makes a sequence out of text such as `"3 5 4 5"`, if these rules allow it.
    pub fn parse(self, text: &str) -> Result<Tiles, TilesError> {
        self.tiles(&parse_numbers(text, self.max_tile)?)
    }
}

// `Rules::default()` is the board that the constants describe.
impl Default for Rules {
    fn default() -> Rules {
        Rules { n_tiles: N_TILES, max_tile: MAX_TILE, repeats: true }
    }
}

// How a board is printed: 4x8
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let repeats = if self.repeats { "" } else { " without repeats" };
        write!(f, "{}x{}{repeats}", self.n_tiles, self.max_tile)
    }
}
