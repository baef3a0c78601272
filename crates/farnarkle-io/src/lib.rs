//! The counterpart of `farnarkle_io.c`: [`read_tiles`] and [`print_tiles`].
//!
//! They are handed an input or an output. A program hands them the keyboard and the screen, and a
//! test hands them a string.

mod input;
mod print_tiles;
mod read_tiles;
mod scanf;

pub use input::Input;
pub use print_tiles::{print_tiles, prompt};
pub use read_tiles::{ReadError, read_tiles};
