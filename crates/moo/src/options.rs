//! The command line of `moo`.

use std::path::PathBuf;

use anyhow::Context;
use farnarkle_core::Tiles;
use farnarkle_random::{create_random_tiles, generator};
use rand::seq::IndexedRandom;

use crate::symbols::Symbols;
use crate::words::read_words;

/// Hides a four digit number, and scores your guesses in bulls and cows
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
    /// Hide a four letter word from this list
    #[arg(long, value_name = "FILE")]
    words: Option<PathBuf>,
}

impl Options {
    pub(crate) fn symbols(&self) -> anyhow::Result<Symbols> {
        let symbols = if self.words.is_some() { Symbols::letters()? } else { Symbols::digits()? };
        Ok(if self.no_repeats { symbols.without_repeats()? } else { symbols })
    }

    pub(crate) fn secret(&self, symbols: Symbols) -> anyhow::Result<Tiles> {
        let words = match &self.words {
            Some(path) => read_words(path, symbols).with_context(|| format!("--words {path:?}"))?,
            None => Vec::new(),
        };
        if let Some(text) = &self.hidden {
            return symbols.parse(text).context("--hidden");
        }
        let mut generator = generator(self.seed);
        Ok(match words.choose(&mut generator) {
            Some(&word) => word,
            None => create_random_tiles(symbols.rules, &mut generator),
        })
    }
}
