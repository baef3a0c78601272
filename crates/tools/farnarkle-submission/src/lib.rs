//! A student's folder: what is in it, how to build one exercise of it, and how to talk to the
//! player that results. Autotest and the tournament both need this, and must not need each other.

#[path = "../../farnarkle-cc/src/blame.rs"]
mod blame;
mod builder;
mod c;
#[path = "../../farnarkle-class/src/student.rs"]
mod class;
mod compat;
#[path = "../../farnarkle-cc/src/digest.rs"]
mod digest;
#[path = "../../farnarkle-lab/src/farnarkle/exercise.rs"]
mod exercise;
#[path = "../../farnarkle-cc/src/folder.rs"]
mod files;
#[path = "../../farnarkle-class/src/lab_pair.rs"]
mod lab_pair;
#[path = "../../farnarkle-cc/src/names.rs"]
mod names;
mod player;
mod rust;
#[path = "../../farnarkle-lab/src/farnarkle/rust_starter.rs"]
mod starter;
mod structure;
#[path = "../../farnarkle-lab/src/submission.rs"]
mod submission;
#[path = "../../farnarkle-cc/src/surroundings.rs"]
mod surroundings;
#[path = "../../farnarkle-cc/src/symbols.rs"]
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
