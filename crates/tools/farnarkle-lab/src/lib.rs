//! A programming lab as data, and a student's work on it.
//!
//! ```text
//! lab.toml                        its parts, their marks, and its compile lines
//! solution/                       every file of a correct lab
//! starter/                        what a student starts from
//! tests/PART/*.transcript         the tests of one part
//! tests/PART/hidden/*.transcript  the same, left out of the handout
//! faults/NAME/                    files that replace the solution's, to make one known wrong answer
//! ```
//!
//! [`Lab::open`] reads and checks such a folder, or one of the labs that are shipped in `labs`. A
//! [`Submission`] is a student's folder, with the file for each [`Part`] found. Nothing here runs a test.

mod draft;
mod error;
pub mod farnarkle;
mod files;
mod handout;
mod lab;
mod leaks;
mod load;
mod names;
mod open;
mod part;
mod starter;
mod stubs;
mod variant;
mod work;

pub use draft::draft_lab;
pub use error::LabError;
pub use handout::HANDOUT;
pub use lab::{CompileLine, KnownFault, Lab, StructureRules};
pub use part::{Harness, Hint, Judged, Part, Test, TestKind};
pub use variant::Variant;
pub use work::c_sources::CSources;
pub use work::changed_headers::ChangedHeader;
pub use work::fit::Habits;
pub use work::submission::{Language, Sources, Submission};

/// The name of the part of a mark that is for how a program is split into files.
pub const STRUCTURE: &str = "structure";
