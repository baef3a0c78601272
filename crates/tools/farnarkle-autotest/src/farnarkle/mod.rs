//! The tests that are Farnarkle's alone: every pair of sequences, and the player's puzzles and games.
//! Its export to the course's own tool is here too.

pub(crate) mod boards;
pub(crate) mod export;
pub(crate) mod mistakes;
pub(crate) mod pairs;
pub(crate) mod patterns;
pub(crate) mod player;

use std::io;

use farnarkle_lab::Variant;
use farnarkle_lab::farnarkle::{BuiltInCheck, board_of};

/// Whether a check has too many cases for a sanitized build to try them all.
pub(crate) fn is_heavy(check: BuiltInCheck, variant: &Variant) -> io::Result<bool> {
    let rules = board_of(variant)?;
    Ok(match check {
        BuiltInCheck::Pairs => pairs::is_heavy(rules),
        BuiltInCheck::LastGuess | BuiltInCheck::Games => player::is_heavy(rules),
    })
}
