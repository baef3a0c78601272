//! The structure verdict: the survey's findings, and the lab's examples run on the student's own
//! files together.

use std::io;

use farnarkle_cc::{Finding, Severity, once};
use farnarkle_lab::{Judged, Language, Part, STRUCTURE, Submission};
use farnarkle_submission::JointProgram;

use super::Tester;
use super::plan::{Plan, check_for};
use crate::failure::Fault;
use crate::{PartReport, Verdict, describe};

/// The findings, or why there was nothing to judge.
pub(super) type Findings = Result<Vec<Finding>, String>;

impl Tester {
    /// The structure of a student's work. It fails only if the solution's own does not.
    pub(super) fn judge_structure(
        &self,
        submission: &Submission,
        reports: &[PartReport],
    ) -> io::Result<Findings> {
        let known = |part: &Part| {
            reports.iter().find(|report| report.name == part.name).map(PartReport::verdict)
        };
        let findings = self.structure(submission, &known)?;
        // A test does this for the shipped labs.
        if first_error(&findings).is_some() && self.lab.folder().is_some() && !self.lab.is_handout {
            let error = once(&self.solution_structure, || self.error_in_solution_structure())?;
            if let Some(error) = error {
                return Err(self.refusal(STRUCTURE, error));
            }
        }
        Ok(findings)
    }

    pub(super) fn error_in_solution_structure(&self) -> io::Result<Option<String>> {
        let findings =
            self.structure(&self.lab.solved(Language::C, None), &|_| Some(Verdict::Passed))?;
        Ok(first_error(&findings).map(|error| describe(error).trim_end().to_owned()))
    }

    /// A failure together counts only against parts that pass alone. Some may be `known` to.
    fn structure(
        &self,
        submission: &Submission,
        known: &dyn Fn(&Part) -> Option<Verdict>,
    ) -> io::Result<Findings> {
        let survey = match self
            .builder
            .survey_parts(submission, &|part| known(part) != Some(Verdict::Failed))?
        {
            Ok(survey) => survey,
            Err(why) => return Ok(Err(why.to_owned())),
        };
        let mut findings = survey.findings;
        'programs: for joint in survey.programs {
            // The second try is in case something else killed the first.
            if self.passes_examples(&joint, submission)?
                || self.passes_examples(&joint, submission)?
            {
                continue;
            }
            for &part in joint.parts.iter().filter(|part| known(part).is_none()) {
                let tests = self.run_plan(submission, &Plan::new(self.lab, part, &[])?)?;
                if tests.iter().any(|test| test.failure.is_some()) {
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
    fn passes_examples(&self, joint: &JointProgram, submission: &Submission) -> io::Result<bool> {
        for test in self.lab.structure.tests.iter().filter(|test| test.line == joint.line) {
            let setup = self.setup(&joint.program, submission, test).for_a_slow_build();
            let trial = check_for(self.lab, None, test)?.run(setup, None)?;
            let is_held_against = trial.failure.is_some_and(|failure| match failure.fault {
                Fault::Waiting | Fault::Greedy => false,
                Fault::Endless | Fault::Flood => test.judged != Judged::Status,
                _ => true,
            });
            if is_held_against {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn first_error(findings: &Findings) -> Option<&Finding> {
    findings.iter().flatten().find(|finding| finding.severity == Severity::Error)
}
