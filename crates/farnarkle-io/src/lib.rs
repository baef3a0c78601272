//! The counterpart of `farnarkle_io.c`: [`read_tiles`] and [`print_tiles`].
//!
//! They are handed a reader or a writer and never reach for the keyboard or the screen, so a test
//! can hand them a string. The crate also holds what C's library gives every program for free:
//! [`Input`] stands in for `FILE`, and [`run_program`] turns flags into values and errors into an
//! exit status.

mod input;
mod options;
mod print_tiles;
mod program;
mod read_tiles;

pub use input::Input;
pub use options::{BoardOptions, ExplainOption};
pub use print_tiles::{print_tiles, prompt};
pub use program::run_program;
pub use read_tiles::{ReadError, read_tiles};
