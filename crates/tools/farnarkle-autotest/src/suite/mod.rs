//! The lab's test suite. Each exercise is built alone and tested on the lab's board. If it passes
//! there, it is rebuilt and tested on two other boards, one smaller and one bigger in each
//! constant.

mod advice;
pub(crate) mod cases;
mod cause;
mod pairs;
pub(crate) mod player;
mod structure;
pub(crate) mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use farnarkle_runner::Limits;
use farnarkle_submission::{BuildFailure, Builder, Exercise, Language, Settings, Submission};
use farnarkle_transcript::{excerpt, quote};
use rayon::prelude::*;

use self::cause::Inquiry;
use self::tests::{Stage, Subject, Test, stages};
use crate::assessment::STRUCTURE;
use crate::report::{Failure, Fault};
use crate::{Assessment, ExerciseReport, Report, Structure, TestResult};

/// Which tests to run, and how strictly.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only these exercises, if there are any.
    pub only: Vec<Exercise>,
    /// Only the test with this label.
    pub test: Option<String>,
    /// Whether white space at the end of a line counts.
    pub exact: bool,
    /// The flags that another run needs to repeat this one.
    pub flags: Vec<String>,
}

/// The tests, ready to be run on any number of submissions at once.
pub struct Suite {
    builder: Builder,
    selection: Selection,
    limits: Limits,
    exercises: Vec<Plan>,
    checks_structure: bool,
}

/// The tests of one exercise.
struct Plan {
    exercise: Exercise,
    stages: Vec<Stage>,
    /// For each language tried so far, how our own solution failed them, if it did.
    reference: Mutex<HashMap<Language, Option<String>>>,
}

impl Plan {
    fn new(exercise: Exercise) -> Plan {
        Plan { exercise, stages: stages(exercise), reference: Mutex::default() }
    }
}

impl Suite {
    /// Fails if the selection names a test that doesn't exist. The structure is the test labelled
    /// `structure`, and is left out if only some exercises are selected.
    pub fn new(settings: Settings, selection: Selection) -> io::Result<Suite> {
        let is_selected = |label: &str| selection.test.as_ref().is_none_or(|test| test == label);
        let mut exercises = Vec::new();
        for exercise in Exercise::ALL
            .into_iter()
            .filter(|it| selection.only.is_empty() || selection.only.contains(it))
        {
            let mut plan = Plan::new(exercise);
            plan.stages
                .iter_mut()
                .for_each(|stage| stage.tests.retain(|test| is_selected(&test.label)));
            plan.stages.retain(|stage| !stage.tests.is_empty());
            exercises.extend((!plan.stages.is_empty()).then_some(plan));
        }
        let checks_structure = selection.only.is_empty() && is_selected(STRUCTURE);
        if exercises.is_empty() && !checks_structure {
            let label = selection.test.unwrap_or_default();
            return Err(io::Error::other(format!("no test is labelled {label:?}")));
        }
        let (limits, builder) = (settings.limits, Builder::new(settings));
        Ok(Suite { builder, selection, limits, exercises, checks_structure })
    }

    /// The same suite, which checks the structure whatever else was selected.
    #[must_use]
    pub fn with_structure(self) -> Suite {
        Suite { checks_structure: true, ..self }
    }

