//! What else was seen of a failure.

use farnarkle_cc::Warning;
use farnarkle_lab::Language;
use farnarkle_runner::{Ending, Outcome};
use farnarkle_transcript::{Difference, Excerpt};
use serde::{Deserialize, Serialize};

use super::cause::Clue;
use crate::farnarkle::mistakes::Case;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub(crate) run: Option<Run>,
    /// The secret that a game was told to draw.
    pub(crate) secret: Option<String>,
    /// What the lab's author wrote for such a failure.
    pub(crate) lab_hint: Option<LabHint>,
    /// `None` if there was no source of a student's to look at.
    pub(crate) code: Option<Code>,
    /// The name of the test's variant, which is empty for the usual one.
    pub(crate) variant: String,
    /// If it passes with the usual constants: each that changed, its usual value, and its value here.
    pub(crate) blamed_constants: Vec<(String, u32, u32)>,
    /// Whether the test that this one repeats with other constants failed too.
    pub(crate) is_a_repeat: bool,
    /// Whether an earlier test of the part ran out of time as this did, so that no cause was looked for.
    pub(crate) follows_a_timeout: bool,
}

/// What went in, and what came out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Run {
    Streams {
        stdin: Excerpt,
        stdout: Excerpt,
        stderr: Excerpt,
    },
    /// As a terminal showed it. If the output was wrong, there is a right run too, and how the two differ.
    Terminal {
        seen: View,
        right: Option<View>,
        difference: Option<Difference>,
    },
    /// Both outputs of a program that has no input.
    Printed {
        ending: Option<Ending>,
        printed: Excerpt,
    },
    /// One case of many, in a test that is Farnarkle's own.
    Farnarkle {
        case: Case,
        printed: Excerpt,
    },
}

/// The part of a terminal's screen that matters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct View {
    pub(crate) lines_skipped: usize,
    pub(crate) shown: Excerpt,
    /// What followed, if the program waited for more input than there was.
    pub(crate) after_input: Option<Excerpt>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LabHint {
    pub(crate) text: String,
    /// If so, it is worth reading even beside a cause.
    pub(crate) is_for_this_test: bool,
}

/// What the student's source and object files show.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Code {
    pub(crate) language: Language,
    /// Whether the part is the one that starts its program.
    pub(crate) has_main: bool,
    pub(crate) clue: Option<Clue>,
    pub(crate) warnings: Vec<Warning>,
    /// Those that last from one call to the next.
    pub(crate) variables: Vec<String>,
    /// The student's files in the program, unless that is just the part's own.
    pub(crate) built_from: Vec<String>,
    /// In a handout: the program's name, and each of its files that is not written yet.
    pub(crate) unwritten: Vec<(String, String)>,
}

impl Run {
    pub(crate) fn streams(stdin: &[u8], outcome: &Outcome) -> Run {
        let [stdin, stdout, stderr] = [stdin, &outcome.stdout, &outcome.stderr].map(Excerpt::of);
        Run::Streams { stdin, stdout, stderr }
    }

    pub(crate) fn printed(ending: Option<Ending>, outcome: &Outcome) -> Run {
        Run::Printed {
            ending,
            printed: Excerpt::of(&[&outcome.stdout[..], &outcome.stderr].concat()),
        }
    }

    /// The lines that came out.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &String> {
        let (first, second) = match self {
            Run::Streams { stdout, stderr, .. } => (stdout, Some(stderr)),
            Run::Terminal { seen, .. } => (&seen.shown, seen.after_input.as_ref()),
            Run::Printed { printed, .. } | Run::Farnarkle { printed, .. } => (printed, None),
        };
        [first].into_iter().chain(second).flat_map(|excerpt| &excerpt.lines)
    }
}
