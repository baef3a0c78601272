//! What has been shown to be behind a failure.

use farnarkle_cc::{File, Place};
use farnarkle_lab::Submission;
use farnarkle_transcript::printable;
use serde::{Deserialize, Serialize};

use super::diagnosis::Diagnosis;

const LONGEST_QUOTE: usize = 200;

/// What a tool, or another run, has shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Cause {
    /// What a tool found.
    Diagnosed {
        diagnosis: Box<Diagnosis>,
        /// The student's lines that it names.
        quotes: Vec<Quote>,
        /// Whether that came of a variable with no value.
        is_unset: bool,
    },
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

    /// `None` if the student has no such line.
    pub(crate) fn find(submission: &Submission, place: &Place) -> Option<Quote> {
        let (_, text) = submission.files().into_iter().find(|&(file, _)| file == place.file)?;
        let line = text.split(|&byte| byte == b'\n').nth(place.line.checked_sub(1)?)?.trim_ascii();
        Some(Quote {
            place: place.clone(),
            text: printable(&line[..line.len().min(LONGEST_QUOTE)]),
        })
    }

    pub(crate) fn all_in(diagnosis: &Diagnosis, submission: &Submission) -> Vec<Quote> {
        diagnosis.places().filter_map(|place| Quote::find(submission, place)).collect()
    }
}
