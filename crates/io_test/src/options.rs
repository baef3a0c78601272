//! The flags of `io_test`. The clap crate reads them, and prints the comments for `--help`.

use farnarkle_flags::{BoardOptions, ExplainOption};

/// Reads a sequence of tiles and prints it back
#[derive(clap::Parser)]
#[command(version)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) board: BoardOptions,
    #[command(flatten)]
    pub(crate) errors: ExplainOption,
}
