//! The flags of `play_farnarkle`. The clap crate reads them, and prints the comments for `--help`.

use anyhow::Context;
use farnarkle_core::{Rules, Tiles};
use farnarkle_flags::{BoardOptions, ExplainOption};
use farnarkle_random::SecretOptions;

/// Hides a sequence of tiles, and scores your guesses until you find it
#[derive(clap::Parser)]
#[command(version)]
pub(crate) struct Options {
    #[command(flatten)]
    pub(crate) secret: SecretOptions,
    #[command(flatten)]
    pub(crate) board: BoardOptions,
    #[command(flatten)]
    pub(crate) errors: ExplainOption,
}

impl Options {
    /// The tiles after `--hidden`, if it was given. `context` puts the flag's name before an error.
    pub(crate) fn hidden(&self, rules: Rules) -> anyhow::Result<Option<Tiles>> {
        self.secret.given(rules).context("--hidden")
    }
}
