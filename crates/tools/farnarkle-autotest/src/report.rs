//! The results of tests, and of parts.

use std::fmt;

use farnarkle_transcript::printable;

use crate::TestLog;
use crate::failure::Failure;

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

/// One test that was run.
#[derive(Clone, Debug)]
pub struct TestResult {
    /// Empty for a transcript that is replayed by itself.
    pub(crate) part: &'static str,
    pub(crate) label: String,
    pub(crate) command: String,
    /// A shell command that runs this test again, if its reader can.
    pub(crate) reproduce: Option<String>,
    pub(crate) secrecy: Secrecy,
    pub(crate) failure: Option<Failure>,
    /// Something that passed here, and may well not elsewhere.
    pub(crate) warning: Option<String>,
}

/// How much of a test its students have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Secrecy {
    /// They can run it.
    Open,
    /// It needs the whole lab, and its report gives nothing away.
    NotHandedOut,
    /// They may know nothing of its run but a symptom.
    HiddenRun,
    /// Nor of its build, which is with other constants.
    HiddenBuild,
}

impl TestResult {
    pub(crate) fn start(&self) -> String {
        let [label, command] = [&self.label, &self.command].map(|text| printable(text.as_bytes()));
        format!("Test {label} ({command}) -")
    }

    pub(crate) fn failed_line(&self) -> String {
        let reason = self.failure.as_ref().map_or("", |failure| &failure.reason);
        format!("{} failed ({reason})\n", self.start())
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
            Ok(_) => Some(&self.failed_tests().first()?.failure.as_ref()?.reason),
        }
    }

    /// Why the test with this label failed, as its reason and the whole report, if it did.
    pub fn failure_of(&self, label: &str) -> Option<(&str, String)> {
        let test = self.tests.iter().flatten().find(|test| test.label == label)?;
        let failure = test.failure.as_ref()?;
        Some((&failure.reason, TestLog::default().add(test).trim_end().to_owned()))
    }

    /// What passed here, and may well not elsewhere.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.tests.iter().flatten().filter_map(|test| test.warning.as_deref())
    }

    /// Those with the best evidence come first.
    pub(crate) fn failed_tests(&self) -> Vec<&TestResult> {
        let mut tests: Vec<_> =
            self.tests.iter().flatten().filter(|test| test.failure.is_some()).collect();
        tests.sort_by_key(|test| test.failure.as_ref().map(Failure::rank));
        tests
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
