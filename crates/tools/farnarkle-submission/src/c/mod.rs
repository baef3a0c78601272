//! Submissions in C.

mod compiler;
mod diagnose;
mod file;
mod outline;
mod preprocessed;
mod sources;
mod stage;
mod support;
mod toolchain;
mod unit;

pub(crate) use compiler::Compiler;
pub(crate) use file::File;
pub(crate) use sources::{HEADER, Sources, with_outer_header};
pub use support::standalone_driver;
pub(crate) use support::{REFERENCE, beside_their_own};
pub use toolchain::without_filler;
pub(crate) use toolchain::{Checks, version};
pub(crate) use unit::{Unit, Workbench};
