//! The two flags that let a test, or a curious player, decide the hidden sequence.

use farnarkle_core::{Rules, Tiles, TilesError};

use crate::{create_random_tiles, generator};

/// `--hidden` and `--seed`.
#[derive(Debug, clap::Args)]
pub struct SecretOptions {
    /// Hide these tiles, such as "3 5 4 5"
    #[arg(long, value_name = "TILES", conflicts_with = "seed")]
    hidden: Option<String>,

    /// Draw the hidden tiles from this seed, so that the game can be repeated
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl SecretOptions {
    /// The sequence that the flags ask for, or a fresh one if neither was given.
    pub fn hidden(&self, rules: Rules) -> Result<Tiles, TilesError> {
        match &self.hidden {
            Some(text) => rules.parse(text),
            None => Ok(create_random_tiles(rules, &mut generator(self.seed))),
        }
    }
}
