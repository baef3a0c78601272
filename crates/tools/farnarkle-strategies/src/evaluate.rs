//! How good a strategy is.
//!
//! A move depends only on the history, so games that have gone the same way so far can be played
//! together. Each position is worked out once, however many secrets pass through it.

use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_space::parts;
use rayon::prelude::*;

use crate::position::Position;
use crate::{PlayerError, Strategy};

/// The most games in one evaluation.
pub(crate) const MOST_GAMES: usize = 1_000_000;

/// Which games to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrets {
    /// Every secret of the board, once.
    All,
    /// Secrets drawn at random.
    Drawn {
        /// How many.
        games: usize,
        /// The seed that draws them.
        seed: u64,
    },
}

impl Secrets {
    /// The secrets themselves, unless there are too many.
    pub fn list(self, rules: Rules) -> Result<Vec<Tiles>, PlayerError> {
        match self {
            Secrets::All if rules.n_secrets() <= MOST_GAMES as u128 => {
                Ok(rules.secrets().collect())
            }
            Secrets::Drawn { games: games @ 1..=MOST_GAMES, seed } => {
                let mut generator = generator(Some(seed));
                Ok((0..games).map(|_| create_random_tiles(rules, &mut generator)).collect())
            }
            _ => Err(PlayerError::TooManyGames),
        }
    }
}

/// How long each game took.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    histogram: Vec<u64>,
}

impl Evaluation {
    /// How many games took 1 turn, 2 turns, and so on up to the worst.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }

    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The guesses of all the games, added up.
    pub fn total(&self) -> u64 {
        (1..).zip(&self.histogram).map(|(turns, games)| turns * games).sum()
    }

    /// The turns that a game took on average.
    pub fn mean(&self) -> f64 {
        self.total() as f64 / self.games() as f64
    }

    /// The turns of the longest game.
    pub fn worst(&self) -> usize {
        self.histogram.len()
    }

    fn merge(mut self, other: Evaluation) -> Evaluation {
        self.histogram.resize(self.worst().max(other.worst()), 0);
        self.histogram.iter_mut().zip(other.histogram).for_each(|(games, more)| *games += more);
        self
    }
}

/// Counts games from the turns that each took.
impl FromIterator<usize> for Evaluation {
    fn from_iter<T: IntoIterator<Item = usize>>(games: T) -> Evaluation {
        let one = |turns: usize| Evaluation {
            histogram: (1..=turns).map(|turn| u64::from(turn == turns)).collect(),
        };
        games.into_iter().map(one).fold(Evaluation::default(), Evaluation::merge)
    }
}

/// Plays `strategy` against the secrets, on every core. `progress` hears of games as they end.
pub fn evaluate(
    strategy: Strategy,
    rules: Rules,
    secrets: Secrets,
    progress: impl Fn(u64) + Sync,
) -> Result<Evaluation, PlayerError> {
    strategy.check(rules)?;
    let list = secrets.list(rules)?;
    let games = Games { strategy, rules, all: secrets == Secrets::All, progress: &progress };
    games.play_on(&[], &list)
}

struct Games<'a> {
    strategy: Strategy,
    rules: Rules,
    /// Whether the games at a position are exactly the secrets that fit it.
    all: bool,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl Games<'_> {
    fn play_on(&self, history: &[Turn], secrets: &[Tiles]) -> Result<Evaluation, PlayerError> {
        let guess = self.strategy.choose(Position {
            rules: self.rules,
            history,
            secrets: self.all.then_some(secrets),
        })?;
        let wins = secrets.iter().filter(|&&secret| secret == guess).count() as u64;
        (self.progress)(wins);
        let won = Evaluation { histogram: [vec![0; history.len()], vec![wins]].concat() };
        let play_part = |(score, part): (Score, Vec<Tiles>)| {
            self.play_on(&[history, &[Turn { guess, score }]].concat(), &part)
        };
        parts(secrets, &guess)
            .into_par_iter()
            .map(play_part)
            .try_reduce(Evaluation::default, |a, b| Ok(a.merge(b)))
            .map(|later| later.merge(won))
    }
}
