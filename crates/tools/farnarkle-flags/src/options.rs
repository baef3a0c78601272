//! The flags that several programs share. clap turns each field's comment into its `--help` line.

use std::fmt::Display;
use std::io::{Write, stderr};

use farnarkle_core::{MAX_TILE, N_TILES, Rules, RulesError};

/// `--tiles` and `--max-tile`.
#[derive(Debug, clap::Args)]
pub struct BoardOptions {
    /// How many tiles a sequence has, from 1 to 16
    #[arg(long, value_name = "N", default_value_t = N_TILES, allow_negative_numbers = true)]
    tiles: usize,

    /// The largest number on a tile, from 1 to 32
    #[arg(long, value_name = "M", default_value_t = MAX_TILE.into(), allow_negative_numbers = true)]
    max_tile: usize,
}

impl BoardOptions {
    /// The board that the flags describe.
    pub fn rules(&self) -> Result<Rules, RulesError> {
        Rules::new(self.tiles, self.max_tile)
    }
}

/// `--explain`.
#[derive(Debug, clap::Args)]
pub struct ExplainOption {
    /// When tiles cannot be read, say why on stderr
    #[arg(long)]
    explain: bool,
}

impl ExplainOption {
    /// Prints `error` on stderr if the flag was given.
    pub fn explain(&self, error: &impl Display) {
        if self.explain {
            // If stderr is broken too, there is nowhere left to say so.
            let _ = writeln!(stderr(), "{error}");
        }
    }
}
