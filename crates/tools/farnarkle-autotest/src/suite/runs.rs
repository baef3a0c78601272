//! Running every test of one part.

use std::io;

use farnarkle_cc::listed;
use farnarkle_lab::{Submission, Test};
use farnarkle_submission::{Build, BuildFailure, Evidence, Program};
use farnarkle_transcript::excerpt;
use serde::{Deserialize, Serialize};

use super::cause::Experiments;
use super::clues::Clues;
use super::plan::{Plan, Planned, Stage};
use super::{Setup, Tester, Trial, advice};
use crate::failure::{Failure, Fault};

/// One test's result. Nothing in it depends on where the submission is, so it can be cached.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Finished {
    pub(super) label: String,
    pub(super) command: String,
    pub(super) failure: Option<Failure>,
    pub(super) warning: Option<String>,
    /// The student's files of C that its program was built from.
    pub(super) files: Vec<String>,
}

/// The tests of one part, as far as they have got.
struct Runs<'a> {
    tester: &'a Tester,
    submission: &'a Submission,
    plan: &'a Plan,
    results: Vec<Finished>,
    is_right_with_usual_constants: bool,
    /// Gathered at the first failure.
    evidence: Option<Evidence>,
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
            is_right_with_usual_constants: true,
            evidence: None,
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
        runs.lead_with_the_best();
        Ok(runs.results)
    }

    /// A test's limits come from the lab and the user, and from nothing that has happened so far.
    pub(super) fn setup<'a>(
        &self,
        program: &'a Program,
        submission: &Submission,
        test: &Test,
    ) -> Setup<'a> {
        let (language, exact) = (submission.language(), self.request.exact);
        Setup { program, language, limits: program.limits(test.times), exact, is_unbuffered: false }
    }
}

