//! Writing test results as text: a line for each test, each explanation once, and a closing count.

use std::collections::{HashMap, HashSet};
use std::fmt;

use farnarkle_transcript::printable;

use crate::TestResult;
use crate::failure::Fault;

/// Writes test results one at a time, and then their count.
#[derive(Debug, Default)]
pub struct TestLog {
    passed: usize,
    failed: usize,
    /// The test under which each cause was explained.
    causes: HashMap<(&'static str, String), String>,
    /// The hints and warnings that have been given.
    said: HashSet<String>,
}

impl TestLog {
    /// The lines for one more test.
    pub fn add(&mut self, test: &TestResult) -> String {
        self.count(test.failure.is_none());
        let Some(failure) = &test.failure else {
            let warning = test.warning.iter().map(|warning| format!("Warning: {warning}\n"));
            return format!("{} passed\n{}", test.start(), warning.collect::<String>());
        };
        if let Some(first) = self.same_as(test) {
            return format!(
                "{} failed ({} - same as Test {first})\n",
                test.start(),
                failure.reason
            );
        }
        if let Some(cause) = cause_of(test) {
            self.causes.insert(cause, printable(test.label.as_bytes()));
        }
        let text =
            failure.text(|explanation| self.said.insert(format!("{} {explanation}", test.part)));
        let again = |command: &String| {
            format!("To run this test again:\n    {}\n", printable(command.as_bytes()))
        };
        let again = test.reproduce.as_ref().map(again).unwrap_or_default();
        format!("{}{text}{again}\n", test.failed_line())
    }

    /// The label of the earlier test whose explanation covers this one.
    pub(crate) fn same_as(&self, test: &TestResult) -> Option<&String> {
        self.causes.get(&cause_of(test)?)
    }

    pub(crate) fn count(&mut self, has_passed: bool) {
        *(if has_passed { &mut self.passed } else { &mut self.failed }) += 1;
    }

    /// Whether no test has failed.
    pub fn is_clean(&self) -> bool {
        self.failed == 0
    }
}

/// Two parts have one cause only if the compiler says the very same of both, as it may of a header.
fn cause_of(test: &TestResult) -> Option<(&'static str, String)> {
    let failure = test.failure.as_ref().filter(|failure| !failure.identity.is_empty())?;
    let part = if failure.fault == Fault::Build { "" } else { test.part };
    Some((part, failure.identity.clone()))
}

impl fmt::Display for TestLog {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{} tests passed {} tests failed", self.passed, self.failed)
    }
}
