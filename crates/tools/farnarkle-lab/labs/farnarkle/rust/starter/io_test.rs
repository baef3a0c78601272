//! Tries `read_tiles` and `print_tiles`. This file is finished.

use farnarkle_io::{print_tiles, prompt, read_tiles};

fn main() {
    prompt("Enter sequence: ");
    match read_tiles() {
        Some(tiles) => {
            print!("Sequence read was: ");
            print_tiles(&tiles);
        }
        None => println!("Could not read tiles"),
    }
}
