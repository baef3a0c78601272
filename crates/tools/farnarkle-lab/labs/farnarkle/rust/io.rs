use std::io::{Write, stdin, stdout};

use farnarkle_core::{MAX_TILE, Tiles};

pub fn read_tiles() -> Option<Tiles> {
    let line = stdin().lines().next()?.ok()?;
    let tile = |word: &str| word.parse().ok().filter(|tile| (1..=MAX_TILE).contains(tile));
    line.split_whitespace().map(tile).collect::<Option<Vec<u8>>>()?.try_into().ok()
}

pub fn print_tiles(tiles: &Tiles) {
    println!("{}", tiles.map(|tile| tile.to_string()).join(" "));
}

pub fn prompt(text: &str) {
    write!(stdout(), "{text}").and_then(|()| stdout().flush()).expect("stdout is closed");
}
