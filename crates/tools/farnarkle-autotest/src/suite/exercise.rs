//! Running every test of one exercise.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use farnarkle_core::lab_board;
use farnarkle_submission::{BuildFailure, Exercise, Language, Submission};
use farnarkle_transcript::excerpt;
use serde::{Deserialize, Serialize};

use super::cause::Inquiry;
use super::tests::{Check, PATIENT, Stage, Subject, stages};
use super::{Suite, advice};
use crate::report::{Failure, Fault};

/// The tests of one exercise.
pub(super) struct Plan {
    pub(super) exercise: Exercise,
    pub(super) stages: Vec<Stage>,
    /// For each language so far, how long our own solution took over its quickest test, or how it failed.
    reference: Mutex<HashMap<Language, Result<Duration, String>>>,
}

/// One test's result. Nothing in it depends on where the submission is, so it can be cached.
#[derive(Serialize, Deserialize)]
pub(super) struct Finished {
    pub(super) label: String,
    pub(super) command: String,
    pub(super) failure: Option<Failure>,
}

impl Plan {
    pub(super) fn new(exercise: Exercise) -> Plan {
        Plan { exercise, stages: stages(exercise), reference: Mutex::default() }
    }
}

impl Suite {
    /// Runs every test that has a program to run on. After one timeout the others get far less time,
    /// so that an endless loop is paid for once.
    pub(super) fn run_plan(
        &self,
        submission: &Submission,
        plan: &Plan,
    ) -> io::Result<Vec<Finished>> {
        let (exercise, language, builder) = (plan.exercise, submission.language(), &self.builder);
        let (mut results, mut patience, mut slowest_pass) =
            (Vec::<Finished>::new(), PATIENT, Duration::ZERO);
        let mut is_right_on_the_labs_board = true;
        for &Stage { rules, ref tests } in &plan.stages {
            // Where the lab's board has failed too, that failure is the one to explain.
            let is_telling = rules == lab_board() || is_right_on_the_labs_board;
            let blame = |failure| {
                if rules != lab_board() && is_telling {
                    advice::blame_constants(failure, rules)
                } else {
                    failure
                }
            };
            let program = match builder.build(submission, exercise, rules)? {
                Ok(program) => program,
                Err(failure) => {
                    let (label, command) = (tests[0].label.clone(), tests[0].command.clone());
                    results.push(Finished {
                        label,
                        command,
                        failure: Some(blame(unbuilt(&failure))),
                    });
                    if rules == lab_board() {
                        break;
                    }
                    continue;
                }
            };
            let inquiry =
                Inquiry { builder, submission, exercise, rules, builds: Default::default() };
            for test in tests {
                let subject = Subject {
                    program: &program,
                    language,
                    rules,
                    limits: self.limits,
                    exact: self.selection.exact,
                    patience,
                };
                let clock = Instant::now();
                let mut trial = test.run(subject, None)?;
                // A program that something else killed looks as if it crashed, but only the once.
                if trial.failure.as_ref().is_some_and(|failure| failure.fault == Fault::Crash) {
                    trial = test.run(subject, None)?;
                }
                let (label, command) =
                    (test.label.clone(), trial.command.unwrap_or(test.command.clone()));
                let Some(mut failure) = trial.failure else {
                    slowest_pass = slowest_pass.max(clock.elapsed());
                    results.push(Finished { label, command, failure: None });
                    continue;
                };

                let was_hurried = match failure.fault {
                    Fault::Endless => patience.0 != PATIENT.0,
                    Fault::Waiting => patience.1 != PATIENT.1,
                    _ => false,
                };
                let same =
                    |it: &&Finished| label.strip_suffix(&format!("_{rules}")) == Some(&it.label);
                let earlier = results.iter().find(same).and_then(|it| it.failure.as_ref());
                if was_hurried {
                    failure.reason = "cut short, after an earlier test's timeout".to_owned();
                } else if matches!(failure.fault, Fault::Endless | Fault::Waiting) {
                    let usual = 4 * self.check_reference(plan, language)? + 2 * slowest_pass;
                    patience = self.after_timeout(failure.fault, exercise, usual, patience);
                }
                if let Some(earlier) = earlier.filter(|_| !was_hurried) {
                    failure = Failure {
                        reason: earlier.reason.clone(),
                        hint: earlier.hint.clone(),
                        ..failure
                    };
                } else if is_telling {
                    let retry = |program: &_| {
                        Ok(test
                            .run(Subject { program, patience: PATIENT, ..subject }, trial.focus)?
                            .failure)
                    };
                    failure = inquiry.explain(failure, &program, retry)?;
                }
                failure.details += program.notes();
                results.push(Finished {
                    label,
                    command,
                    failure: Some(blame(advice::by_fault(failure, exercise, language))),
                });
            }
            if rules == lab_board() {
                is_right_on_the_labs_board = results.iter().all(|result| result.failure.is_none());
            }
        }
        Ok(results)
    }

    /// A small share of the limit, and as long again as a right program `usual`ly takes. A player
    /// has real thinking to do, so it keeps more.
    fn after_timeout(
        &self,
        fault: Fault,
        exercise: Exercise,
        usual: Duration,
        (cpu, wall): (Duration, Duration),
    ) -> (Duration, Duration) {
        let share = |seconds: u32| {
            Duration::from_secs(seconds.into()) / if exercise == Exercise::Player { 6 } else { 50 }
                + usual
        };
        match fault {
            Fault::Endless => (share(self.limits.cpu_seconds), wall),
            _ => (cpu, share(self.limits.wall_seconds)),
        }
    }

    /// Fails unless our own solution passes. Otherwise, gives the time of its quickest test.
    pub(super) fn check_reference(&self, plan: &Plan, language: Language) -> io::Result<Duration> {
        let mut known = plan.reference.lock().unwrap_or_else(PoisonError::into_inner);
        let result = match known.entry(language) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.try_reference(plan, language)?),
        };
        result.clone().map_err(|account| {
            io::Error::other(format!(
                "nobody was marked, because our own correct {} fails with this compiler and these \
                 limits; check --cc, --allow-read, the limits and ulimit -a. {account}",
                plan.exercise
            ))
        })
    }

    /// A tutor's own tests are left out, since they may ask for more than the lab does.
    fn try_reference(
        &self,
        plan: &Plan,
        language: Language,
    ) -> io::Result<Result<Duration, String>> {
        let account = |label: &str, it: Failure| {
            format!("It failed {label} ({}).\n{}", it.reason, it.details.trim_end())
        };
        let (reference, mut quickest) = (Submission::reference(language), None::<Duration>);
        for &Stage { rules, ref tests } in &plan.stages {
            let program = match self.builder.build(&reference, plan.exercise, rules)? {
                Ok(program) => program,
                Err(failure) => return Ok(Err(account(&tests[0].label, unbuilt(&failure)))),
            };
            let subject = Subject {
                program: &program,
                language,
                rules,
                limits: self.limits,
                exact: true,
                patience: PATIENT,
            };
            for test in tests.iter().filter(|test| !matches!(test.check, Check::Own(_))) {
                let clock = Instant::now();
                if let Some(failure) = test.run(subject, None)?.failure {
                    return Ok(Err(account(&test.label, failure)));
                }
                quickest = Some(clock.elapsed().min(quickest.unwrap_or(Duration::MAX)));
            }
        }
        Ok(Ok(quickest.unwrap_or_default()))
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
