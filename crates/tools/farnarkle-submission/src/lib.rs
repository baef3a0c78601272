//! Building a student's work: one part at a time, or all their files together to survey its structure.
//! Autotest and the tournament both need this, and must not need each other.

mod builder;
mod c;
mod farnarkle;
mod program;
mod survey;

pub use builder::{Build, BuildFailure, Builder, Evidence, Experiment};
pub use farnarkle::{
    Foul, Game, Move, PlayerProcess, SECRET_VARIABLE, board_of, parse_move, standalone_driver,
};
pub use program::Program;
pub use survey::{JointProgram, Survey};
