//! Running every test of one part.

use std::io;
use std::time::{Duration, Instant};

use farnarkle_lab::Submission;
use farnarkle_submission::{Build, BuildFailure, Program};
use farnarkle_transcript::excerpt;
use serde::{Deserialize, Serialize};

use super::cause::Experiments;
use super::plan::{Plan, Planned, Stage};
use super::{Patience, Setup, Tester, advice};
use crate::report::{Failure, Fault};

/// One test's result. Nothing in it depends on where the submission is, so it can be cached.
#[derive(Serialize, Deserialize)]
pub(super) struct Finished {
    pub(super) label: String,
    pub(super) command: String,
    pub(super) failure: Option<Failure>,
}

impl Finished {
    pub(super) fn new(planned: &Planned, failure: Option<Failure>) -> Finished {
        Finished { label: planned.test.label.clone(), command: planned.check.command(), failure }
    }
}

/// The tests of one part, as far as they have got.
struct Runs<'a> {
    tester: &'a Tester,
    submission: &'a Submission,
    plan: &'a Plan,
    results: Vec<Finished>,
    /// After one timeout of a kind, the other tests get far less of that kind of time. So an endless
    /// loop is paid for once.
    has_run_on: bool,
    has_waited: bool,
    slowest_pass: Duration,
    is_right_with_usual_constants: bool,
}

impl Tester {
    /// Runs every test that has a program to run on. A part may need what the student has changed in a
    /// header, and then only their own files fit it. So it has a second try with those.
    pub(super) fn run_plan(
        &self,
        submission: &Submission,
        plan: &Plan,
    ) -> io::Result<Vec<Finished>> {
        let alone = self.run_stages(submission, plan, |build| build)?;
        let needs_our_files = plan.tests().any(Planned::is_a_condition);
        let has_failed = alone.iter().any(|test| test.failure.is_some());
        if !has_failed || !submission.changes_a_header() || needs_our_files || self.lab.is_handout {
            return Ok(alone);
        }
        let together = self.run_stages(submission, plan, |build| build.with_own_files())?;
        // With as many passes, the one that ran more tests is the one that could be built.
        let merit = |tests: &[Finished]| {
            (tests.iter().filter(|test| test.failure.is_none()).count(), tests.len())
        };
        Ok(if merit(&together) > merit(&alone) { together } else { alone })
    }

    fn run_stages(
        &self,
        submission: &Submission,
        plan: &Plan,
        adjust: fn(Build) -> Build,
    ) -> io::Result<Vec<Finished>> {
        let mut runs = Runs {
            tester: self,
            submission,
            plan,
            results: Vec::new(),
            has_run_on: false,
            has_waited: false,
            slowest_pass: Duration::ZERO,
            is_right_with_usual_constants: true,
        };
        // A program that does not build, or own tests that fail, make its later stages pointless.
        let mut hopeless_lines = Vec::new();
        for stages in plan.stages.chunk_by(|one, next| one.variant == next.variant) {
            let mut build = adjust(self.builder.start(submission, plan.part, &stages[0].variant));
            for stage in stages {
                if !hopeless_lines.contains(&stage.line)
                    && !runs.run_stage(&mut build, stage)?
                    && runs.is_usual(stage)
                {
                    hopeless_lines.push(stage.line);
                }
            }
        }
        Ok(runs.results)
    }

    pub(super) fn setup<'a>(&self, program: &'a Program, submission: &Submission) -> Setup<'a> {
        let (language, exact) = (submission.language(), self.request.exact);
        Setup { program, language, limits: self.limits, exact, patience: Patience::FULL }
    }
}

