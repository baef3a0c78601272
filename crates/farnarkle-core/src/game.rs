//! The shape of a game: guess, hear the score, and go again until the guess is right.

use std::fmt;

use crate::{MAX_TURNS, Tiles};

/// What the Arkle Master says about a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score {
    /// Tiles that are right, and in the right position.
    pub farnarkles: usize,
    /// Tiles that are right, but in the wrong position.
    pub arkles: usize,
}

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

/// Plays one game, and returns how many turns it took.
///
/// Both sides are functions, so either can be a person or a program. `player` is given the turn
/// number, from 1, and the turns so far; `master` scores the guess. Either can end the game early
/// by returning an error. Like the lab's arrays, the history holds only the first [`MAX_TURNS`]
/// turns, so a game of any length fits in the same memory.
///
/// ```
/// # use farnarkle_core::{play, Score, Tiles};
/// // One tile, and it is a 3. The player tries 1, then 2, and so on.
/// let turns = play(
///     |turn, _history| Tiles::new(&[turn as u8]),
///     |guess| Ok(Score { farnarkles: usize::from(guess[0] == 3), arkles: 0 }),
/// );
/// assert_eq!(turns, Ok(3));
/// ```
pub fn play<E>(
    mut player: impl FnMut(usize, &[Turn]) -> Result<Tiles, E>,
    mut master: impl FnMut(&Tiles) -> Result<Score, E>,
) -> Result<usize, E> {
    let mut history = Vec::new();
    let mut number = 1;
    loop {
        let guess = player(number, &history)?;
        let turn = Turn { guess, score: master(&guess)? };
        if turn.wins() {
            return Ok(number);
        }
        if history.len() < MAX_TURNS {
            history.push(turn);
        }
        number += 1;
    }
}
