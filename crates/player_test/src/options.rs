//! The flags of `player_test`. The clap crate reads them, and prints the comments for `--help`.

use anyhow::Context;
use farnarkle_core::{Rules, Tiles};
use farnarkle_flags::BoardOptions;
use farnarkle_random::SecretOptions;
use farnarkle_strategies::Strategy;

/// Hides a sequence of tiles, and shows the computer guessing it
#[derive(clap::Parser)]
#[command(version)]
pub(crate) struct Options {
    /// How the player chooses: naive, knuth, most-parts, entropy or best
    #[arg(long, value_name = "NAME", default_value_t)]
    pub(crate) strategy: Strategy,
    /// Opening moves to play before the player takes over, such as "2 8 6 4,7 5 3 1"
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    guesses: Vec<String>,
    #[command(flatten)]
    pub(crate) secret: SecretOptions,
    #[command(flatten)]
    pub(crate) board: BoardOptions,
}

impl Options {
    /// The tiles after `--hidden`, if it was given. `context` puts the flag's name before an error.
    pub(crate) fn hidden(&self, rules: Rules) -> anyhow::Result<Option<Tiles>> {
        self.secret.given(rules).context("--hidden")
    }

    /// The moves after `--guesses`, which may be none.
    pub(crate) fn opening(&self, rules: Rules) -> anyhow::Result<Vec<Tiles>> {
        let mut opening = Vec::new();
        for text in &self.guesses {
            opening.push(rules.parse(text).context(format!("--guesses {text:?}"))?);
        }
        Ok(opening)
    }
}
