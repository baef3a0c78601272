//! What came of running a test.

use farnarkle_cc::Warning;
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::failure::cause::Quote;
use crate::failure::diagnosis::Diagnosis;

/// Nothing in it depends on the test's weight or on where the submission is, so it can be cached.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trial {
    pub(crate) failure: Option<Failure>,
    /// How many cases it had time for, if not all of them.
    pub(crate) cases_tried: Option<usize>,
    pub(crate) caveats: Vec<Caveat>,
    /// The student's files of C that its program was built from.
    pub(crate) files: Vec<String>,
    /// The number of the case that failed, in a test that tries many.
    #[serde(skip)]
    pub(crate) focus: Option<usize>,
    /// The start of a failed run's stdout, by which another run is known to have gone the same way.
    #[serde(skip)]
    pub(crate) printed: Vec<u8>,
}

/// Something that is wrong with work that passed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Caveat {
    /// A player looked at turns that had not been played.
    ReadsAhead,
    /// With the student's lines that it names.
    Leak(Box<Diagnosis>, Vec<Quote>),
    Compiler(Vec<Warning>),
}

/// Which cases to try, of a test that has many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cases {
    All,
    /// A few of every kind.
    Sample,
    Only(usize),
}

impl Trial {
    /// The cases that show its failure again.
    pub(crate) fn cases_to_repeat(&self) -> Cases {
        self.focus.map_or(Cases::All, Cases::Only)
    }

    pub(crate) fn of(failure: Option<Failure>) -> Trial {
        Trial { failure, ..Trial::default() }
    }

    pub(crate) fn failed_at(case: usize, failure: Failure) -> Trial {
        Trial { focus: Some(case), ..Trial::of(Some(failure)) }
    }
}
