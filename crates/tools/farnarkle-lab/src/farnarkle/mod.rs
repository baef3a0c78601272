//! All that is Farnarkle's alone and cannot be data: the habits of its real classes, its one-file
//! edition, the flags in its transcripts, and its Rust track.

mod completing;
mod exercises;
mod flags;
mod habits;
mod one_file;
mod rust_sources;
mod rust_starter;

pub use self::completing::player;
pub(crate) use self::completing::{check_fits, complete};
pub use self::exercises::{ARKLES, BuiltInCheck, FARNARKLES, GAME, IO, PLAYER};
pub(crate) use self::flags::check_added;
pub use self::flags::{board_of, on_board, secret_in};
pub(crate) use self::habits::fit;
pub(crate) use self::one_file::decide_edition;
pub use self::rust_sources::{CORE, RustSources, crate_of, file_of, rust_solution};
pub use self::rust_starter::rust_starter;
