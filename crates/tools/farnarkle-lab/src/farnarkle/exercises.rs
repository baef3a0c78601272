//! The names of Farnarkle's five parts, and of the checks that are written in Rust for them.

use serde::Deserialize;

/// The part with `read_tiles` and `print_tiles`.
pub const IO: &str = "farnarkle_io";
/// The part that counts farnarkles.
pub const FARNARKLES: &str = "count_farnarkles";
/// The part that counts arkles.
pub const ARKLES: &str = "count_arkles";
/// The part with the game's `main`.
pub const GAME: &str = "play_farnarkle";
/// The part that chooses guesses.
pub const PLAYER: &str = "farnarkle_player";

pub(super) const COUNTS: [&str; 2] = [FARNARKLES, ARKLES];

/// A test of far more cases than transcripts could hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BuiltInCheck {
    /// A count, on every pair of sequences.
    Pairs,
    /// A player, on histories that only one secret fits.
    LastGuess,
    /// A player, on whole games.
    Games,
}

impl BuiltInCheck {
    pub(crate) fn suits(self, part: &str) -> bool {
        match self {
            BuiltInCheck::Pairs => COUNTS.contains(&part),
            BuiltInCheck::LastGuess | BuiltInCheck::Games => part == PLAYER,
        }
    }
}
