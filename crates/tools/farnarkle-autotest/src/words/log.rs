//! Writing test results as text: a line for each test, each explanation once, and a closing count.

use std::collections::HashSet;
use std::fmt;

use farnarkle_transcript::printable;

use super::caveat::describe;
use super::failure::{reason, whole};
use crate::failure::symptom::Kind;
use crate::report::TestReport;

/// Writes test results one at a time, and then their count.
#[derive(Debug, Default)]
pub struct TestLog {
    passed: usize,
    failed: usize,
    /// The failures that have been written in full.
    explained: Vec<TestReport>,
    /// The hints and warnings that have been given. A failure's are given once in each part.
    given: HashSet<(&'static str, String)>,
}

impl TestLog {
    /// The lines for one more test that was run.
    pub fn add(&mut self, test: &TestReport) -> String {
        self.count(test.failure().is_none());
        let [label, command] = [&test.label, &test.command].map(|text| printable(text.as_bytes()));
        let start = format!("Test {label} ({command}) -");
        let Some(failure) = test.failure() else {
            let new = test.warnings().filter(|warning| self.given.insert(("", warning.clone())));
            let warnings: String = new.map(|warning| format!("Warning: {warning}\n")).collect();
            return format!("{start} passed\n{warnings}");
        };
        let reason = reason(failure);
        if let Some(first) = self.same_as(test) {
            return format!(
                "{start} failed ({reason} - same as Test {})\n",
                printable(first.as_bytes())
            );
        }
        self.explained.push(test.clone());
        let text = whole(failure, |text| self.given.insert((test.part, text.to_owned())));
        let again = |command: &String| {
            format!("To run this test again:\n    {}\n", printable(command.as_bytes()))
        };
        let again = test.reproduce.as_ref().map(again).unwrap_or_default();
        format!("{start} failed ({reason})\n{text}{again}\n")
    }

    /// The label of the earlier test whose explanation covers this one. Two parts have one cause only if
    /// the compiler says the very same of both, as it may of a header.
    pub(super) fn same_as(&self, test: &TestReport) -> Option<&str> {
        let failure = test.failure()?;
        let covers = |earlier: &&TestReport| {
            (earlier.part == test.part || failure.kind() == Kind::Build)
                && earlier.failure().is_some_and(|earlier| failure.is_same_as(earlier))
        };
        self.explained.iter().find(covers).map(|earlier| earlier.label.as_str())
    }

    pub(super) fn count(&mut self, has_passed: bool) {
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

impl TestReport {
    /// In a few words, why it failed, if it did.
    pub fn reason(&self) -> Option<String> {
        self.failure().map(reason)
    }

    /// The whole report of its failure, if it failed.
    pub fn message(&self) -> Option<String> {
        self.failure().map(|_| TestLog::default().add(self).trim_end().to_owned())
    }

    /// What is wrong, though it passed.
    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.trial.iter().flat_map(|trial| &trial.caveats).map(describe)
    }
}
