//! How a run differed from a right one.

use farnarkle_runner::{Ending, Limit};
use farnarkle_submission::BuildFailure;
use farnarkle_transcript::{Difference, Excerpt};
use serde::{Deserialize, Serialize};

use super::diagnosis::Diagnosis;
use crate::farnarkle::mistakes::Mistake;

/// How much of the right line, up to a slip, tells it from another slip.
const SLIP_CONTEXT: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Symptom {
    /// The student's folder could not be read, for this reason.
    Unreadable(String),
    NotBuilt(BuildFailure),
    /// It crashed, passed a limit, or exited in the middle of its work.
    Ended(Ending),
    /// dcc, a sanitizer or Rust itself stopped it.
    Stopped(Diagnosis),
    /// It never freed some memory, in a lab where that fails.
    Leaked(Diagnosis),
    Output(WrongOutput),
    /// Its stdout is right.
    Stderr {
        difference: Difference,
        is_near_miss: bool,
    },
    /// `is_output_right` is false if the output was not compared.
    Status {
        ending: Ending,
        expected: u8,
        is_output_right: bool,
    },
    /// Some lines are missing, in a test where each earns a share.
    Lines {
        n_lines: usize,
        n_missing: usize,
        missing: Excerpt,
    },
    /// A file that it must write is wrong.
    File {
        name: String,
        fault: FileFault,
    },
    /// It printed something that its test says `never` to.
    WentOn,
    /// Its output is right, and the lab's driver complained.
    Misbehaved,
    /// A student's own tests failed where they should pass: on the solution, or in a handout on their own code.
    OwnTestsFail {
        is_handout: bool,
        assertion: Option<Diagnosis>,
    },
    /// They passed on this fault.
    OwnTestsMiss {
        name: String,
        description: String,
    },
    Farnarkle(Mistake),
    /// All that a student learns of a hidden test. It must hold nothing that the program could choose.
    Withheld {
        kind: Kind,
        is_near_miss: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WrongOutput {
    pub(crate) difference: Difference,
    pub(crate) expected: Excerpt,
    pub(crate) likeness: Likeness,
    /// Whether it is a slip, and all else about the run is right.
    pub(crate) is_near_miss: bool,
    /// Whether it is right as far as it goes.
    pub(crate) stops_early: bool,
}

/// Of each pair, the right one comes first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum FileFault {
    Missing,
    Text(Difference),
    /// A byte is `None` past the end of its file.
    Bytes {
        sizes: [usize; 2],
        offset: usize,
        bytes: [Option<u8>; 2],
    },
    /// Only the sizes are known.
    TooBig([u64; 2]),
    /// The lab's solution makes or removes it, and its test does not look.
    Uncompared {
        is_a_file: bool,
    },
}

/// How close a wrong output is to the right one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Likeness {
    /// Only its spacing, letter case or punctuation differs.
    Slip,
    /// It is all there, with more besides.
    Extra,
    Misspelt,
    Unlike,
}

/// The kind of a failure, which decides what is tried next and what is advised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// It ran, and its result is wrong.
    Answer,
    /// Its result came from a variable that has no value.
    NoValue,
    /// It is a student's own tests, and they pass or fail where they should not.
    OwnTests,
    /// Only its stderr is wrong.
    Stderr,
    /// Only its exit status is wrong.
    Status,
    /// It exited in the middle of its work.
    Quit,
    Crash,
    /// It never freed some memory.
    Leak,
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

impl Symptom {
    pub(crate) fn kind(&self) -> Kind {
        match self {
            Symptom::Unreadable(_) | Symptom::NotBuilt(_) => Kind::Build,
            Symptom::Ended(Ending::Over(Limit::Cpu(_))) => Kind::Endless,
            Symptom::Ended(Ending::Over(Limit::Output(_))) => Kind::Flood,
            Symptom::Ended(Ending::Over(Limit::Wall(_))) => Kind::Waiting,
            Symptom::Ended(Ending::Over(_)) => Kind::Greedy,
            Symptom::Ended(Ending::Exited(_)) => Kind::Quit,
            Symptom::Ended(Ending::Crashed(_)) | Symptom::Stopped(_) => Kind::Crash,
            Symptom::Leaked(_) => Kind::Leak,
            Symptom::Stderr { .. } => Kind::Stderr,
            Symptom::Status { is_output_right: true, .. } => Kind::Status,
            Symptom::OwnTestsFail { .. } | Symptom::OwnTestsMiss { .. } => Kind::OwnTests,
            Symptom::Farnarkle(mistake) if mistake.has_no_value() => Kind::NoValue,
            Symptom::Output(_)
            | Symptom::Status { .. }
            | Symptom::Lines { .. }
            | Symptom::File { .. }
            | Symptom::WentOn
            | Symptom::Misbehaved
            | Symptom::Farnarkle(_)
            | Symptom::Withheld { .. } => Kind::Answer,
        }
    }

