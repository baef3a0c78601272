//! A build that failed because of the student's code.

use std::io;

use serde::{Deserialize, Serialize};

/// The outer error is ours, such as a missing compiler, and the inner one is the student's.
pub(crate) type Built<T> = io::Result<Result<T, BuildFailure>>;

/// Why a student's code did not build.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BuildFailure {
    /// The cause, in a few words.
    pub cause: String,
    /// What to look at, for a beginner.
    pub advice: String,
    /// What the compiler said.
    pub log: String,
}

impl BuildFailure {
    pub(crate) fn new(
        cause: impl Into<String>,
        advice: impl Into<String>,
        log: &str,
    ) -> BuildFailure {
        BuildFailure { cause: cause.into(), advice: advice.into(), log: log.to_owned() }
    }

    pub(crate) fn compile_error(log: &str) -> BuildFailure {
        BuildFailure::new("does not compile", "Start with the compiler's first error.", log)
    }
}
