//! The flags of `moo`. The clap crate reads them, and prints the comments for `--help`.

use std::path::PathBuf;

use anyhow::Context;
use farnarkle_core::Tiles;
use farnarkle_random::{create_random_tiles, generator};
use rand::RngExt;

use crate::symbols::Symbols;
use crate::words::{possible_secrets, read_words, word_length};

/// Hides a number, and scores your guesses in bulls and cows
#[derive(clap::Parser)]
#[command(version)]
pub(crate) struct Options {
    /// Hide this number, such as 0528, or with --words this word
    #[arg(long, value_name = "SECRET", conflicts_with = "seed")]
    hidden: Option<String>,
    /// Draw the secret from this seed, so that the game can be repeated
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Show the secret before each turn
    #[arg(long)]
    pub(crate) reveal: bool,
    /// Classic Bulls and Cows: no secret or guess has a symbol twice
    #[arg(long)]
    no_repeats: bool,
    /// Hide a word from this list
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
}

impl Options {
    /// The lines of the `--words` file, if there is one. `context` puts the flag before an error.
    pub(crate) fn words(&self) -> anyhow::Result<Vec<String>> {
        match &self.words {
            Some(path) => read_words(path).context(format!("--words {path:?}")),
            None => Ok(Vec::new()),
        }
    }

    /// Letters with `--words`, and digits without.
    pub(crate) fn symbols(&self, words: &[String]) -> anyhow::Result<Symbols> {
        let mut symbols = if self.words.is_some() {
            Symbols::letters(word_length(words))?
        } else {
            Symbols::digits()?
        };
        if self.no_repeats {
            symbols.rules = symbols.rules.without_repeats()?;
        }
        Ok(symbols)
    }

    /// The secret that the flags ask for.
    pub(crate) fn secret(&self, symbols: Symbols, words: &[String]) -> anyhow::Result<Tiles> {
        let secrets = match &self.words {
            Some(path) => possible_secrets(words, symbols).context(format!("--words {path:?}"))?,
            None => Vec::new(),
        };
        if let Some(text) = &self.hidden {
            return symbols.parse(text).context("--hidden");
        }
        let mut random = generator(self.seed);
        if secrets.is_empty() {
            Ok(create_random_tiles(symbols.rules, &mut random))
        } else {
            Ok(secrets[random.random_range(0..secrets.len())])
        }
    }
}
