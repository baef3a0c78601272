use std::io::Write;

use farnarkle_core::{MAX_TILE, N_TILES, Tiles};

/// Reads one line from stdin. Returns `None` unless it has `N_TILES` numbers, each from 1 to
/// `MAX_TILE`.
pub fn read_tiles() -> Option<Tiles> {
    todo!()
}

/// Prints one line, such as: 4 2 7 7
pub fn print_tiles(tiles: &Tiles) {
    todo!()
}

/// Prints `text` and makes it show now. This function is finished.
pub fn prompt(text: &str) {
    print!("{text}");
    std::io::stdout().flush().expect("stdout is closed");
}
