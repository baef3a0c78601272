//! Not part of the lab. These names keep older programs working.

#[cfg(feature = "flags")]
pub use farnarkle_flags::{BoardOptions, ExplainOption, run_program};
