//! Putting a part's results into the report, each under its test.

use std::io;
use std::path::Path;

use farnarkle_lab::{Lab, Test, TestKind};
use farnarkle_transcript::quote;

use super::plan::{Plan, Selection};
use super::recall::Results;
use crate::failure::symptom::Kind;
use crate::report::{Secrecy, TestReport};
use crate::words::command::{what_runs, with_constants};

/// A report for each test that counts, whether or not it is among the `results`.
pub(super) fn test_reports(
    lab: &'static Lab,
    selection: &Selection,
    folder: &Path,
    plan: &Plan,
    mut results: Results,
) -> io::Result<Vec<TestReport>> {
    pass_on_build_failures(lab, plan, &mut results);
    let folder = folder.to_string_lossy();
    let folder = if folder.starts_with('-') { format!("./{folder}") } else { folder.into_owned() };
    let mut reports = Vec::new();
    for test in plan.tests().filter(|test| counts(test)) {
        let trial = results
            .extract_if(.., |(label, _)| *label == test.label)
            .next()
            .map(|(_, trial)| trial);
        let cases_tried = trial.as_ref().and_then(|trial| trial.cases_tried);
        let words = ["farnarkle", "autotest", &folder, "--test", &test.label];
        reports.push(TestReport {
            label: test.label.clone(),
            part: &plan.part.name,
            place: plan.part.tests.iter().take_while(|other| other.label != test.label).count(),
            weight: if selection.includes(&test.label) { test.weight } else { 0.0 },
            command: what_runs(lab, plan.part, test, cases_tried)? + &with_constants(lab, test),
            reproduce: Some(quote(
                words.into_iter().chain(selection.flags.iter().map(String::as_str)),
            )),
            secrecy: secrecy(lab, test),
            trial,
        });
    }
    Ok(reports)
}

fn counts(test: &Test) -> bool {
    test.weight > 0.0 || test.is_a_condition()
}

/// A failure to build stands under the first test that it stopped. If a scheme drops that one, it moves
/// to the first that counts.
fn pass_on_build_failures(lab: &Lab, plan: &Plan, results: &mut Results) {
    for dropped in plan.tests().filter(|test| !counts(test)) {
        let is_stopped = |other: &&Test| {
            other.line == dropped.line
                && (dropped.variant == *lab.usual_variant() || other.variant == dropped.variant)
                && results.iter().all(|(label, _)| *label != other.label)
        };
        if let Some(heir) = plan.tests().filter(is_stopped).find(|test| counts(test))
            && let Some((label, trial)) =
                results.iter_mut().find(|(label, _)| *label == dropped.label)
            && trial.failure.as_ref().is_some_and(|failure| failure.kind() == Kind::Build)
        {
            label.clone_from(&heir.label);
        }
    }
}

fn secrecy(lab: &Lab, test: &Test) -> Secrecy {
    match test.kind {
        _ if test.is_hidden && test.variant == *lab.usual_variant() => Secrecy::HiddenRun,
        _ if test.is_hidden => Secrecy::HiddenBuild,
        TestKind::OwnTestsCatch(_) if lab.folder().is_some() => Secrecy::NotHandedOut,
        _ => Secrecy::Open,
    }
}
