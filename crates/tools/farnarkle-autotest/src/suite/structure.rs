//! The structure verdict: the survey's findings, and the lab's examples run on the student's own
//! files together.

use std::io;

use farnarkle_core::lab_board;
use farnarkle_runner::Ending;
use farnarkle_submission::{Exercise, Finding, JointProgram, SECRET_VARIABLE, Submission};

use super::cases::cases;
use super::tests::{PATIENT, Subject};
use super::{Plan, Suite};
use crate::report::Fault;
use crate::{Report, Verdict};

impl Suite {
    /// A failure together counts only against exercises that pass alone. `report` may say which do.
    pub(super) fn structure(
        &self,
        submission: &Submission,
        report: &Report,
    ) -> io::Result<Result<Vec<Finding>, String>> {
        let known = |exercise| {
            report.exercises.iter().find(|it| it.exercise == exercise).map(|it| it.verdict())
        };
        let survey =
            match self.builder.survey(submission, &|it| known(it) != Some(Verdict::Failed))? {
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
            for &exercise in joint.exercises.iter().filter(|&&it| known(it).is_none()) {
                let tests = self.run_plan(submission, &Plan::new(exercise))?;
                if tests.iter().any(|test| test.failure.is_some()) {
                    continue 'programs;
                }
            }
            findings.insert(0, joint.if_it_fails);
            break;
        }
        Ok(Ok(findings))
    }

    /// These programs are not optimised, so passing a limit is not held against them.
    fn passes_examples(&self, joint: &JointProgram, submission: &Submission) -> io::Result<bool> {
        let (program, rules) = (&joint.program, lab_board());
        let exercise = joint.exercises[joint.exercises.len() - 1];
        if exercise == Exercise::Player {
            let ending = program.job()?.env(SECRET_VARIABLE, "3 5 4 5").run(b"")?.ending;
            return Ok(matches!(ending, Ending::Exited(0) | Ending::Over(_)));
        }
        let (language, limits) = (submission.language(), self.limits);
        let subject = Subject {
            program,
            language,
            rules,
            limits,
            exact: self.selection.exact,
            patience: PATIENT,
        };
        // The lab's count_test prints both counts.
        let exercise = if exercise == Exercise::Play { exercise } else { Exercise::CountArkles };
        for case in cases(exercise, rules).iter().filter(|case| case.label.contains("example")) {
            if case
                .check(subject)?
                .is_some_and(|it| !matches!(it.fault, Fault::Waiting | Fault::Greedy))
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
