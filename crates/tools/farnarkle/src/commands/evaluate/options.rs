//! The command line of `farnarkle evaluate`.

use std::path::PathBuf;

use farnarkle_strategies::{Secrets, Strategy};

use crate::options::{BuildOptions, RulesOptions, ThreadOption};

/// Measure your own player, or a built-in strategy
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle evaluate lab05 --out player.strategy\n  farnarkle evaluate --strategy knuth --tiles 5"
)]
pub(crate) struct Options {
    /// A student's folder, in C or in Rust. Without one, a built-in strategy is measured
    #[arg(conflicts_with = "strategy")]
    pub(super) dir: Option<PathBuf>,
    /// Write the strategy of the folder's player, for `farnarkle verify`
    #[arg(long, value_name = "FILE", requires = "dir", conflicts_with_all = ["games", "strategy"])]
    pub(super) out: Option<PathBuf>,
    /// naive, knuth, most-parts, entropy or best
    #[arg(long, value_name = "NAME", default_value_t)]
    pub(super) strategy: Strategy,
    #[command(flatten)]
    pub(super) board: RulesOptions,
    /// Play this many random secrets, and not every one
    #[arg(long, value_name = "N")]
    pub(super) games: Option<usize>,
    /// The seed that draws the secrets for --games
    #[arg(long, value_name = "S", default_value_t = 1, requires = "games")]
    pub(super) seed: u64,
    #[command(flatten)]
    pub(super) threads: ThreadOption,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) build: BuildOptions,
}

impl Options {
    pub(super) fn secrets(&self) -> Secrets {
        self.games.map_or(Secrets::All, |games| Secrets::Drawn { games, seed: self.seed })
    }
}
