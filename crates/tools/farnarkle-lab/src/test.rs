//! One test, as its lab describes it.

use farnarkle_runner::TimeLimits;
use farnarkle_transcript::Transcript;
use serde::Deserialize;

use crate::farnarkle::BuiltInCheck;
use crate::files::DESCRIPTION;
use crate::{Language, Variant};

/// One test of a part, or of the structure.
#[derive(Clone, Debug)]
pub struct Test {
    /// No other test of the lab has the same.
    pub label: String,
    /// Its share of its part's marks. A test with none is still run, so that a change of weights needs
    /// no new run.
    pub weight: f64,
    /// What it does.
    pub kind: TestKind,
    /// The place of its program among the lab's compile lines.
    pub line: usize,
    /// The constants that the program is built with.
    pub variant: Variant,
    /// How much of the run counts.
    pub judged: Judged,
    /// By how much a decimal may differ, absolutely or relatively.
    pub tolerance: Option<f64>,
    /// The limits that the lab sets for it.
    pub times: TimeLimits,
    /// Texts that the program must not print after the transcript's own output.
    pub never: Vec<String>,
    /// What to look at after a wrong answer.
    pub hint: Hint,
    /// Whether students may know only its result.
    pub is_hidden: bool,
    /// Whether a scheme added it, so that it may ask for more than the lab's solution does.
    pub is_added: bool,
    /// The files that its program finds in its folder: each one's name there, and its path in the lab.
    pub data: Vec<(String, String)>,
    /// The files that its program must leave there, given in the same way.
    pub written: Vec<(String, String)>,
    /// The path in the lab of the file that describes it.
    pub path: String,
    /// What its own part's table in `lab.toml` calls it.
    pub(crate) key: String,
    /// The key of the test that this one repeats with other constants.
    pub(crate) like: Option<String>,
}

impl Test {
    /// Whether this repeats an `earlier` test of its part with other constants.
    pub fn is_like(&self, earlier: &Test) -> bool {
        self.like.as_ref() == Some(&earlier.key)
    }

    /// Whether its part earns nothing unless this passes.
    pub fn is_a_condition(&self) -> bool {
        matches!(self.kind, TestKind::OwnTestsPass)
    }

    pub(crate) fn new(key: String, kind: TestKind, line: usize, variant: Variant) -> Test {
        Test {
            label: key.clone(),
            weight: 1.0,
            kind,
            line,
            variant,
            judged: Judged::All,
            tolerance: None,
            times: TimeLimits::default(),
            never: Vec::new(),
            hint: Hint::default(),
            is_hidden: false,
            is_added: false,
            data: Vec::new(),
            written: Vec::new(),
            path: DESCRIPTION.to_owned(),
            key,
            like: None,
        }
    }
}

/// What a test does.
#[derive(Clone, Debug)]
pub enum TestKind {
    /// Compares a run with this.
    Transcript(Transcript),
    /// Runs the student's own tests on the solution, where they must pass.
    OwnTestsPass,
    /// Runs them on the fault at this place among the lab's, where they must fail.
    OwnTestsCatch(usize),
    /// One of Farnarkle's checks that are written in Rust.
    BuiltIn(BuiltInCheck),
}

/// How much of a run must be as its transcript has it. A crash or a timeout always fails, and the
/// files that it writes are compared unless only the ending is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judged {
    /// Both outputs, and the exit status.
    All,
    /// Both outputs.
    Output,
    /// The whole lines of stdout, which other lines may follow.
    Start,
    /// The lines of stdout, in order. Each earns its share of the marks.
    Lines,
    /// The exit status.
    Status,
    /// Nothing.
    Ending,
}

/// Advice after a wrong answer, which may be empty.
#[derive(Clone, Debug, Default)]
pub struct Hint {
    /// Whether it was written for this test, and not for its whole part.
    pub is_for_one_test: bool,
    pub(crate) c: String,
    pub(crate) rust: Option<String>,
}

impl Hint {
    /// The advice, in the terms of a student's language.
    pub fn in_language(&self, language: Language) -> &str {
        self.rust.as_ref().filter(|_| language == Language::Rust).unwrap_or(&self.c)
    }
}
