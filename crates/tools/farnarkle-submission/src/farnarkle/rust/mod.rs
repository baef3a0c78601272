//! Farnarkle's submissions that began as the Rust starter.

mod build;
mod rustc;
mod survey;

pub(crate) use build::Compiler;
pub(crate) use rustc::version;
pub(crate) use survey::survey;
