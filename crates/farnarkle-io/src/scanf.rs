//! Rust has no `scanf("%d")`, so this file is one. You can call it without reading it.
//!
//! It skips white space, takes a `+` or a `-` if there is one, and then takes digits. Whatever
//! follows is left for the next read.

use std::io::{self, Read};

use crate::Input;

/// The most bytes of a word that are kept for an error message.
const QUOTE_LIMIT: usize = 20;

/// What `scanf_int` found.
pub(crate) struct Scanned {
    /// The number, or 0 if there was none or it was too big for an `int`.
    pub(crate) number: i64,
    /// The word as it was typed, for an error message.
    pub(crate) word: String,
}

/// Reads one number. `None` is the end of the input.
pub(crate) fn scanf_int(input: &mut Input<impl Read>) -> io::Result<Option<Scanned>> {
    loop {
        let Some(byte) = input.peek()? else { return Ok(None) };
        if !is_space(byte) {
            break;
        }
        input.getchar()?;
    }

    let mut word = Vec::new();
    let mut sign = 1;
    if input.peek()? == Some(b'+') {
        input.getchar()?;
        word.push(b'+');
    } else if input.peek()? == Some(b'-') {
        input.getchar()?;
        word.push(b'-');
        sign = -1;
    }

    let mut number = 0;
    while let Some(byte) = input.peek()? {
        if !byte.is_ascii_digit() {
            break;
        }
        input.getchar()?;
        if word.len() < QUOTE_LIMIT {
            word.push(byte);
        }
        number = number * 10 + (byte - b'0') as i64;
        if number > i32::MAX as i64 {
            number = 0;
            break;
        }
    }

    // Copy the rest of the word too, as far as it has arrived, but leave it in the input.
    for i in 0..input.waiting.len() {
        if is_space(input.waiting[i]) || word.len() == QUOTE_LIMIT {
            break;
        }
        word.push(input.waiting[i]);
    }
    Ok(Some(Scanned { number: sign * number, word: String::from_utf8_lossy(&word).to_string() }))
}

/// C's `isspace`, which unlike Rust's includes the vertical tab, 0x0b.
fn is_space(byte: u8) -> bool {
    byte.is_ascii_whitespace() || byte == 0x0b
}
