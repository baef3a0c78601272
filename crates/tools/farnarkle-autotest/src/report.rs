//! Results, and how they read: one line a test, the details of each different failure once, and a
//! closing count.

use std::fmt;

use farnarkle_submission::Exercise;
use farnarkle_transcript::printable;
use serde::{Deserialize, Serialize};

use crate::diagnosis::Diagnosis;

/// The mark for one exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every test passed.
    Passed,
    /// Some test failed.
    Failed,
    /// The file is missing, or is still the starter.
    NotAttempted,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Verdict::Passed => "passed",
            Verdict::Failed => "failed",
            Verdict::NotAttempted => "not-attempted",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Failure {
    /// A few words, for the test's own line.
    pub(crate) reason: String,
    /// The evidence, in whole lines.
    pub(crate) details: String,
    /// What to look at. Failures with the same reason and hint count as one, repeated.
    pub(crate) hint: String,
    pub(crate) fault: Fault,
    #[serde(skip)]
    pub(crate) diagnosis: Option<Diagnosis>,
}

/// The kind of a failure, which decides the advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fault {
    /// It ran, and its result is wrong.
    Answer,
    /// Only its stderr is wrong.
    Stderr,
    /// Only its exit status is wrong.
    Status,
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

impl Failure {
    pub(crate) fn new(reason: impl ToString, details: String) -> Failure {
        let (reason, hint) = (reason.to_string(), String::new());
        Failure { reason, details, hint, fault: Fault::Answer, diagnosis: None }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Failure {
        Failure { hint: hint.into(), ..self }
    }
}

/// One test that was run.
#[derive(Clone, Debug)]
pub struct TestResult {
    pub(crate) label: String,
    pub(crate) command: String,
    /// A shell command that runs this test again.
    pub(crate) reproduce: String,
    pub(crate) failure: Option<Failure>,
}

/// Writes test results one at a time, and then their count.
#[derive(Debug, Default)]
pub struct TestLog {
    passed: usize,
    failed: usize,
    /// Each failure that has been explained, and the test that it was explained under.
    explained: Vec<(Failure, String)>,
}

impl TestLog {
    /// The lines for one more test.
    pub fn add(&mut self, test: &TestResult) -> String {
        let label = printable(test.label.as_bytes());
        let start = format!("Test {label} ({}) -", printable(test.command.as_bytes()));
        self.count(test.failure.is_none());
        let Some(failure) = &test.failure else { return format!("{start} passed\n") };
        let Failure { reason, details, hint, .. } = failure;
        let same = |(earlier, _): &&(Failure, String)| {
            (&earlier.reason, &earlier.hint) == (reason, hint)
                && (!hint.is_empty() || earlier.details == *details)
        };
        if let Some((_, first)) = self.explained.iter().find(same) {
            return format!("{start} failed ({reason} - same as Test {first})\n");
        }
        self.explained.push((failure.clone(), label));
        let hint = if hint.is_empty() { String::new() } else { format!("{hint}\n") };
        let reproduce = printable(test.reproduce.as_bytes());
        format!(
            "{start} failed ({reason})\n{details}{hint}To run this test again:\n    {reproduce}\n\n"
        )
    }

    pub(crate) fn count(&mut self, has_passed: bool) {
        *(if has_passed { &mut self.passed } else { &mut self.failed }) += 1;
    }

    /// Whether no test has failed.
    pub fn is_clean(&self) -> bool {
        self.failed == 0
    }
}

impl fmt::Display for TestLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} tests passed {} tests failed", self.passed, self.failed)
    }
}

/// What happened to one exercise.
#[derive(Clone, Debug)]
pub struct ExerciseReport {
    /// Which exercise.
    pub exercise: Exercise,
    /// Its tests, or why it was not attempted.
    pub(crate) tests: Result<Vec<TestResult>, String>,
    /// Anything unusual about where its code was found.
    pub(crate) remarks: Vec<String>,
}

impl ExerciseReport {
    /// The exercise's mark.
    pub fn verdict(&self) -> Verdict {
        match &self.tests {
            Err(_) => Verdict::NotAttempted,
            Ok(tests) if tests.iter().all(|test| test.failure.is_none()) => Verdict::Passed,
            Ok(_) => Verdict::Failed,
        }
    }

    /// The label and the reason of each test that failed.
    pub fn failures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tests
            .iter()
            .flatten()
            .filter_map(|test| Some((&*test.label, &*test.failure.as_ref()?.reason)))
    }

    /// In a few words, why the exercise did not pass.
    pub fn reason(&self) -> Option<&str> {
        match &self.tests {
            Err(why) => Some(why),
            Ok(tests) => tests.iter().find_map(|test| Some(test.failure.as_ref()?.reason.as_str())),
        }
    }
}

/// What happened to one submission. `Display` gives the log that the student reads.
#[derive(Clone, Debug)]
pub struct Report {
    /// The exercises that were asked for, in the lab's order.
    pub exercises: Vec<ExerciseReport>,
}

impl Report {
    /// How many exercises passed.
    pub fn passed(&self) -> usize {
        self.exercises.iter().filter(|report| report.verdict() == Verdict::Passed).count()
    }

    /// What was found under an unusual name or in an unusual place, whether it was used or not.
    pub fn remarks(&self) -> Vec<&str> {
        let mut remarks = Vec::new();
        for remark in self.exercises.iter().flat_map(|report| &report.remarks) {
            remarks.extend((!remarks.contains(&remark.as_str())).then_some(remark.as_str()));
        }
        remarks
    }
}

impl Report {
    pub(crate) fn write_tests(&self, f: &mut fmt::Formatter, log: &mut TestLog) -> fmt::Result {
        let mut tests = self.exercises.iter().flat_map(|report| report.tests.iter().flatten());
        tests.try_for_each(|test| f.write_str(&log.add(test)))
    }

    pub(crate) fn verdicts(&self) -> String {
        let is_a_reason = |remark| self.exercises.iter().any(|it| it.reason() == Some(remark));
        let remarks = self.remarks().into_iter().filter(|&remark| !is_a_reason(remark));
        let verdicts = self
            .exercises
            .iter()
            .map(|it| verdict_line(it.exercise.name(), it.verdict(), it.reason()));
        remarks.map(|remark| format!("Note: {remark}.\n")).chain(verdicts).collect()
    }
}

pub(crate) fn verdict_line(name: &str, verdict: Verdict, reason: Option<&str>) -> String {
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    format!("{name:<17} {verdict}{reason}\n")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut log = TestLog::default();
        self.write_tests(f, &mut log)?;
        write!(f, "{}{log}", self.verdicts())
    }
}
