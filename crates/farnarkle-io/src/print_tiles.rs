//! Printing a sequence of tiles on one line.

use std::io::{self, Write};

use farnarkle_core::Tiles;

/// Prints the tiles on one line, with a space between each and the next.
///
/// ```
/// let mut output = Vec::new();
/// farnarkle_io::print_tiles(&mut output, &"4 2 7 7".parse()?)?;
/// assert_eq!(output, b"4 2 7 7\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn print_tiles(output: &mut impl Write, tiles: &Tiles) -> io::Result<()> {
    for i in 0..tiles.len() {
        write!(output, "{}", tiles[i])?;
        if i < tiles.len() - 1 {
            write!(output, " ")?;
        }
    }
    writeln!(output)
}

/// Prints `text` and makes it show now. Otherwise Rust would hold it back until the line ended.
pub fn prompt(output: &mut impl Write, text: &str) -> io::Result<()> {
    write!(output, "{text}")?;
    output.flush()
}
