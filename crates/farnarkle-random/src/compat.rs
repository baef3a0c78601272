//! Not part of the lab. This keeps older programs working.

use farnarkle_core::{Rules, Tiles, TilesError};

use crate::{SecretOptions, create_random_tiles, generator};

impl SecretOptions {
    /// The sequence that the flags ask for, or a fresh one if neither was given.
    #[doc(hidden)]
    pub fn hidden(&self, rules: Rules) -> Result<Tiles, TilesError> {
        let draw = || create_random_tiles(rules, &mut generator(self.seed()));
        Ok(self.given(rules)?.unwrap_or_else(draw))
    }
}
