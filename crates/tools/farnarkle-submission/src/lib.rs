//! A student's folder: what is in it, how to build one exercise of it, and how to talk to the
//! player that results. Autotest and the tournament both need this, and must not need each other.

mod blame;
mod builder;
mod c;
mod class;
mod compat;
mod digest;
mod exercise;
mod files;
mod lab_pair;
mod names;
mod player;
mod rust;
mod starter;
mod structure;
mod submission;
mod surroundings;
mod symbols;

pub use builder::{BuildFailure, Builder, Experiment, Program, Settings};
pub use c::{standalone_driver, without_filler};
pub use class::{Student, holds_only_reports};
#[doc(hidden)]
pub use compat::*;
pub use digest::digest;
pub use exercise::Exercise;
pub use files::cause_of;
pub use lab_pair::{LabPair, lab_pair};
pub use names::is_draft;
pub use player::{Foul, Game, Move, PlayerProcess, parse_move};
pub use starter::{c_starter, rust_starter};
pub use structure::{Definition, Finding, JointProgram, LinkedFile, Links, Severity, Survey};
pub use submission::{Language, Submission};
pub use symbols::Kind;

use builder::Neighbours;
use submission::Absence;

/// The environment variable that holds the secret for a student's `play_farnarkle`.
pub const SECRET_VARIABLE: &str = "FARNARKLE_SECRET";
