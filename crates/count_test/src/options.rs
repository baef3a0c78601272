//! The flags of `count_test`. The clap crate reads them, and prints the comments for `--help`.

use farnarkle_flags::{BoardOptions, ExplainOption};

/// Reads a hidden sequence and a guess, and counts the farnarkles and arkles
#[derive(clap::Parser)]
#[command(version)]
pub(crate) struct Options {
    /// Leave out the arkles, as the lab does before count_arkles is written
    #[arg(long)]
    pub(crate) farnarkles_only: bool,
    #[command(flatten)]
    pub(crate) board: BoardOptions,
    #[command(flatten)]
    pub(crate) errors: ExplainOption,
}