impl Runs<'_> {
    /// Returns whether the program is worth any further stages.
    fn run_stage(&mut self, build: &mut Build, stage: &Stage) -> io::Result<bool> {
        let program = match build.link(stage.line, stage.fault)? {
            Ok(program) => program,
            Err(failure) => {
                self.finish(stage, Finished::new(&stage.tests[0], Some(unbuilt(&failure))));
                return Ok(stage.fault.is_some());
            }
        };
        let experiments = Experiments::new(build, self.submission, stage.line);
        for planned in &stage.tests {
            let finished = self.run_test(stage, planned, &program, &experiments)?;
            let is_fatal = planned.is_a_condition() && finished.failure.is_some();
            self.finish(stage, finished);
            if is_fatal {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn run_test(
        &mut self,
        stage: &Stage,
        planned: &Planned,
        program: &Program,
        experiments: &Experiments,
    ) -> io::Result<Finished> {
        let patient = self.tester.setup(program, self.submission);
        let setup = Setup { patience: self.patience(stage, planned)?, ..patient };
        let clock = Instant::now();
        let mut trial = planned.check.run(setup, None)?;
        // A program that something else killed looks as if it crashed, but only the once.
        if trial.failure.as_ref().is_some_and(|failure| failure.fault == Fault::Crash) {
            trial = planned.check.run(setup, None)?;
        }
        let mut finished = Finished::new(planned, None);
        finished.command = trial.command.unwrap_or(finished.command);
        let Some(mut failure) = trial.failure else {
            if stage.fault.is_none() {
                self.slowest_pass = self.slowest_pass.max(clock.elapsed());
            }
            return Ok(finished);
        };

        let was_hurried = match failure.fault {
            Fault::Endless => std::mem::replace(&mut self.has_run_on, true),
            Fault::Waiting => std::mem::replace(&mut self.has_waited, true),
            _ => false,
        };
        if was_hurried {
            failure.reason = "cut short, after an earlier test's timeout".to_owned();
        }
        if let Some(earlier) = self.earlier_failure(planned).filter(|_| !was_hurried) {
            (failure.reason, failure.hint) = (earlier.reason.clone(), earlier.hint.clone());
        } else if self.is_usual(stage) || self.is_right_with_usual_constants {
            let retry = |program: &_| {
                Ok(planned.check.run(Setup { program, ..patient }, trial.focus)?.failure)
            };
            failure = experiments.explain(failure, program, retry)?;
        }
        if stage.fault.is_none() {
            failure.details += program.notes();
        }
        let failure = advice::by_fault(failure, self.plan.part, self.submission.language());
        Ok(Finished { failure: Some(failure), ..finished })
    }

    /// Where the usual constants have failed too, that failure is the one to explain.
    fn finish(&mut self, stage: &Stage, mut finished: Finished) {
        if self.is_usual(stage) {
            self.is_right_with_usual_constants &= finished.failure.is_none();
        } else if self.is_right_with_usual_constants {
            let blame = |failure| {
                advice::blame_constants(failure, &stage.variant, self.tester.lab.usual_variant())
            };
            finished.failure = finished.failure.map(blame);
        }
        self.results.push(finished);
    }

    fn is_usual(&self, stage: &Stage) -> bool {
        stage.variant == *self.tester.lab.usual_variant()
    }

    /// How the test that this one repeats failed, if it did.
    fn earlier_failure(&self, planned: &Planned) -> Option<&Failure> {
        let earlier = self.plan.tests().find(|earlier| planned.test.is_like(&earlier.test))?;
        self.results.iter().find(|result| result.label == earlier.test.label)?.failure.as_ref()
    }

    /// A hurried run has a small share of the limit, and some times what a right program takes. A run
    /// with a fault in it is always hurried, since the fault may be an endless loop.
    fn patience(&self, stage: &Stage, planned: &Planned) -> io::Result<Patience> {
        let has_fault = stage.fault.is_some();
        if !has_fault && !self.has_run_on && !self.has_waited {
            return Ok(Patience::FULL);
        }
        let mut known = None;
        if !has_fault {
            let times = self.tester.check_solution(self.plan, self.submission.language())?;
            known = times.get(&planned.test.label).copied();
        }
        let shares = if known.is_none() || planned.check.needs_time_to_think() { 6 } else { 50 };
        let usual = 4 * known.unwrap_or_default() + 2 * self.slowest_pass;
        let cut = |is_hurried: bool, seconds: u32| match is_hurried || has_fault {
            true => Duration::from_secs(seconds.into()) / shares + usual,
            false => Duration::MAX,
        };
        let limits = self.tester.limits;
        Ok(Patience {
            cpu: cut(self.has_run_on, limits.cpu_seconds),
            wall: cut(self.has_waited, limits.wall_seconds),
        })
    }
}

pub(super) fn unbuilt(failure: &BuildFailure) -> Failure {
    let log = if failure.log.is_empty() {
        String::new()
    } else {
        format!("The compiler said:\n{}", excerpt(failure.log.as_bytes()))
    };
    Failure { fault: Fault::Build, ..Failure::new(&failure.cause, log).hint(&failure.advice) }
}
