//! The counterpart of `farnarkle_player.c`: choosing the next guess.
//!
//! A player sees the rules and the turns so far. It never sees the hidden sequence, and it never
//! reads or prints. Each [`Strategy`] has a module of its own, and `naive.rs` is the one to read
//! first.

mod best;
mod conflict;
mod entropy;
mod evaluate;
mod knuth;
mod most_parts;
mod naive;
mod position;
mod strategy;

pub use best::is_best_optimal;
pub use conflict::conflicting_turns;
pub use evaluate::{Evaluation, Secrets, evaluate};
pub use strategy::{PlayerError, Strategy};

use farnarkle_core::{Rules, Tiles, Turn};

/// Chooses the next guess with the default strategy, [`Strategy::Best`].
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
