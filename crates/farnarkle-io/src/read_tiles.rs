//! Reading a sequence of tiles that someone has typed.

use std::io::{self, Read};

use farnarkle_core::{Rules, Tile, Tiles, TilesError};

use crate::Input;
use crate::scanf::scanf_int;

/// Why [`read_tiles`] failed. The C function can only return 0.
// `#[from]` lets `?` wrap another error in this one, and `transparent` keeps that error's message.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The input ended too soon.
    #[error("tile {position}: found the end of the input, expected a number from 1 to {max_tile}")]
    Ended {
        /// Which tile is missing, counting from 1.
        position: usize,
        /// The largest tile allowed.
        max_tile: Tile,
    },
    /// The input held something that the rules don't allow.
    #[error(transparent)]
    Invalid(#[from] TilesError),
    /// The reader itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads one sequence of tiles. They may be spread over several lines.
///
/// ```
/// # use farnarkle_io::{Input, read_tiles};
/// let rules = farnarkle_core::Rules::new(4, 8)?;
/// let mut input = Input::new("4 2 7 7\n1 2 three four\n".as_bytes());
///
/// assert_eq!(read_tiles(&mut input, rules)?.to_string(), "4 2 7 7");
/// assert!(read_tiles(&mut input, rules).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_tiles(input: &mut Input<impl Read>, rules: Rules) -> Result<Tiles, ReadError> {
    let max_tile = rules.max_tile();
    let mut numbers = Vec::new();
    for position in 1..=rules.n_tiles() {
        let Some(scanned) = scanf_int(input)? else {
            return Err(ReadError::Ended { position, max_tile });
        };
        // A word that is not a number arrives as 0, so it fails here too.
        if scanned.number < 1 || scanned.number > max_tile as i64 {
            let reason = TilesError::NotATile { position, found: scanned.word, max_tile };
            return Err(ReadError::Invalid(reason));
        }
        numbers.push(scanned.number as Tile);
    }
    let tiles = rules.tiles(&numbers)?;
    Ok(tiles)
}