    /// What a tool said of the run, if it said anything.
    pub(crate) fn diagnosis(&self) -> Option<&Diagnosis> {
        match self {
            Symptom::Stopped(diagnosis) | Symptom::Leaked(diagnosis) => Some(diagnosis),
            Symptom::OwnTestsFail { assertion, .. } => assertion.as_ref(),
            _ => None,
        }
    }

    /// Whether it ran out of time, memory or stack, all of which a sanitized build needs more of.
    pub(crate) fn is_short_of_room(&self) -> bool {
        match self {
            Symptom::Ended(Ending::Over(Limit::Cpu(_) | Limit::Memory(_))) => true,
            Symptom::Stopped(diagnosis) => diagnosis.fault.is_called("stack-overflow"),
            _ => false,
        }
    }

    /// Whether the output differs only in spacing, letter case or punctuation, and all else is right.
    pub(crate) fn is_near_miss(&self) -> bool {
        match self {
            Symptom::Output(output) => output.is_near_miss,
            Symptom::Stderr { is_near_miss, .. } => *is_near_miss,
            _ => false,
        }
    }

    /// The share of its marks that a test with this symptom earns, where a near miss earns `near_miss`.
    pub(crate) fn share(&self, near_miss: f64) -> f64 {
        match *self {
            Symptom::Lines { n_lines, n_missing, .. } => {
                (n_lines - n_missing) as f64 / n_lines as f64
            }
            _ if self.is_near_miss() => near_miss,
            _ => 0.0,
        }
    }

    /// Whether it may earn any.
    pub(crate) fn is_partly_right(&self) -> bool {
        self.share(1.0) > 0.0
    }

    /// Whether it shows, by itself, something of why it happened.
    pub(crate) fn has_a_lead(&self) -> bool {
        match self {
            Symptom::Output(output) => matches!(output.likeness, Likeness::Slip | Likeness::Extra),
            Symptom::Stopped(diagnosis) => !diagnosis.dcc_said.is_empty(),
            _ => false,
        }
    }

    /// Whether one account serves for both. Two crashes can look alike and have nothing in common.
    pub(crate) fn is_same_as(&self, other: &Symptom) -> bool {
        match (self, other) {
            (Symptom::Output(one), Symptom::Output(other)) => one.sign() == other.sign(),
            (
                Symptom::Stderr { difference: one, .. },
                Symptom::Stderr { difference: other, .. },
            ) => one == other,
            (Symptom::NotBuilt(one), Symptom::NotBuilt(other)) => {
                one.log == other.log && one.advice == other.advice
            }
            (Symptom::Farnarkle(one), Symptom::Farnarkle(other)) => one.is_same_as(other),
            (Symptom::Unreadable(_) | Symptom::Status { is_output_right: true, .. }, _) => {
                self == other
            }
            _ => false,
        }
    }
}

/// What two wrong outputs must share to be the same mistake.
#[derive(PartialEq)]
enum Sign {
    /// The last few characters of the right line up to the slip, but for any digits.
    Slip(Vec<u8>),
    Lines(String, String),
}

impl WrongOutput {
    fn sign(&self) -> Sign {
        let (wanted, column) = (self.difference.expected(), self.difference.column);
        if self.likeness != Likeness::Slip {
            return Sign::Lines(wanted, self.difference.found());
        }
        let mut up_to: Vec<u8> = wanted.bytes().take(column + 1).collect();
        up_to.retain(|byte| !byte.is_ascii_digit());
        Sign::Slip(up_to.split_off(up_to.len().saturating_sub(SLIP_CONTEXT)))
    }
}