    /// [Runs](Suite::run) the exercises' tests, and checks the structure too.
    pub fn assess(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Assessment> {
        let report = self.run(folder, submission)?;
        let structure = match submission {
            _ if !self.checks_structure => None,
            Ok(submission) => Some(self.structure(submission, &report)?),
            Err(_) => Some(Structure { findings: Err("the folder cannot be read".to_owned()) }),
        };
        Ok(Assessment { report, structure })
    }

    /// Fails unless our own solution, in this language, passes with this compiler and these limits.
    /// [`Suite::run`] makes sure of that too, but only before it reports a failure.
    pub fn check_setup(&self, language: Language) -> io::Result<()> {
        let plans = self.exercises.par_iter().with_max_len(1);
        plans
            .map(|plan| self.check_reference(plan, language))
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    /// Tests the submission that was read from `folder`. One that could not be read fails.
    pub fn run(
        &self,
        folder: &Path,
        submission: Result<&Submission, &io::Error>,
    ) -> io::Result<Report> {
        let run = |plan: &Plan| {
            let exercise = plan.exercise;
            let submission = match submission {
                Ok(submission) => submission,
                Err(error) => {
                    let why = farnarkle_submission::cause_of(error);
                    let failure = Failure::new("the folder cannot be read", format!("{why}\n"));
                    let test = self.result(folder, &plan.stages[0].tests[0], Some(failure));
                    let remarks = vec![format!("the folder cannot be read: {why}")];
                    return Ok(ExerciseReport { exercise, tests: Ok(vec![test]), remarks });
                }
            };
            let tests = match submission.not_attempted(exercise) {
                Some(why) => Err(why),
                None => Ok(self.run_stages(folder, submission, plan)?),
            };
            if tests.iter().flatten().any(|test| test.failure.is_some()) {
                self.check_reference(plan, submission.language())?;
            }
            Ok(ExerciseReport { exercise, tests, remarks: submission.remarks(&[exercise]) })
        };
        let plans = self.exercises.par_iter().with_max_len(1);
        Ok(Report { exercises: plans.map(run).collect::<io::Result<_>>()? })
    }

    fn check_reference(&self, plan: &Plan, language: Language) -> io::Result<()> {
        let mut known = plan.reference.lock().unwrap_or_else(PoisonError::into_inner);
        if let Entry::Vacant(entry) = known.entry(language) {
            let tests = self.run_stages(Path::new("."), &Submission::reference(language), plan)?;
            let failed = tests.into_iter().find_map(|test| Some((test.label, test.failure?)));
            let account = |(label, failure): (String, Failure)| {
                format!("It failed {label} ({}).\n{}", failure.reason, failure.details.trim_end())
            };
            entry.insert(failed.map(account));
        }
        match &known[&language] {
            None => Ok(()),
            Some(account) => Err(io::Error::other(format!(
                "nobody was marked, because our own correct {} fails with this compiler and these \
                 limits; check --cc, --allow-read and the limits. {account}",
                plan.exercise
            ))),
        }
    }

    fn run_stages(
        &self,
        folder: &Path,
        submission: &Submission,
        plan: &Plan,
    ) -> io::Result<Vec<TestResult>> {
        let (exercise, language) = (plan.exercise, submission.language());
        let mut results: Vec<TestResult> = Vec::new();
        for &Stage { rules, ref tests } in &plan.stages {
            let program = match self.builder.build(submission, exercise, rules)? {
                Ok(program) => program,
                Err(failure) => {
                    let failure = advice::blame_constants(unbuilt(&failure), rules);
                    results.push(self.result(folder, &tests[0], Some(failure)));
                    break;
                }
            };
            let (builder, limits, exact) = (&self.builder, self.limits, self.selection.exact);
            let subject = Subject { program: &program, language, rules, limits, exact };
            let inquiry =
                Inquiry { builder, submission, exercise, rules, builds: Default::default() };
            for test in tests {
                let trial = test.run(subject, None)?;
                let mut result = self.result(folder, test, None);
                result.command = trial.command.unwrap_or(result.command);
                if let Some(failure) = trial.failure {
                    let retry = |program: &_| {
                        Ok(test.run(Subject { program, ..subject }, trial.focus)?.failure)
                    };
                    let mut failure = inquiry.explain(failure, &program, retry)?;
                    failure.details += program.notes();
                    let failure = advice::by_fault(failure, exercise, language);
                    result.failure = Some(advice::blame_constants(failure, rules));
                }
                let is_fatal = result.failure.as_ref().is_some_and(|it| it.fault.is_fatal());
                results.push(result);
                if is_fatal {
                    break;
                }
            }
            if results.iter().any(|result| result.failure.is_some()) {
                break;
            }
        }
        Ok(results)
    }

    fn result(&self, folder: &Path, test: &Test, failure: Option<Failure>) -> TestResult {
        let folder = folder.to_string_lossy();
        let folder =
            if folder.starts_with('-') { format!("./{folder}") } else { folder.into_owned() };
        let words = ["farnarkle", "autotest", &folder, "--test", &test.label];
        let reproduce =
            quote(words.into_iter().chain(self.selection.flags.iter().map(String::as_str)));
        TestResult { label: test.label.clone(), command: test.command.clone(), reproduce, failure }
    }
}

fn unbuilt(failure: &BuildFailure) -> Failure {
    let log = if failure.log.is_empty() {
        String::new()
    } else {
        format!("The compiler said:\n{}", excerpt(failure.log.as_bytes()))
    };
    Failure { fault: Fault::Build, ..Failure::new(&failure.cause, log).hint(&failure.advice) }
}
