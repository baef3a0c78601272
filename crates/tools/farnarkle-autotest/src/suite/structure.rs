//! The structure verdict: the survey's findings, and the lab's examples run on the student's own
//! files together.

use std::io;

use farnarkle_cc::{Finding, Severity};
use farnarkle_lab::{Judged, Lab, Language, Part, Submission};
use farnarkle_submission::JointProgram;

use super::plan::Plan;
use super::runs::TestRunner;
use crate::failure::symptom::Kind;
use crate::report::Verdict;
use crate::run;
use crate::run::trial::Cases;
use crate::words::report::describe;

/// The findings, or why there was nothing to judge.
pub(super) type Findings = Result<Vec<Finding>, String>;

/// A failure together counts only against parts that pass alone. Some verdicts may be `known` already.
pub(super) fn judge(
    runner: &TestRunner,
    submission: &Submission,
    known: &dyn Fn(&Part) -> Option<Verdict>,
) -> io::Result<Findings> {
    let survey =
        match runner.builder.survey(submission, &|part| known(part) != Some(Verdict::Failed))? {
            Ok(survey) => survey,
            Err(why) => return Ok(Err(why.to_owned())),
        };
    let mut findings = survey.findings;
    'programs: for joint in survey.programs {
        // The second try is in case something else killed the first.
        if passes_examples(runner, &joint, submission)?
            || passes_examples(runner, &joint, submission)?
        {
            continue;
        }
        for &part in joint.parts.iter().filter(|part| known(part).is_none()) {
            let alone = runner.run_plan(submission, &Plan::of(submission.lab(), part))?;
            if alone.failures().any(|(test, _)| !test.is_added) {
                continue 'programs;
            }
        }
        findings.insert(0, joint.if_it_fails);
        break;
    }
    Ok(Ok(findings))
}

/// These programs are not optimised, so passing a limit is not held against them. An endless loop is,
/// unless the output is the program's own choice and it may only be thinking.
fn passes_examples(
    runner: &TestRunner,
    joint: &JointProgram,
    submission: &Submission,
) -> io::Result<bool> {
    for test in submission.lab().structure.tests.iter().filter(|test| test.line == joint.line) {
        let setup = runner.setup(submission, None, test, &joint.program).for_a_slow_build();
        let is_held_against =
            match run::once(setup, Cases::All)?.failure.map(|failure| failure.kind()) {
                None | Some(Kind::Waiting | Kind::Greedy) => false,
                Some(Kind::Endless | Kind::Flood) => test.judged != Judged::Status,
                Some(_) => true,
            };
        if is_held_against {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The first error in the structure of a lab's own solution.
pub(crate) fn error_in_solution(
    runner: &TestRunner,
    lab: &'static Lab,
) -> io::Result<Option<String>> {
    let findings = judge(runner, &lab.solved(Language::C, None), &|_| Some(Verdict::Passed))?;
    Ok(first_error(&findings).map(|error| describe(error).trim_end().to_owned()))
}

pub(super) fn first_error(findings: &Findings) -> Option<&Finding> {
    findings.iter().flatten().find(|finding| finding.severity == Severity::Error)
}
