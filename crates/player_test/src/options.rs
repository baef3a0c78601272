//! The command line of `player_test`.

use anyhow::Context;
use farnarkle_core::{Rules, Tiles};
use farnarkle_io::BoardOptions;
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
    pub(crate) fn opening(&self, rules: Rules) -> anyhow::Result<Vec<Tiles>> {
        let parse =
            |text: &String| rules.parse(text).with_context(|| format!("--guesses {text:?}"));
        self.guesses.iter().map(parse).collect()
    }
}
