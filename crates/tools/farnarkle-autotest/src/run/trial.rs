//! What came of running a test.

use serde::{Deserialize, Serialize};

use crate::failure::Failure;

/// Nothing in it depends on the test's weight or on where the submission is, so it can be cached.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(crate) failure: Option<Failure>,
    /// How many cases it had time for, if not all of them.
    pub(crate) cases_tried: Option<usize>,
    /// Whether a player that passed looked at turns that had not been played.
    pub(crate) reads_ahead: bool,
    /// The student's files of C that its program was built from.
    pub(crate) files: Vec<String>,
    /// The number of the case that failed, in a test that tries many.
    #[serde(skip)]
    pub(crate) focus: Option<usize>,
    /// The start of a failed run's stdout, by which another run is known to have gone the same way.
    #[serde(skip)]
    pub(crate) printed: Vec<u8>,
}

impl Trial {
    pub(crate) fn of(failure: Option<Failure>) -> Trial {
        Trial { failure, ..Trial::default() }
    }

    pub(crate) fn failed_at(case: usize, failure: Failure) -> Trial {
        Trial { focus: Some(case), ..Trial::of(Some(failure)) }
    }
}
