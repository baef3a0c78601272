//! Asking for a guess until a proper one is typed.

use std::io::{self, Read, Write, stdout};

use farnarkle_core::Tiles;
use farnarkle_io::Input;

use crate::symbols::Symbols;

/// The most bytes of a line that are kept, so that an endless line cannot fill the memory.
const LINE_LIMIT: usize = 1024;

#[derive(Debug, thiserror::Error)]
#[error("The input ended before you found the secret")]
pub(crate) struct InputEnded;

pub(crate) fn ask(input: &mut Input<impl Read>, symbols: Symbols) -> anyhow::Result<Tiles> {
    loop {
        writeln!(stdout(), "Type in a guess at the {}", symbols.describe())?;
        let line = read_line(input)?.ok_or(InputEnded)?;
        let guess = if line.len() < LINE_LIMIT {
            symbols.parse(&String::from_utf8_lossy(&line))
        } else {
            Err(anyhow::anyhow!("too long"))
        };
        match guess {
            Ok(guess) => return Ok(guess),
            Err(reason) => writeln!(stdout(), "That guess doesn't count: {reason}")?,
        }
    }
}

/// The next line, or `None` at the end of the input.
fn read_line(input: &mut Input<impl Read>) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    while let Some(byte) = input.next_if(|byte| byte != b'\n')? {
        if line.len() < LINE_LIMIT {
            line.push(byte);
        }
    }
    let newline = input.next_if(|byte| byte == b'\n')?;
    Ok(if line.is_empty() && newline.is_none() { None } else { Some(line) })
}
