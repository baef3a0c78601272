//! Asking for a guess until a proper one is typed.

use std::io::{self, Read, Write};

use farnarkle_core::Tiles;
use farnarkle_io::Input;

use crate::symbols::Symbols;

/// The most bytes of a line that are kept, so that an endless line cannot fill the memory.
const LINE_LIMIT: usize = 1024;

/// The next proper guess, or `None` at the end of the input.
pub(crate) fn ask(
    input: &mut Input<impl Read>,
    output: &mut impl Write,
    symbols: Symbols,
) -> io::Result<Option<Tiles>> {
    loop {
        writeln!(output, "Type in a guess at the {}", symbols.describe())?;
        let Some(line) = read_line(input)? else {
            return Ok(None);
        };
        if line.len() == LINE_LIMIT {
            writeln!(output, "That guess doesn't count: too long")?;
            continue;
        }
        // The line is bytes, and `from_utf8_lossy` makes them text.
        match symbols.parse(&String::from_utf8_lossy(&line)) {
            Ok(guess) => return Ok(Some(guess)),
            Err(reason) => writeln!(output, "That guess doesn't count: {reason}")?,
        }
    }
}

/// The next line, or `None` at the end of the input.
fn read_line(input: &mut Input<impl Read>) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    while let Some(byte) = input.getchar()? {
        if byte == b'\n' {
            return Ok(Some(line));
        }
        if line.len() < LINE_LIMIT {
            line.push(byte);
        }
    }
    // The input has ended, but its last line counts even without a newline.
    if line.is_empty() { Ok(None) } else { Ok(Some(line)) }
}
