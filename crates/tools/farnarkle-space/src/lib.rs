//! Scoring, counting and splitting thousands of secrets at once, for the players and the solver.
//!
//! A guess *partitions* a set of secrets: those that give the same score form one *part*. Every
//! strategy and the solver come down to asking how thousands of guesses partition a set, and this
//! crate answers for 32 guesses at a time.

mod bags;
mod board;
mod cache;
mod candidates;
mod code;
mod focus;
mod guesses;
mod halves;
mod kernels;
mod lanes;
mod parts;
mod rows;
mod splits;
mod symmetry;

pub use bags::{Bags, Index};
pub use board::lab_board;
pub use candidates::Candidates;
pub use code::{Code, n_codes, score_of};
pub use focus::Focus;
pub use guesses::{Guesses, Secrets};
pub use kernels::Sizes;
pub use lanes::LANES;
pub use parts::parts;
pub use rows::Rows;
pub use splits::{Splitter, Win};
pub use symmetry::{Symmetry, openings, symmetries};
