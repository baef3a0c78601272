//! What the user has chosen about building and running.

use std::path::PathBuf;

use farnarkle_runner::{Limits, TimeLimits};

/// How students' code is built and run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The C compiler, with any flags of its own.
    pub cc: String,
    /// The limits on each run.
    pub limits: Limits,
    /// Those of them that the user chose, and that no lab can change.
    pub chosen_times: TimeLimits,
    /// Places that compilers and programs may read, besides the system's own.
    pub readable: Vec<PathBuf>,
}
