//! Results, and how they read: one line a test, the details of each different failure once, and a
//! closing count.

use std::fmt;

use farnarkle_transcript::printable;
use serde::{Deserialize, Serialize};

use crate::diagnosis::Diagnosis;

/// What came of one part.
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
    /// A shell command that runs this test again, if its reader can.
    pub(crate) reproduce: Option<String>,
    pub(crate) secrecy: Secrecy,
    pub(crate) failure: Option<Failure>,
}

/// How much of a test its students have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secrecy {
    /// They can run it.
    Open,
    /// It needs the whole lab, and its report gives nothing away.
    NotHandedOut,
    /// They may know only its result.
    Hidden,
}

impl TestResult {
    /// Leaves out what a student cannot run, or must not see. A failure to build is their own code's.
    pub(crate) fn withhold_secrets(&mut self) {
        if self.secrecy != Secrecy::Open {
            self.reproduce = None;
        }
        if self.secrecy == Secrecy::Hidden {
            self.command = "hidden".to_owned();
            if let Some(failure) =
                self.failure.as_mut().filter(|failure| failure.fault != Fault::Build)
            {
                failure.details = "This test's input and output are not shown.\n".to_owned();
            }
        }
    }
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
        let again = |command: &String| {
            format!("To run this test again:\n    {}\n", printable(command.as_bytes()))
        };
        let again = test.reproduce.as_ref().map(again).unwrap_or_default();
        format!("{start} failed ({reason})\n{details}{hint}{again}\n")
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

/// What happened to one part.
#[derive(Clone, Debug)]
pub struct PartReport {
    /// Which part.
    pub name: &'static str,
    /// Its tests, or why it was not attempted.
    pub(crate) tests: Result<Vec<TestResult>, String>,
    /// Anything unusual about where its code was found.
    pub(crate) remarks: Vec<String>,
}

impl PartReport {
    /// Whether it passed.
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

    /// In a few words, why the part did not pass.
    pub fn reason(&self) -> Option<&str> {
        match &self.tests {
            Err(why) => Some(why),
            Ok(tests) => tests.iter().find_map(|test| Some(test.failure.as_ref()?.reason.as_str())),
        }
    }
}

/// What was found under an unusual name or in an unusual place, each once.
pub(crate) fn remarks<'a>(parts: impl IntoIterator<Item = &'a PartReport>) -> Vec<&'a str> {
    let mut remarks = Vec::new();
    for remark in parts.into_iter().flat_map(|part| &part.remarks) {
        if !remarks.contains(&remark.as_str()) {
            remarks.push(remark.as_str());
        }
    }
    remarks
}

pub(crate) fn write_tests(
    parts: &[PartReport],
    f: &mut fmt::Formatter,
    log: &mut TestLog,
) -> fmt::Result {
    let mut tests = parts.iter().flat_map(|part| part.tests.iter().flatten());
    tests.try_for_each(|test| f.write_str(&log.add(test)))
}

/// The remarks, and then a line for each part.
pub(crate) fn verdicts(parts: &[PartReport]) -> String {
    let is_a_reason = |remark| parts.iter().any(|part| part.reason() == Some(remark));
    let remarks = remarks(parts).into_iter().filter(|&remark| !is_a_reason(remark));
    let verdicts = parts.iter().map(|part| verdict_line(part.name, part.verdict(), part.reason()));
    remarks.map(|remark| format!("Note: {remark}.\n")).chain(verdicts).collect()
}

pub(crate) fn verdict_line(name: &str, verdict: Verdict, reason: Option<&str>) -> String {
    let reason = reason.map(|reason| format!(" ({reason})")).unwrap_or_default();
    format!("{name:<17} {verdict}{reason}\n")
}
