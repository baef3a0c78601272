//! The counterpart of `farnarkle_player.c`: choosing the next guess.
//!
//! A player sees the rules and the turns so far. It never sees the hidden sequence, and it never
//! reads or prints.

mod conflict;
mod naive;
mod strategy;

pub use conflict::conflicting_turns;
pub use strategy::{PlayerError, Strategy};

use farnarkle_core::{Rules, Tiles, Turn};

/// Chooses the next guess with the default [`Strategy`].
///
/// ```
/// # use farnarkle_core::{Rules, Score, Turn};
/// # use farnarkle_player::farnarkle_player;
/// let rules = Rules::new(2, 2)?;
/// let history = [Turn { guess: rules.parse("1 2")?, score: Score { farnarkles: 0, arkles: 2 } }];
/// assert_eq!(farnarkle_player(rules, &history)?.to_string(), "2 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn farnarkle_player(rules: Rules, history: &[Turn]) -> Result<Tiles, PlayerError> {
    Strategy::default().guess(rules, history)
}
