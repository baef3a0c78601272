//! Small broken programs to mend, each about one idea in splitting a program into files.
//!
//! A [`Drill`] is data, in `drills/`. A [`Checker`] builds a copy of the student's version with the
//! drill's own commands, and says what is still wrong.

mod check;
mod drill;
mod lesson;
#[cfg(test)]
#[path = "../../../../tests/tools/common/tables.rs"]
mod tables;

pub use check::Checker;
pub use drill::{Drill, drills};
