//! Everything that decides a tournament's results, and the rounds that follow from it.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use farnarkle_cc::Settings;
use farnarkle_core::{MAX_TURNS, Rules, Tiles};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_runner::{Limits, TimeLimits};
use rand_distr::{Distribution, StandardNormal};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const MOST_ROUNDS: usize = 100_000;

/// A tournament's settings. This is stored in the journal, so a new field needs a default.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    /// What draws the boards and the secrets.
    pub seed: u64,
    /// How many rounds, or `None` for one with each secret of the board.
    pub rounds: Option<usize>,
    /// Where they are played.
    pub boards: Boards,
    /// The built-in strategies that join in.
    pub with: Vec<String>,
    /// The C compiler.
    pub cc: String,
    /// What entrants may read besides their own files.
    pub readable: Vec<PathBuf>,
    /// The limits on each game.
    #[serde(with = "StoredLimits")]
    pub limits: Limits,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Limits")]
struct StoredLimits {
    #[serde(
        rename = "cpu_seconds",
        serialize_with = "to_seconds",
        deserialize_with = "from_seconds"
    )]
    cpu: Duration,
    #[serde(
        rename = "wall_seconds",
        serialize_with = "to_seconds",
        deserialize_with = "from_seconds"
    )]
    wall: Duration,
    memory_mb: u32,
    output_mb: u32,
    file_mb: u32,
}

fn to_seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    time.as_secs().serialize(serializer)
}

fn from_seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Duration, D::Error> {
    u32::deserialize(deserializer).map(|seconds| Duration::from_secs(seconds.into()))
}

/// Which board each round is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Boards {
    /// Always the same.
    Fixed {
        /// How many tiles.
        tiles: usize,
        /// The largest tile.
        max_tile: usize,
    },
    /// A fresh one each round, drawn as the course draws them.
    Random,
}

/// One game, which every entrant plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    /// The board.
    pub rules: Rules,
    /// The hidden tiles.
    pub secret: Tiles,
}

impl Round {
    /// The course's limit: the number of tiles times the largest tile. It is never more than the
    /// lab's arrays hold.
    pub fn max_turns(self) -> usize {
        MAX_TURNS.min(self.rules.n_tiles() * usize::from(self.rules.max_tile()))
    }

    /// What a lost game counts as: one turn worse than the slowest win.
    pub fn penalty(self) -> usize {
        self.max_turns() + 1
    }
}

impl Plan {
    /// The board, if every round has the same one.
    pub fn board(&self) -> io::Result<Option<Rules>> {
        match self.boards {
            Boards::Fixed { tiles, max_tile } => {
                Rules::new(tiles, max_tile).map(Some).map_err(io::Error::other)
            }
            Boards::Random => Ok(None),
        }
    }

    /// The rounds. The same plan always gives the same ones.
    pub fn rounds(&self) -> io::Result<Vec<Round>> {
        let (board, mut generator) = (self.board()?, generator(Some(self.seed)));
        let draw = |_| {
            let mut normal = |mean: f64, deviation: f64, least, most| {
                let z: f64 = StandardNormal.sample(&mut generator);
                (mean + deviation * z).round().clamp(least, most) as usize
            };
            let rules = match board {
                Some(rules) => rules,
                None => Rules::new(normal(4.0, 1.0, 2.0, 8.0), normal(8.0, 2.0, 4.0, 16.0))
                    .map_err(io::Error::other)?,
            };
            Ok(Round { rules, secret: create_random_tiles(rules, &mut generator) })
        };
        match (self.rounds, board) {
            (Some(rounds @ 1..=MOST_ROUNDS), _) => (0..rounds).map(draw).collect(),
            (None, Some(rules)) if rules.n_secrets() <= MOST_ROUNDS as u128 => {
                Ok(rules.secrets().map(|secret| Round { rules, secret }).collect())
            }
            _ => Err(io::Error::other(format!("a tournament has from 1 to {MOST_ROUNDS} rounds"))),
        }
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings {
            libraries: Vec::new(),
            cc: self.cc.clone(),
            limits: self.limits,
            chosen_times: TimeLimits::default(),
            readable: self.readable.clone(),
        }
    }
}
