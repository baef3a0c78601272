//! Reading tiles the way `scanf("%d")` does: skip white space, take an optional sign, take digits,
//! and leave whatever follows for the next read.

use std::io::{self, Read};

use farnarkle_core::{Rules, Tile, Tiles, TilesError};

use crate::Input;

/// The most bytes of bad input that an error quotes.
const QUOTE_LIMIT: usize = 20;

/// Why [`read_tiles`] failed. The C function can only return 0.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
/// assert_eq!(
///     read_tiles(&mut input, rules).unwrap_err().to_string(),
///     r#"tile 3: found "three", expected a number from 1 to 8"#
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_tiles(input: &mut Input<impl Read>, rules: Rules) -> Result<Tiles, ReadError> {
    let mut tiles = Vec::new();
    for position in 1..=rules.n_tiles() {
        tiles.push(read_tile(input, position, rules.max_tile())?);
    }
    Ok(rules.tiles(&tiles)?)
}

fn read_tile(
    input: &mut Input<impl Read>,
    position: usize,
    max_tile: Tile,
) -> Result<Tile, ReadError> {
    while input.next_if(is_space)?.is_some() {}
    if input.peek()?.is_none() {
        return Err(ReadError::Ended { position, max_tile });
    }

    let mut text = Vec::new();
    let number = read_int(input, &mut text)?;
    if let Some(Ok(tile)) = number.map(Tile::try_from)
        && (1..=max_tile).contains(&tile)
    {
        return Ok(tile);
    }

    // Quote the rest of the word too, but don't wait for more typing just to complain about it.
    text.extend(input.arrived().take_while(|&byte| !is_space(byte)).take(QUOTE_LIMIT));
    text.truncate(QUOTE_LIMIT);
    let found = String::from_utf8_lossy(&text).into_owned();
    Err(TilesError::NotATile { position, found, max_tile }.into())
}

/// Reads an `int`, and copies the start of what it read into `text`. Returns `None` if there are
/// no digits, or too many for an `int`.
fn read_int(input: &mut Input<impl Read>, text: &mut Vec<u8>) -> io::Result<Option<i32>> {
    let sign = input.next_if(|byte| byte == b'+' || byte == b'-')?;
    text.extend(sign);

    let mut number = None;
    while let Some(digit) = input.next_if(|byte| byte.is_ascii_digit())? {
        if text.len() < QUOTE_LIMIT {
            text.push(digit);
        }
        let so_far = i64::from(number.unwrap_or(0));
        number = i32::try_from(so_far * 10 + i64::from(digit - b'0')).ok();
        if number.is_none() {
            break;
        }
    }
    Ok(if sign == Some(b'-') { number.map(|n| -n) } else { number })
}

/// C's `isspace`, which unlike Rust's includes the vertical tab.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}
