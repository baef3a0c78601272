//! One submission's results as JUnit XML, which CI systems show test by test.

use std::io;

use farnarkle_autotest::{Judgement, PartReport, Structure, TestOutcome, Verdict};
use farnarkle_lab::STRUCTURE;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::output::Output;

pub(super) fn write(judgement: &Judgement, output: &Output) -> anyhow::Result<()> {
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
    let mut suite = TestSuite::new(name);
    for (label, status) in cases {
        let mut case = TestCase::new(label, status);
        case.set_classname(name);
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
    status.set_message(reason).set_description(report);
    status
}

fn skipped(reason: Option<&str>) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(reason.unwrap_or_default());
    status
}
