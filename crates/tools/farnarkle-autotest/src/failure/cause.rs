//! What has been shown to be behind a failure.

use farnarkle_cc::{File, Place};
use serde::{Deserialize, Serialize};

use super::diagnosis::Diagnosis;

/// What a tool, or another run, has shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// What a tool found, and the line that it names, if that is the student's.
    Diagnosed(Diagnosis, Option<Quote>),
    /// It was running this line when its time was up.
    StoppedAt(Quote),
    /// A variable was used before it had a value.
    NoValue,
    /// It passes once these lines lose their `static`.
    StaticLocals(Vec<Quote>),
    /// It passes with the student's own other files.
    NeedsOwnFiles,
    /// It went on for ever once its input had ended.
    IgnoresEndOfInput,
    /// The lab's driver said this.
    Driver(String),
    /// A student's own tests passed on correct code, and later failed on it.
    Unsteady,
    /// They passed on only one build of correct code.
    TiedToABuild,
    /// They caught only one build of a fault.
    CaughtOnce,
    /// A function that should only return a value printed something.
    Prints,
    ChangesItsArguments,
    /// A call is right when it is the only one.
    Remembers,
}

/// Something in the student's source that fits what was seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Clue {
    /// A call of `system`, after which a shell complained.
    RunsACommand(Quote),
    /// The one string that has the text at which the output goes wrong.
    StrayText(Quote),
    /// The functions that the lab gives, that the solution's file calls, and that this file never does.
    NeverCalls {
        file: String,
        names: Vec<String>,
    },
    CallsExit(Quote),
}

/// A line of the student's source.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Quote {
    pub(crate) place: Place,
    pub(crate) text: String,
}

impl Quote {
    pub(crate) fn of(file: &File, place: Place) -> Quote {
        Quote { text: file.line(place.line), place }
    }
}
