//! Why a test failed: what was seen, with the best evidence first.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::diagnosis::Diagnosis;

/// Each text is whole lines, and may be empty. They are shown in this order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// A few words, for the test's own line.
    pub(crate) reason: String,
    /// A cause that a tool or an experiment has shown.
    pub(crate) lead: String,
    /// The compiler's warnings that could explain it.
    pub(crate) warnings: String,
    /// What went in, and what came out.
    pub(crate) run: String,
    /// What should have come out.
    pub(crate) model: String,
    /// What all of its wrong answers have in common.
    pub(crate) pattern: String,
    /// How that differs from what is right.
    pub(crate) details: String,
    /// What else was seen, such as warnings that working code often has.
    pub(crate) asides: String,
    /// What to look at. It is about the test or the kind of failure, and so is no claim about the cause.
    pub(crate) hint: String,
    /// Whether the lab wrote the hint for this very test, so that it is worth reading beside a cause.
    pub(crate) has_own_hint: bool,
    /// Failures with the same one have the same cause, or the very same symptom. It is empty if unknown.
    pub(crate) identity: String,
    /// Whether the output differs only in spacing, letter case or punctuation, and all else is right.
    pub(crate) is_near_miss: bool,
    pub(crate) fault: Fault,
    #[serde(skip)]
    pub(crate) diagnosis: Option<Diagnosis>,
    /// Output that should not be there as it is, and the place in it where the trouble starts.
    #[serde(skip)]
    pub(crate) stray_text: Option<(String, usize)>,
    /// Whether the output is right as far as it goes.
    #[serde(skip)]
    pub(crate) stops_early: bool,
    /// The start of the run's stdout.
    #[serde(skip)]
    pub(crate) printed: Vec<u8>,
}

/// The kind of a failure, which decides the advice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fault {
    /// It ran, and its result is wrong.
    #[default]
    Answer,
    /// The same, and the result came from a variable that has no value.
    NoValue,
    /// It is a student's own tests, and they pass or fail where they should not.
    OwnTests,
    /// Only its stderr is wrong.
    Stderr,
    /// Only its exit status is wrong, and should be this.
    Status(u8),
    /// It exited in the middle of its work.
    Quit,
    Crash,
    /// It went on computing.
    Endless,
    /// It went on printing.
    Flood,
    /// It went on waiting.
    Waiting,
    /// It used too much of something else.
    Greedy,
    /// There was no program to run.
    Build,
}

/// How a test failed, with nothing in it that the program could choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symptom {
    WrongOutput,
    NearMiss,
    WrongStatus,
    Crash,
    OutOfTime,
    TooMuchOutput,
    OverALimit,
    NotBuilt,
}

impl fmt::Display for Symptom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Symptom::WrongOutput => "incorrect output",
            Symptom::NearMiss => "incorrect spacing, letter case or punctuation",
            Symptom::WrongStatus => "incorrect exit status",
            Symptom::Crash => "crashed",
            Symptom::OutOfTime => "ran out of time",
            Symptom::TooMuchOutput => "printed too much",
            Symptom::OverALimit => "used too much memory, disk or processes",
            Symptom::NotBuilt => "did not build",
        })
    }
}

impl Failure {
    pub(crate) fn symptom(&self) -> Symptom {
        match self.fault {
            Fault::Answer | Fault::Stderr if self.is_near_miss => Symptom::NearMiss,
            Fault::Answer | Fault::NoValue | Fault::OwnTests | Fault::Stderr => {
                Symptom::WrongOutput
            }
            Fault::Status(_) | Fault::Quit => Symptom::WrongStatus,
            Fault::Crash => Symptom::Crash,
            Fault::Endless | Fault::Waiting => Symptom::OutOfTime,
            Fault::Flood => Symptom::TooMuchOutput,
            Fault::Greedy => Symptom::OverALimit,
            Fault::Build => Symptom::NotBuilt,
        }
    }

    pub(crate) fn new(reason: impl ToString, details: String) -> Failure {
        Failure { reason: reason.to_string(), details, ..Failure::default() }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Failure {
        Failure { hint: hint.into(), ..self }
    }

    /// The same failure, now that its cause has been shown.
    pub(crate) fn caused_by(mut self, cause: impl Into<String>) -> Failure {
        let lead = cause.into() + "\n";
        self.drop_general_hint();
        Failure { identity: lead.clone(), lead, ..self }
    }

    /// Beside better evidence, general advice would only be a guess.
    pub(crate) fn drop_general_hint(&mut self) {
        if !self.has_own_hint {
            self.hint.clear();
        }
    }

    pub(crate) fn is_explained(&self) -> bool {
        !self.lead.is_empty() && !self.identity.is_empty()
    }

    /// Lower for better evidence.
    pub(crate) fn rank(&self) -> u8 {
        match self.fault {
            Fault::Build => 0,
            Fault::Crash if !self.lead.is_empty() => 1,
            _ if !self.lead.is_empty() => 2,
            _ => 3,
        }
    }

    /// What it shows that might explain another test's failure too.
    pub(crate) fn finding(&self) -> Option<&String> {
        [&self.lead, &self.pattern].into_iter().find(|text| !text.is_empty())
    }

    /// What was seen of the run, for someone who needs no advice.
    pub(crate) fn account(&self) -> String {
        format!("{}{}", self.lead, self.seen())
    }

    fn seen(&self) -> String {
        format!("{}{}{}{}", self.run, self.model, self.pattern, self.details)
    }

    /// All that there is to say, but for any explanation that `is_new` refuses.
    pub(crate) fn text(&self, mut is_new: impl FnMut(&str) -> bool) -> String {
        let hint = if self.hint.is_empty() { String::new() } else { format!("{}\n", self.hint) };
        let mut once = |text: &str| if is_new(text) { text.to_owned() } else { String::new() };
        let (warnings, asides, hint) = (once(&self.warnings), once(&self.asides), once(&hint));
        format!("{}{warnings}{}{asides}{hint}", self.lead, self.seen())
    }
}
