//! One submission's results as JUnit XML, which CI systems show test by test.

use std::io;

use farnarkle_autotest::{PartReport, StudentView, TestOutcome, TestReport, Verdict};
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::output::Output;

pub(super) fn write(results: &StudentView, output: &Output) -> anyhow::Result<()> {
    let mut report = Report::new("farnarkle autotest");
    for part in results.exercises() {
        let cases = part.counted_tests().into_iter().map(|test| (&*test.label, status(part, test)));
        report.add_test_suite(suite(part.name, cases));
    }
    if let Some(part) = results.structure() {
        report.add_test_suite(suite(part.name, [(part.name, structure_status(part))]));
    }
    output.write(|file| report.serialize(file).map_err(io::Error::other))
}

fn suite<'a>(name: &str, cases: impl IntoIterator<Item = (&'a str, TestCaseStatus)>) -> TestSuite {
    let mut suite = TestSuite::new(for_xml(name));
    for (label, status) in cases {
        let mut case = TestCase::new(for_xml(label), status);
        case.set_classname(for_xml(name));
        suite.add_test_case(case);
    }
    suite
}

fn status(part: &PartReport, test: &TestReport) -> TestCaseStatus {
    match test.outcome() {
        TestOutcome::Passed => TestCaseStatus::success(),
        TestOutcome::Failed => failed(test.reason(), test.message().unwrap_or_default()),
        TestOutcome::NotRun => skipped(part.reason()),
    }
}

fn structure_status(part: &PartReport) -> TestCaseStatus {
    match part.verdict() {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Failed => failed(part.reason(), part.log()),
        Verdict::NotAttempted => skipped(part.reason()),
    }
}

fn failed(reason: Option<String>, log: String) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(for_xml(&reason.unwrap_or_default())).set_description(for_xml(&log));
    status
}

fn skipped(reason: Option<String>) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(for_xml(&reason.unwrap_or_default()));
    status
}

/// XML 1.0 has no way to write these two characters. quick-junit takes out the others, which are controls.
fn for_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