impl Runs<'_> {
    /// Returns whether the program is worth any further stages.
    fn run_stage(&mut self, build: &mut Build, stage: &Stage) -> io::Result<bool> {
        let program = match build.link(stage.line, stage.fault)? {
            Ok(program) => program,
            Err(failure) => {
                self.finish(stage, &stage.tests[0], Trial::of(Some(unbuilt(&failure))), &[]);
                return Ok(stage.fault.is_some());
            }
        };
        let mut trials = Vec::new();
        for planned in &stage.tests {
            let setup = self.tester.setup(&program, self.submission, &planned.test);
            trials.push(planned.check.verdict(build, setup)?);
        }
        let experiments = Experiments::new(build, self.submission, self.plan.part, stage.line);
        for (planned, mut trial) in stage.tests.iter().zip(trials) {
            if let Some(failure) = trial.failure.take() {
                let failure =
                    self.explain(planned, &program, &experiments, failure, trial.focus)?;
                trial.failure = Some(match stage.fault {
                    Some(_) => failure,
                    None => self.add_clues(build, planned, &program, failure)?,
                });
            }
            let is_fatal = planned.is_a_condition() && trial.failure.is_some();
            self.finish(stage, planned, trial, program.files());
            if is_fatal {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Experiments take time, so a second timeout gets none, and nor does a test that repeats one which has
    /// failed already.
    fn explain(
        &self,
        planned: &Planned,
        program: &Program,
        experiments: &Experiments,
        failure: Failure,
        focus: Option<usize>,
    ) -> io::Result<Failure> {
        let setup = self.tester.setup(program, self.submission, &planned.test);
        let mut failure = experiments.read(failure);
        let is_a_timeout = matches!(failure.fault, Fault::Endless | Fault::Waiting);
        let mut earlier_failures = self.results.iter().flat_map(|result| &result.failure);
        if is_a_timeout && earlier_failures.any(|earlier| earlier.fault == failure.fault) {
            return Ok(Failure { identity: failure.reason.clone(), ..failure });
        }
        planned.check.illustrate(Setup { is_unbuffered: true, ..setup }, focus, &mut failure)?;
        if self.earlier_result(planned).is_none_or(|earlier| earlier.failure.is_none()) {
            let retry = |program: &Program| {
                let setup = Setup { program, ..setup }.for_a_slow_build();
                Ok(planned.check.run(setup, focus)?.failure)
            };
            failure = experiments.explain(failure, program, &retry)?;
        }
        Ok(failure)
    }

    fn add_clues(
        &mut self,
        build: &Build,
        planned: &Planned,
        program: &Program,
        failure: Failure,
    ) -> io::Result<Failure> {
        let evidence = match &mut self.evidence {
            Some(evidence) => evidence,
            none => none.insert(build.evidence(program)?),
        };
        let (submission, part) = (self.submission, self.plan.part);
        let mut failure = Clues { submission, part, evidence }.add_to(failure);
        if !evidence.variables.is_empty() {
            let variables = listed(evidence.variables.iter().map(String::as_str));
            planned.check.consider_variables(&variables, &mut failure);
        }
        failure.asides += program.notes();
        failure = advice::by_fault(failure, part, submission.language());
        let is_a_repeat = self.earlier_result(planned).is_some_and(|it| it.failure.is_some());
        if is_a_repeat || (!failure.warnings.is_empty() && failure.fault != Fault::OwnTests) {
            failure.drop_general_hint();
        }
        Ok(failure)
    }

    /// With other constants, a failure always says so. They are blamed only if the same passed with the usual ones.
    fn finish(&mut self, stage: &Stage, planned: &Planned, trial: Trial, files: &[String]) {
        let Trial { mut failure, command, warning, .. } = trial;
        let lab = self.tester.lab;
        if self.is_usual(stage) {
            self.is_right_with_usual_constants &= failure.is_none();
        } else if let Some(mut seen) = failure {
            let earlier = self.earlier_result(planned);
            if earlier.map_or(self.is_right_with_usual_constants, |it| it.failure.is_none()) {
                seen = advice::blame_constants(seen, &stage.variant, lab.usual_variant());
            }
            seen.reason += &format!(" on {}", stage.variant.name());
            failure = Some(seen);
        }
        let (label, command) = (planned.test.label.clone(), planned.command(lab, command));
        self.results.push(Finished { label, command, failure, warning, files: files.to_vec() });
    }

    /// The first failure is the one that gets read, so it points to any later one that shows a cause.
    /// What is found with other constants may hold only for those, so it is not passed on.
    fn lead_with_the_best(&mut self) {
        let test_of = |result: &Finished| {
            self.plan.tests().map(|planned| &planned.test).find(|test| test.label == result.label)
        };
        let mut failed = self.results.iter_mut().filter(|result| result.failure.is_some());
        let Some(first) = failed.next() else { return };
        let variant = test_of(first).map(|test| &test.variant);
        let best = failed
            .filter(|it| {
                test_of(it).is_some_and(|test| !test.is_hidden && Some(&test.variant) == variant)
            })
            .filter_map(|it| Some((&it.label, it.failure.as_ref()?)))
            .filter_map(|(label, failure)| Some((failure.rank(), label, failure.finding()?)))
            .min_by_key(|&(rank, ..)| rank);
        if let (Some(first), Some((rank, label, finding))) = (&mut first.failure, best)
            && first.rank() == 3
            // A mere pattern adds little to a compiler's warning.
            && (rank < 3 || first.warnings.is_empty())
        {
            let is_a_crash = rank == 1;
            let place = if is_a_crash { 0 } else { first.warnings.len() };
            let pointer =
                format!("Test {label} found something that may be behind this too:\n{finding}");
            first.warnings.insert_str(place, &pointer);
            first.drop_general_hint();
        }
    }

    fn is_usual(&self, stage: &Stage) -> bool {
        stage.variant == *self.tester.lab.usual_variant()
    }

    /// What came of the test that this one repeats.
    fn earlier_result(&self, planned: &Planned) -> Option<&Finished> {
        let earlier = self.plan.tests().find(|earlier| planned.test.is_like(&earlier.test))?;
        self.results.iter().find(|result| result.label == earlier.test.label)
    }
}

pub(super) fn unbuilt(failure: &BuildFailure) -> Failure {
    let log = if failure.log.is_empty() {
        String::new()
    } else {
        format!("The compiler said:\n{}", excerpt(failure.log.as_bytes()))
    };
    let identity = format!("{log}{}", failure.advice);
    Failure {
        fault: Fault::Build,
        identity,
        ..Failure::new(&failure.cause, log).hint(&failure.advice)
    }
}
