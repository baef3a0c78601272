//! The counterpart of `farnarkle_player.c`: choosing the next guess.
//!
//! A player sees the rules and the turns so far. It never sees the hidden sequence, and it never
//! reads or prints. `naive.rs` is the lab's sample player, and the file to read first.
//! `splitting.rs` is the next step.

mod naive;
mod splitting;

pub use farnarkle_strategies::PlayerError;
pub use naive::naive_player;
pub use splitting::splitting_player;

use farnarkle_core::{Rules, Tiles, Turn};

/// Chooses the next guess. On the lab's board, no player needs fewer guesses on average.
///
/// Playing that well takes far more code than the whole lab, so it has a crate of its own among
/// the tools. You can call it without reading it, as you do `printf`.
///
/// ```
/// # use farnarkle_core::Rules;
/// # use farnarkle_player::farnarkle_player;
/// let first_guess = farnarkle_player(Rules::new(4, 8)?, &[])?;
/// assert_eq!(first_guess.to_string(), "1 2 3 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn farnarkle_player(rules: Rules, history: &[Turn]) -> Result<Tiles, PlayerError> {
    farnarkle_strategies::Strategy::Best.guess(rules, history)
}
