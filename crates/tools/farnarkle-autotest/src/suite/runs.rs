//! Building one part, and running each of its tests.

use std::io;
use std::ops::ControlFlow;

use farnarkle_cc::Warning;
use farnarkle_lab::{KnownFault, Part, Submission, Test};
use farnarkle_submission::{Build, Builder, Inspection, Program};

use super::builds::Builds;
use super::plan::Plan;
use crate::explain::clues::Clues;
use crate::explain::experiments::{Experiments, Retry};
use crate::explain::neighbours::Trials;
use crate::failure::Failure;
use crate::failure::cause::Quote;
use crate::failure::symptom::Symptom;
use crate::run;
use crate::run::setup::Setup;
use crate::run::trial::{Caveat, Trial};
use crate::words::caveat::cannot_mark;

/// Builds programs and runs tests on them, with no thought of marks or of the cache.
pub(crate) struct TestRunner {
    pub(crate) builder: Builder,
    pub(crate) exact: bool,
    /// For checking a lab: a run fails if it writes a file that its test does not compare.
    pub(crate) wants_every_file: bool,
}

/// The tests of one part, as far as they have got.
struct Runs<'a> {
    runner: &'a TestRunner,
    submission: &'a Submission,
    part: &'static Part,
    trials: Trials,
    /// Made at the first failure.
    inspection: Option<Inspection>,
    /// Those of the first program that was built.
    warnings: Option<Vec<Warning>>,
}

impl TestRunner {
    /// Fails if this machine cannot make every check that could change a verdict on this work.
    pub(crate) fn require_checks(&self, submission: &Submission) -> io::Result<()> {
        let missing = self.builder.missing_check(submission)?;
        missing.map_or(Ok(()), |check| Err(io::Error::other(cannot_mark(&check))))
    }

    /// Runs every test that has a program to run on. A part may need what the student has changed in a
    /// header, and then only their own files fit it. So it has a second try with those.
    pub(super) fn run_plan(&self, submission: &Submission, plan: &Plan) -> io::Result<Trials> {
        let alone = self.run_stages(submission, plan, |build| build)?;
        let may_use_own_files = !plan.part.is_own_tests() && !submission.lab().is_handout;
        if alone.failures().next().is_none() || !submission.changes_a_header() || !may_use_own_files
        {
            return Ok(alone);
        }
        let together = self.run_stages(submission, plan, |build| build.with_own_files())?;
        // With as many passes, the one that ran more tests is the one that could be built.
        let merit = |trials: &Trials| (trials.0.len() - trials.failures().count(), trials.0.len());
        Ok(if merit(&together) > merit(&alone) { together } else { alone })
    }

    fn run_stages(
        &self,
        submission: &Submission,
        plan: &Plan,
        adjust: fn(Build) -> Build,
    ) -> io::Result<Trials> {
        let (part, trials) = (plan.part, Trials::default());
        let mut runs =
            Runs { runner: self, submission, part, trials, inspection: None, warnings: None };
        // A program that does not build, or own tests that fail, make its later stages pointless.
        let mut hopeless_lines = Vec::new();
        for stages in plan.by_variant() {
            let variant = &stages[0][0].variant;
            let mut builds = Builds::new(adjust(self.builder.start(submission, part, variant)));
            for stage in stages {
                if !hopeless_lines.contains(&stage[0].line)
                    && !runs.run_stage(&mut builds, stage)?
                    && variant == submission.lab().usual_variant()
                {
                    hopeless_lines.push(stage[0].line);
                }
            }
        }
        runs.trials.point_to_the_best();
        runs.trials.warn_if_passing(runs.warnings.unwrap_or_default());
        Ok(runs.trials)
    }

