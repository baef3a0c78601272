//! The board that a game is played on: C's `#define`s, as a value that can change at run time.

use std::fmt;

use crate::tiles::{check_range, parse_numbers};
use crate::{MAX_TILE, MAX_TILE_LIMIT, N_TILES, N_TILES_LIMIT, Tile, Tiles, TilesError};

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

/// Why there is no such board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Too few or too many tiles.
    #[error("a board has 1 to {N_TILES_LIMIT} tiles, not {0}")]
    NTiles(usize),
    /// The largest tile is too small or too large.
    #[error("the largest tile is from 1 to {MAX_TILE_LIMIT}, not {0}")]
    MaxTile(usize),
    /// There are more positions than different tiles to put in them.
    #[error("{} tiles from 1 to {} cannot all be different", .0.n_tiles, .0.max_tile)]
    MustRepeat(Rules),
}

impl Rules {
    /// A board of `n_tiles` tiles, each from 1 to `max_tile`, which may repeat.
    pub fn new(n_tiles: usize, max_tile: usize) -> Result<Rules, RulesError> {
        if !(1..=N_TILES_LIMIT).contains(&n_tiles) {
            return Err(RulesError::NTiles(n_tiles));
        }
        match Tile::try_from(max_tile) {
            Ok(max_tile @ 1..=MAX_TILE_LIMIT) => Ok(Rules { n_tiles, max_tile, repeats: true }),
            _ => Err(RulesError::MaxTile(max_tile)),
        }
    }

    /// The same board, where no secret or guess has a tile twice.
    pub fn without_repeats(self) -> Result<Rules, RulesError> {
        if self.n_tiles > usize::from(self.max_tile) {
            return Err(RulesError::MustRepeat(self));
        }
        Ok(Rules { repeats: false, ..self })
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
        if !self.repeats
            && let Some(tile) = tiles.first_repeat()
        {
            return Err(TilesError::Repeated(tile));
        }
        Ok(tiles)
    }

    /// Makes a sequence out of text such as `"3 5 4 5"`, if these rules allow it.
    pub fn parse(self, text: &str) -> Result<Tiles, TilesError> {
        self.tiles(&parse_numbers(text, self.max_tile)?)
    }

    /// How many sequences these rules allow.
    pub fn n_secrets(self) -> u128 {
        let max_tile = u128::from(self.max_tile);
        let choices = |used| if self.repeats { max_tile } else { max_tile - used };
        (0..self.n_tiles as u128).map(choices).product()
    }

    /// Every sequence that these rules allow, in counting order: `1 1 1 1`, `1 1 1 2` and so on.
    pub fn secrets(self) -> impl Iterator<Item = Tiles> {
        let mut ones = Tiles { slots: [0; N_TILES_LIMIT], len: self.n_tiles };
        ones.slots[..self.n_tiles].fill(1);
        std::iter::successors(Some(ones), move |&tiles| self.count_up(tiles))
            .filter(move |tiles| self.repeats || tiles.first_repeat().is_none())
    }

    /// Adds one to the last tile, and carries as an odometer does.
    fn count_up(self, mut tiles: Tiles) -> Option<Tiles> {
        // Where a repeat is not allowed, no change after it can help, so count up from there.
        let repeat = (0..self.n_tiles).find(|&i| !self.repeats && tiles[..i].contains(&tiles[i]));
        let position = tiles[..=repeat.unwrap_or(self.n_tiles - 1)]
            .iter()
            .rposition(|&tile| tile < self.max_tile)?;
        tiles.slots[position] += 1;
        tiles.slots[position + 1..self.n_tiles].fill(1);
        Some(tiles)
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules { n_tiles: N_TILES, max_tile: MAX_TILE, repeats: true }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let repeats = if self.repeats { "" } else { " without repeats" };
        write!(f, "{}x{}{repeats}", self.n_tiles, self.max_tile)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_listed_once_each_and_in_order() -> Result<(), RulesError> {
        let classic_moo = Rules::new(4, 10)?.without_repeats()?;
        for (rules, count) in
            [(Rules::new(4, 8)?, 4096), (Rules::new(16, 1)?, 1), (classic_moo, 5040)]
        {
            let secrets: Vec<Tiles> = rules.secrets().collect();
            assert_eq!((secrets.len(), rules.n_secrets()), (count, count as u128));
            assert!(secrets.is_sorted_by(|a, b| a < b));
            assert!(secrets.iter().all(|secret| rules.tiles(secret).is_ok()));
        }
        assert_eq!(Rules::new(16, 32)?.n_secrets(), 1 << 80);
        Ok(())
    }

    #[test]
    fn impossible_boards_are_refused() -> Result<(), RulesError> {
        assert_eq!(Rules::new(0, 8), Err(RulesError::NTiles(0)));
        assert_eq!(Rules::new(17, 8), Err(RulesError::NTiles(17)));
        assert_eq!(Rules::new(4, 0), Err(RulesError::MaxTile(0)));
        assert_eq!(Rules::new(4, 264), Err(RulesError::MaxTile(264)));
        let eleven_digits = Rules::new(11, 10)?;
        assert_eq!(eleven_digits.without_repeats(), Err(RulesError::MustRepeat(eleven_digits)));
        Ok(())
    }
}
