//! The tests that are Farnarkle's alone: every pair of sequences, and the player's puzzles and games.
//! Its export to the course's own tool is here too.

pub(crate) mod boards;
pub(crate) mod export;
pub(crate) mod mistakes;
pub(crate) mod pairs;
pub(crate) mod patterns;
pub(crate) mod player;
