//! Submissions that began as the Rust starter.

mod build;
mod rustc;
mod sources;

pub(crate) use build::Compiler;
pub(crate) use sources::{Sources, reference};
