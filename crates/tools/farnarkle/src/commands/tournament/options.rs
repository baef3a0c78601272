//! The command line of `farnarkle tournament`, and the plan that it describes.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use farnarkle_core::{MAX_TILE, N_TILES};
use farnarkle_strategies::Strategy;
use farnarkle_tournament::{Boards, Journal, Plan};

use crate::options::{BuildOptions, ConfinementOption, ThreadOption, fresh_seed};
use crate::output::CsvOptions;

const DEFAULT_ROUNDS: usize = 100;

/// Play a class's players against the same secrets, and rank them
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle tournament submissions --with best,naive --html results.html\n  \
                        farnarkle tournament submissions --replay z1234567 --round 17"
)]
pub(crate) struct Options {
    /// A folder, zip or tar, in any layout that `mark` takes
    pub(super) class: PathBuf,
    /// How many secrets to play [default: 100]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,
    /// Play every secret of the board once
    #[arg(long, conflicts_with_all = ["rounds", "random_boards"])]
    all_secrets: bool,
    /// The seed that draws the rounds [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// How many tiles a sequence has [default: 4]
    #[arg(long, value_name = "N")]
    tiles: Option<usize>,
    /// The largest number on a tile [default: 8]
    #[arg(long, value_name = "M")]
    max_tile: Option<usize>,
    /// Draw a board for each round, as the course does
    #[arg(long, conflicts_with_all = ["tiles", "max_tile"])]
    random_boards: bool,
    /// Built-in strategies that join in unofficially, such as best,naive
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    with: Vec<Strategy>,
    /// Write a self-contained web page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    /// Write the standings for a spreadsheet
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Print the standings as JSON
    #[arg(long)]
    pub(super) json: bool,
    /// Publish pseudonyms, and write their key to a separate file
    #[arg(long)]
    pub(super) anonymous: bool,
    /// Where the key goes [default: CLASS.key.csv]
    #[arg(long, value_name = "FILE", requires = "anonymous")]
    pub(super) key: Option<PathBuf>,
    /// Where finished games are saved [default: CLASS.tournament]
    #[arg(long, value_name = "FILE")]
    pub(super) state: Option<PathBuf>,
    /// Go on with the saved tournament, under its own settings
    #[arg(long)]
    pub(super) resume: bool,
    /// Show one game of this entrant, with what it printed
    #[arg(
        long,
        value_name = "ENTRANT",
        requires = "round",
        conflicts_with = "resume",
        allow_hyphen_values = true
    )]
    pub(super) replay: Option<String>,
    /// Which game to show, from 1
    #[arg(long, value_name = "N", requires = "replay")]
    pub(super) round: Option<usize>,
    #[command(flatten)]
    pub(super) spreadsheet: CsvOptions,
    #[command(flatten)]
    pub(super) threads: ThreadOption,
    #[command(flatten)]
    pub(super) confinement: ConfinementOption,
    #[command(flatten)]
    build: BuildOptions,
}

impl Options {
    /// A resumed tournament follows its saved plan, and so does a replay that names no secrets.
    pub(super) fn plan(&self, state: &Path) -> anyhow::Result<Plan> {
        let settings = self.build.settings()?;
        let mut with: Vec<String> = Vec::new();
        for name in self.with.iter().map(Strategy::to_string) {
            with.extend((!with.contains(&name)).then_some(name));
        }
        let fixed = Boards::Fixed {
            tiles: self.tiles.unwrap_or(N_TILES),
            max_tile: self.max_tile.unwrap_or(MAX_TILE.into()),
        };
        let asked = Plan {
            seed: self.seed.unwrap_or_else(|| if self.all_secrets { 0 } else { fresh_seed() }),
            rounds: (!self.all_secrets)
                .then(|| self.rounds.unwrap_or(DEFAULT_ROUNDS.max(self.round.unwrap_or(0)))),
            boards: if self.random_boards { Boards::Random } else { fixed },
            with,
            cc: settings.cc,
            readable: settings.readable,
            limits: settings.limits,
        };
        if !self.resume && (self.replay.is_none() || self.seed.is_some() || self.all_secrets) {
            return Ok(asked);
        }

        let saved = Journal::read_plan(state)
            .with_context(|| format!("cannot use the saved tournament {state:?}"))?;
        for (what, is_given, is_same) in [
            ("seed", self.seed.is_some(), asked.seed == saved.seed),
            ("rounds", self.rounds.is_some() || self.all_secrets, asked.rounds == saved.rounds),
            (
                "board",
                self.tiles.or(self.max_tile).is_some() || self.random_boards,
                asked.boards == saved.boards,
            ),
            ("built-in strategies", !self.with.is_empty(), asked.with == saved.with),
            (
                "compiler or limits",
                !self.build.flags().is_empty(),
                (&asked.cc, &asked.readable, asked.limits)
                    == (&saved.cc, &saved.readable, saved.limits),
            ),
        ] {
            ensure!(
                !is_given || is_same,
                "the flags differ from the tournament saved in {state:?} on its {what}"
            );
        }
        Ok(saved)
    }
}
