//! One submission's results as JUnit XML, which CI systems show test by test.

use std::io;

use farnarkle_autotest::{PartReport, Structure, StudentView, TestOutcome, Verdict};
use farnarkle_lab::STRUCTURE;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::output::Output;

pub(super) fn write(judgement: &StudentView, output: &Output) -> anyhow::Result<()> {
    let mut report = Report::new("farnarkle autotest");
    for part in &judgement.parts {
        let tests = judgement.marks.part(part.name).map_or(&[][..], |marks| &marks.tests);
        let cases =
            tests.iter().map(|(label, outcome)| (&label[..], status(part, label, *outcome)));
        report.add_test_suite(suite(part.name, cases));
    }
    if let Some(structure) = &judgement.structure {
        let status = structure_status(structure, judgement.log_of(STRUCTURE));
        report.add_test_suite(suite(STRUCTURE, [(STRUCTURE, status)]));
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

fn status(part: &PartReport, label: &str, outcome: TestOutcome) -> TestCaseStatus {
    match part.failure_of(label) {
        Some((reason, report)) => failed(reason, report),
        None if outcome == TestOutcome::Passed => TestCaseStatus::success(),
        None => skipped(part.reason()),
    }
}

fn structure_status(structure: &Structure, log: String) -> TestCaseStatus {
    match structure.verdict() {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Failed => failed(structure.reason().unwrap_or_default(), log),
        Verdict::NotAttempted => skipped(structure.reason()),
    }
}

fn failed(reason: &str, report: String) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_message(for_xml(reason)).set_description(for_xml(&report));
    status
}

fn skipped(reason: Option<&str>) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(for_xml(reason.unwrap_or_default()));
    status
}

/// XML 1.0 has no way to write these two characters. quick-junit takes out the others, which are controls.
fn for_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
