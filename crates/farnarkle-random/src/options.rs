//! The two flags that let a test, or a curious player, decide the hidden sequence. The clap
//! crate reads them from the command line, and prints each field's comment for `--help`.

use farnarkle_core::{Rules, Tiles, TilesError};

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
    /// The tiles after `--hidden`, if it was given.
    pub fn given(&self, rules: Rules) -> Result<Option<Tiles>, TilesError> {
        match &self.hidden {
            Some(text) => Ok(Some(rules.parse(text)?)),
            None => Ok(None),
        }
    }

    /// The number after `--seed`, if it was given.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }
}
