//! Submissions in C.

mod compiler;
mod diagnose;
#[path = "../../../farnarkle-lab/src/farnarkle/habits.rs"]
mod file;
#[path = "../../../farnarkle-cc/src/outline.rs"]
mod outline;
#[path = "../../../farnarkle-cc/src/preprocessed.rs"]
mod preprocessed;
#[path = "../../../farnarkle-lab/src/c_sources.rs"]
mod sources;
mod stage;
mod support;
#[path = "../../../farnarkle-cc/src/toolchain.rs"]
mod toolchain;
#[path = "../../../farnarkle-cc/src/unit.rs"]
mod unit;

pub(crate) use compiler::Compiler;
pub(crate) use file::File;
pub(crate) use sources::{HEADER, Sources, with_outer_header};
pub use support::standalone_driver;
pub(crate) use support::{REFERENCE, beside_their_own};
pub use toolchain::without_filler;
pub(crate) use toolchain::{Checks, version};
pub(crate) use unit::{Unit, Workbench};
