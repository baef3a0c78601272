//! The list of strategies, and the checks that they all share.

use std::fmt;
use std::str::FromStr;

use farnarkle_core::{Rules, Tiles, TilesError, Turn};

use crate::naive;

/// A way of choosing guesses. Its move depends only on the rules and the history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// The lab's sample: the first sequence that fits the history.
    #[default]
    Naive,
}

/// Why a player made no guess.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayerError {
    /// The scores contradict each other. [`conflicting_turns`](crate::conflicting_turns) says which.
    #[error("no secret fits these scores")]
    NoSecretFits,
    /// A guess in the history does not belong on this board.
    #[error("turn {0}: {1}")]
    BadGuess(usize, TilesError),
    /// The strategy would take too long on this board.
    #[error("{1} is too big a board for the {0} strategy, which plays {limit}", limit = .0.limit())]
    BoardTooBig(Strategy, Rules),
    /// No strategy has this name.
    #[error("no strategy is called {0:?}; choose from {names}", names = Strategy::names())]
    UnknownStrategy(String),
}

impl Strategy {
    /// Every strategy.
    pub const ALL: &[Strategy] = &[Strategy::Naive];

    /// Chooses the next guess.
    pub fn guess(self, rules: Rules, history: &[Turn]) -> Result<Tiles, PlayerError> {
        self.check(rules)?;
        for (i, turn) in history.iter().enumerate() {
            rules.tiles(&turn.guess).map_err(|error| PlayerError::BadGuess(i + 1, error))?;
        }
        let guess = match self {
            Strategy::Naive => naive::guess(rules, history),
        };
        guess.ok_or(PlayerError::NoSecretFits)
    }

    /// Refuses a board on which this strategy would take too long.
    pub fn check(self, rules: Rules) -> Result<(), PlayerError> {
        if u128::from(rules.max_tile()).pow(rules.n_tiles() as u32) > naive::MOST_SECRETS {
            return Err(PlayerError::BoardTooBig(self, rules));
        }
        Ok(())
    }

    fn limit(self) -> String {
        format!("up to {} secrets", naive::MOST_SECRETS)
    }

    fn name(self) -> &'static str {
        match self {
            Strategy::Naive => "naive",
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
