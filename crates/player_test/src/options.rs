//! The flags of `player_test`. The clap crate reads them, and prints the comments for `--help`.

use anyhow::Context;
use farnarkle_core::{Rules, Tiles, Turn};
use farnarkle_flags::BoardOptions;
use farnarkle_player::naive_player;
use farnarkle_random::SecretOptions;
use farnarkle_strategies::Strategy;

/// Hides a sequence of tiles, and shows the computer guessing it
#[derive(clap::Parser)]
#[command(version)]
pub(crate) struct Options {
    /// How the player chooses: naive, knuth, most-parts, entropy or best
    #[arg(long, value_name = "NAME", default_value_t)]
    strategy: Strategy,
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

    /// Refuses a wrong `--guesses` or `--strategy` before the game starts.
    pub(crate) fn check_flags(&self, rules: Rules) -> anyhow::Result<()> {
        for text in &self.guesses {
            rules.parse(text).context(format!("--guesses {text:?}"))?;
        }
        self.strategy.check(rules)?;
        Ok(())
    }

    /// The next guess, if `--guesses` or `--strategy` takes it out of `farnarkle_player`'s hands.
    pub(crate) fn guess_from_flags(
        &self,
        rules: Rules,
        history: &[Turn],
    ) -> anyhow::Result<Option<Tiles>> {
        if history.len() < self.guesses.len() {
            return Ok(Some(rules.parse(&self.guesses[history.len()])?));
        }
        match self.strategy {
            Strategy::Best => Ok(None),
            Strategy::Naive => Ok(Some(naive_player(rules, history)?)),
            _ => Ok(Some(self.strategy.guess(rules, history)?)),
        }
    }
}
