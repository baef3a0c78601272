//! Submissions that began as the Rust starter.

mod build;
mod rustc;
#[path = "../../../farnarkle-lab/src/farnarkle/rust_sources.rs"]
mod sources;

pub(crate) use build::{Build, Compiler};
pub(crate) use rustc::version;
pub(crate) use sources::{CORE, Sources, crate_of, file_of, reference};
