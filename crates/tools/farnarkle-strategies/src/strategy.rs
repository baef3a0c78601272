//! The list of strategies, and the checks that they all share.

use std::fmt;
use std::str::FromStr;

use farnarkle_core::{Rules, Tiles, TilesError, Turn};
use farnarkle_space::Candidates;

use crate::evaluate::MOST_GAMES;
use crate::position::Position;
use crate::{best, entropy, knuth, most_parts, naive};

/// A way of choosing guesses. Its move depends only on the rules and the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Strategy {
    /// The lab's sample: the first sequence that fits the history.
    Naive,
    /// The guess whose worst score leaves the fewest secrets.
    Knuth,
    /// The guess with the most possible scores.
    MostParts,
    /// The guess whose score tells the most, on average.
    Entropy,
    /// Optimal play where it is known, and the best that we can do elsewhere.
    #[default]
    Best,
}

/// Why a player made no guess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PlayerError {
    /// The scores contradict each other. [`conflicting_turns`](crate::conflicting_turns) says
    /// which.
    #[error("no secret fits these scores")]
    NoSecretFits,
    /// The guess of this turn, counting from 1, does not belong on the board.
    #[error("turn {0}: {1}")]
    BadGuess(usize, TilesError),
    /// The strategy would take too long on this board.
    #[error("{1} is too big a board for the {0} strategy, which plays {limit}", limit = .0.limit())]
    BoardTooBig(Strategy, Rules),
    /// No strategy has this name.
    #[error("no strategy is called {0:?}; choose from {names}", names = Strategy::names())]
    UnknownStrategy(String),
    /// An evaluation was asked for no games, or for too many.
    #[error("an evaluation plays from 1 to {MOST_GAMES} games")]
    TooManyGames,
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Strategy] =
        &[Strategy::Naive, Strategy::Knuth, Strategy::MostParts, Strategy::Entropy, Strategy::Best];

    /// Chooses the next guess.
    pub fn guess(self, rules: Rules, history: &[Turn]) -> Result<Tiles, PlayerError> {
        self.check(rules)?;
        check_history(rules, history)?;
        self.choose(Position { rules, history, secrets: None })
    }

    /// Refuses a board on which this strategy would take too long.
    pub fn check(self, rules: Rules) -> Result<(), PlayerError> {
        let plays = match self {
            // A move may look at every secret.
            Strategy::Naive => rules.n_secrets() <= 100_000_000,
            Strategy::Best => Candidates::supports(rules),
            // A move may score every guess against every secret.
            _ => rules.n_secrets() <= 600_000 && Candidates::supports(rules),
        };
        if plays { Ok(()) } else { Err(PlayerError::BoardTooBig(self, rules)) }
    }

    pub(crate) fn choose(self, position: Position) -> Result<Tiles, PlayerError> {
        let guess = match self {
            Strategy::Naive => naive::guess(position),
            Strategy::Knuth => knuth::guess(position),
            Strategy::MostParts => most_parts::guess(position),
            Strategy::Entropy => entropy::guess(position),
            Strategy::Best => best::guess(position),
        };
        guess.ok_or(PlayerError::NoSecretFits)
    }

    fn limit(self) -> &'static str {
        match self {
            Strategy::Naive => "up to 100 million secrets, such as 8x10",
            Strategy::Best => "up to 8x16, 5x32 or 16x4",
            _ => "up to 600,000 secrets, such as 6x9",
        }
    }

    fn name(self) -> &'static str {
        match self {
            Strategy::Naive => "naive",
            Strategy::Knuth => "knuth",
            Strategy::MostParts => "most-parts",
            Strategy::Entropy => "entropy",
            Strategy::Best => "best",
        }
    }

    fn names() -> String {
        let names: Vec<&str> = Strategy::ALL.iter().map(|strategy| strategy.name()).collect();
        names.join(", ")
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = PlayerError;

    fn from_str(name: &str) -> Result<Strategy, PlayerError> {
        let found = Strategy::ALL.iter().find(|strategy| strategy.name() == name);
        found.copied().ok_or_else(|| PlayerError::UnknownStrategy(name.to_owned()))
    }
}

pub(crate) fn check_history(rules: Rules, history: &[Turn]) -> Result<(), PlayerError> {
    for (number, turn) in (1..).zip(history) {
        rules.tiles(&turn.guess).map_err(|error| PlayerError::BadGuess(number, error))?;
    }
    Ok(())
}
