//! One file that the student writes, and its tests.

use farnarkle_runner::TimeLimits;
use farnarkle_transcript::Transcript;
use serde::Deserialize;

use crate::farnarkle::BuiltInCheck;
use crate::{Language, Variant};

/// An exercise of a lab.
#[derive(Debug)]
pub struct Part {
    /// Its file's name, without `.c`.
    pub name: String,
    /// Its file's name.
    pub file: String,
    /// What it is worth, unless a scheme says otherwise.
    pub marks: f64,
    /// Whether it adds to a mark without adding to what the mark is out of.
    pub is_bonus: bool,
    /// In the order in which they run.
    pub tests: Vec<Test>,
    /// The names that it defines for other files, `main` included.
    pub defines: Vec<String>,
    /// Whether the lab lists those. If not, they come from the solution's text, and only the ones
    /// that are in its object file too are demanded.
    pub states_defines: bool,
    /// The functions that those must call, directly or not.
    pub reaches: Vec<String>,
    /// Whether a variable with no value is given a pattern that stands out.
    pub fills_unset_variables: bool,
    /// The limits of a test of it that has none of its own.
    pub times: TimeLimits,
    /// What it is tested with, if not the solution's other files.
    pub harness: Option<Harness>,
    /// Its place among the lab's parts.
    pub(crate) place: usize,
    /// The line of `lab.toml` that names its file.
    pub(crate) written_at: usize,
}

impl Part {
    /// Whether its file is the one that starts a program.
    pub fn has_main(&self) -> bool {
        self.defines.iter().any(|name| name == "main")
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Part) -> bool {
        self.name == other.name
    }
}

/// C that takes the place of every other file of a part's program.
#[derive(Clone, Debug)]
pub struct Harness {
    /// The path, in the lab, of a file that is compiled once and linked with the student's.
    pub driver: String,
    /// Text that is added to the student's file, through which the driver calls it. There, a wrong
    /// signature is an error.
    pub adapter: String,
    /// A prototype that the adapter expects, and that no header has.
    pub prototype: Option<&'static str>,
}

/// One test of a part, or of the structure.
#[derive(Clone, Debug)]
pub struct Test {
    /// No other test of the lab has the same.
    pub label: String,
    /// Its share of its part's marks.
    pub weight: f64,
    /// What it does.
    pub kind: TestKind,
    /// The place of its program among the lab's compile lines.
    pub line: usize,
    /// The constants that the program is built with.
    pub variant: Variant,
    /// How much of the run counts.
    pub judged: Judged,
    /// The limits that the lab sets for it.
    pub times: TimeLimits,
    /// Texts that the program must not print after the transcript's own output.
    pub never: Vec<String>,
    /// What to look at after a wrong answer.
    pub hint: Hint,
    /// Whether students may know only its result.
    pub is_hidden: bool,
    /// The files that its program finds in its folder: each one's name there, and its path in the lab.
    pub data: Vec<(String, String)>,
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

    /// A test that is added to a lab's own, and that compares all of one run.
    pub fn added(label: String, transcript: Transcript, line: usize, variant: Variant) -> Test {
        Test::new(label, TestKind::Transcript(transcript), line, variant)
    }

    pub(crate) fn new(key: String, kind: TestKind, line: usize, variant: Variant) -> Test {
        Test {
            label: key.clone(),
            weight: 1.0,
            kind,
            line,
            variant,
            judged: Judged::All,
            times: TimeLimits::default(),
            never: Vec::new(),
            hint: Hint::default(),
            is_hidden: false,
            data: Vec::new(),
            path: crate::load::DESCRIPTION.to_owned(),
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

/// How much of a run must be as its transcript has it. A crash or a timeout always fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Judged {
    /// Both outputs, and the exit status.
    All,
    /// Both outputs.
    Output,
    /// The whole lines of stdout, which other lines may follow.
    Start,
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
