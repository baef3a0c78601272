//! Building a student's work: one part at a time, or all their files together to survey its structure.
//! Autotest and the tournament both need this, and must not need each other.

mod builder;
mod c;
mod failure;
mod farnarkle;
mod program;
mod recipe;
mod survey;

pub use builder::{Build, Builder, Experiment};
pub use c::{Inspection, MissingCheck};
pub use failure::BuildFailure;
pub use farnarkle::{Foul, Game, Move, PlayerProcess, parse_move, standalone_driver};
pub use program::{Leaks, Program};
pub use survey::{JointProgram, Survey};