    /// Runs the lab's own tests on some of its own `code`, with no search for causes. Each failure goes
    /// to `each`. With a `fault`, that is in the other files of every program too.
    pub(crate) fn try_each(
        &self,
        code: &Submission,
        plan: &Plan,
        fault: Option<&KnownFault>,
        mut each: impl FnMut(&Test, Failure) -> ControlFlow<()>,
    ) -> io::Result<()> {
        for stages in plan.by_variant() {
            let mut builds =
                Builds::new(self.builder.start(code, plan.part, &stages[0][0].variant));
            for stage in stages {
                let program =
                    match builds.link(stage[0].line, code.lab().fault_of(stage[0]).or(fault))? {
                        Ok(program) => program,
                        Err(failure) => {
                            let _ = each(stage[0], Failure::new(Symptom::NotBuilt(failure)));
                            return Ok(());
                        }
                    };
                for test in stage.iter().filter(|test| !test.is_added) {
                    let setup = self.setup(code, Some(plan.part), test, &program);
                    if let Some(failure) = builds.verdict(setup)?.0.failure
                        && each(test, failure).is_break()
                    {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// A test's limits come from the lab and the user, and from nothing that has happened so far.
    pub(super) fn setup<'a>(
        &self,
        submission: &Submission,
        part: Option<&'static Part>,
        test: &'static Test,
        program: &'a Program,
    ) -> Setup<'a> {
        let (lab, language, limits) =
            (submission.lab(), submission.language(), program.limits(test.times));
        Setup {
            lab,
            part,
            test,
            program,
            language,
            limits,
            exact: self.exact || lab.is_exact,
            wants_every_file: self.wants_every_file,
            is_unbuffered: false,
            has_stopwatch: false,
        }
    }
}

impl Runs<'_> {
    /// Returns whether the program is worth any further stages.
    fn run_stage(&mut self, builds: &mut Builds, stage: &[&'static Test]) -> io::Result<bool> {
        let (lab, line) = (self.submission.lab(), stage[0].line);
        let fault = lab.fault_of(stage[0]);
        let program = match builds.link(line, fault)? {
            Ok(program) => program,
            Err(failure) => {
                self.trials.add(
                    lab,
                    stage[0],
                    Trial::of(Some(Failure::new(Symptom::NotBuilt(failure)))),
                );
                return Ok(fault.is_some());
            }
        };
        let mut verdicts = Vec::new();
        for test in stage {
            let setup = self.runner.setup(self.submission, Some(self.part), test, &program);
            verdicts.push((setup, builds.verdict(setup)?));
        }

        let build = &builds.sanitized;
        self.warnings.get_or_insert_with(|| build.warnings(&program));
        let experiments = Experiments::new(build, self.submission, self.part, line);
        for (setup, (mut trial, judged)) in verdicts {
            if let Some(mut failure) = trial.failure.take() {
                self.find_cause(setup, &judged, &trial, &experiments, &mut failure)?;
                if fault.is_none() {
                    self.add_clues(build, setup, &mut failure)?;
                }
                trial.failure = Some(failure);
            }
            for caveat in &mut trial.caveats {
                if let Caveat::Leak(leak, quotes) = caveat {
                    *quotes = Quote::all_in(leak, self.submission);
                }
            }
            let is_fatal = setup.test.is_a_condition() && trial.failure.is_some();
            let (files, printed) = (program.files().to_vec(), Vec::new());
            self.trials.add(lab, setup.test, Trial { files, printed, ..trial });
            if is_fatal {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Experiments take time, so a second timeout gets none, and nor does a test that repeats one which has
    /// failed already. The verdict came from the `judged` program.
    fn find_cause(
        &self,
        setup: Setup,
        judged: &Program,
        trial: &Trial,
        experiments: &Experiments,
        failure: &mut Failure,
    ) -> io::Result<()> {
        // Own tests that have passed once are better explained by that than by the line where they failed.
        if failure.cause.is_none() || failure.symptom.diagnosis().is_none() {
            failure.cause = experiments.plain_cause(failure).or(failure.cause.take());
        }
        if self.trials.has_timeout_like(failure) {
            failure.evidence.follows_a_timeout = true;
            return Ok(());
        }
        run::illustrate(Setup { program: judged, ..setup }, trial, failure)?;
        if self.trials.original_failed(setup.test) != Some(true) {
            let retry = Retry { setup, cases: trial.cases_to_repeat() };
            failure.cause = experiments.find_cause(failure, retry)?.or(failure.cause.take());
        }
        Ok(())
    }

    fn add_clues(&mut self, build: &Build, setup: Setup, failure: &mut Failure) -> io::Result<()> {
        let inspection = match &mut self.inspection {
            Some(inspection) => inspection,
            none => none.insert(build.inspection(setup.program)?),
        };
        let clues = Clues { submission: self.submission, part: self.part, inspection };
        failure.evidence.code =
            Some(clues.gather(failure, setup.program, &setup.lab.lines[setup.test.line]));
        Ok(())
    }
}
