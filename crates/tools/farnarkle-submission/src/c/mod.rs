//! Submissions in C.

mod compiler;
mod diagnose;
mod file;
mod outline;
mod sources;
mod stage;
mod support;
mod toolchain;

pub(crate) use compiler::Compiler;
pub(crate) use sources::{Sources, with_outer_header};
pub(crate) use support::REFERENCE;
pub use support::standalone_driver;
pub(crate) use toolchain::Checks;
pub use toolchain::without_filler;
