//! A programming lab as data, and a student's work on it.
//!
//! ```text
//! lab.toml                        its parts, their marks, and its compile lines
//! solution/                       every file of a correct lab
//! starter/                        what a student starts from
//! tests/PART/*.transcript         the tests of one part
//! tests/PART/hidden/*.transcript  the same, left out of the handout
//! tests/PART/LABEL.out/           the files that the test LABEL must write
//! faults/NAME/                    files that replace the solution's, to make one known wrong answer
//! ```
//!
//! [`Lab::open`] reads and checks such a folder, or one of the labs that are shipped in `labs`, and
//! [`Lab::with_scheme`] lays a tutor's marks over it. A
//! [`Submission`] is a student's folder, with the file for each [`Part`] found. Nothing here runs a test.

mod draft;
mod error;
pub mod farnarkle;
mod files;
mod given;
mod handout;
mod lab;
mod language;
mod leaks;
mod load;
mod names;
mod open;
mod part;
mod scheme;
mod shared;
mod test;
mod values;
mod variant;
mod work;

pub use draft::Draft;
pub use error::LabError;
pub use files::passed_over;
pub use handout::HANDOUT;
pub use lab::{CompileLine, KnownFault, Lab, Scheme, StructureRules};
pub use language::Language;
pub use part::{Harness, Part, STRUCTURE};
pub use test::{Hint, Judged, Test, TestKind};
pub use variant::Variant;
pub use work::c_sources::CSources;
pub use work::changed_headers::ChangedHeader;
pub use work::home::Edition;
pub use work::submission::{Sources, Submission};
