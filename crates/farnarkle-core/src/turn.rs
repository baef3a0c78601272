//! One turn of a game: a guess, and its score.

use std::fmt;

use crate::Tiles;

/// What the Arkle Master says about a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    /// Tiles that are right, and in the right position.
    pub farnarkles: usize,
    /// Tiles that are right, but in the wrong position.
    pub arkles: usize,
}

// How a score is printed.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} farnarkles {} arkles", self.farnarkles, self.arkles)
    }
}

/// A guess and its score: one row of C's `previous_guesses`, `farnarkles` and `arkles`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    /// What the player laid out.
    pub guess: Tiles,
    /// What the Arkle Master answered.
    pub score: Score,
}

impl Turn {
    /// Whether the guess was the hidden sequence.
    pub fn wins(&self) -> bool {
        self.score.farnarkles == self.guess.len()
    }
}
