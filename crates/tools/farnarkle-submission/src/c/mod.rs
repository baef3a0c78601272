//! Submissions in C.

mod compiler;
mod diagnose;
mod outline;
mod sources;
mod stage;

pub(crate) use compiler::Compiler;
pub(crate) use sources::Sources;
pub use stage::standalone_driver;
