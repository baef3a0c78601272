//! The trait that every kind of test implements, and the program and limits that a test is given.

use std::io;
use std::time::Duration;

use farnarkle_lab::{Lab, Language, Variant};
use farnarkle_runner::{Job, Limits};
use farnarkle_submission::{Build, Program};

use crate::failure::{Failure, Fault};
use crate::farnarkle;

const LONGEST_GLIMPSE: Duration = Duration::from_secs(2);

/// One test, ready to be run on any build of its program.
pub(crate) trait Check: Send + Sync {
    /// What it runs, in a few words.
    fn command(&self) -> String;

    /// With a `focus`, only that case of the test is run.
    fn run(&self, setup: Setup, focus: Option<usize>) -> io::Result<Trial>;

    /// Makes all the runs that its verdict takes. The program in `setup` is the last that `build` made.
    fn verdict(&self, _build: &mut Build, setup: Setup) -> io::Result<Trial> {
        let trial = self.run(setup, None)?;
        // A program that something else killed looks as if it crashed, but only the once.
        if trial.failure.as_ref().is_some_and(|failure| failure.fault == Fault::Crash) {
            return self.run(setup, None);
        }
        Ok(trial)
    }

    /// Runs a test that has failed once more, to show it better. By default, that is only so that what
    /// was printed before a crash is not lost.
    fn illustrate(
        &self,
        setup: Setup,
        focus: Option<usize>,
        failure: &mut Failure,
    ) -> io::Result<()> {
        if failure.fault == Fault::Crash
            && let Some(again) = self.run(setup, focus)?.failure
            && again.fault == Fault::Crash
        {
            failure.run = again.run;
        }
        Ok(())
    }

    /// Adds what it means for this test that the student's files keep these `variables` between calls.
    fn consider_variables(&self, _variables: &str, _failure: &mut Failure) {}
}

/// A program, and how to judge it.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) program: &'a Program,
    pub(crate) language: Language,
    pub(crate) limits: Limits,
    pub(crate) exact: bool,
    /// Whether each thing is sent as soon as it is printed.
    pub(crate) is_unbuffered: bool,
}

impl Setup<'_> {
    pub(crate) fn job(&self) -> io::Result<Job> {
        let job = self.program.job_within(self.limits)?;
        Ok(if self.is_unbuffered { job.env("AUTOTEST_UNBUFFERED", "1") } else { job })
    }

    /// For a run that only shows how a failure begins, and decides no verdict.
    pub(crate) fn for_a_glimpse(self, cpu: Duration) -> Self {
        let (cpu, wall) = (self.limits.cpu.min(cpu), self.limits.wall.min(LONGEST_GLIMPSE));
        Setup { limits: Limits { cpu, wall, ..self.limits }, ..self }
    }

    /// For a build that may be slower than the one that the lab's limits were set for.
    pub(super) fn for_a_slow_build(self) -> Self {
        Setup { limits: self.limits.as_patient_as(self.program.usual_limits()), ..self }
    }
}

/// What came of a test.
#[derive(Default)]
pub(crate) struct Trial {
    pub(crate) failure: Option<Failure>,
    /// The number of the case that failed, in a test that tries many.
    pub(crate) focus: Option<usize>,
    /// What was tried, if it was less than the test's own command says.
    pub(crate) command: Option<String>,
    /// Something that passed here, and may well not elsewhere.
    pub(crate) warning: Option<String>,
}

impl Trial {
    pub(crate) fn failed(failure: Failure, focus: usize) -> Trial {
        Trial { failure: Some(failure), focus: Some(focus), ..Trial::default() }
    }

    pub(super) fn of(failure: Option<Failure>) -> Trial {
        Trial { failure, ..Trial::default() }
    }
}

/// How a test starts its program.
#[derive(Clone)]
pub(crate) struct Call {
    pub(crate) args: Vec<String>,
    pub(crate) variables: Vec<(&'static str, String)>,
    /// What a student must know of those, to make sense of a failure.
    pub(crate) preface: String,
    files: Vec<(String, &'static [u8])>,
}

impl Call {
    /// `data` has the name of each file that the program finds, and its path in the lab.
    pub(crate) fn new(
        lab: &'static Lab,
        args: &[String],
        variant: &Variant,
        data: &[(String, String)],
    ) -> io::Result<Call> {
        let files =
            data.iter().filter_map(|(name, path)| Some((name.clone(), lab.file(path)?))).collect();
        let mut call =
            Call { args: args.to_vec(), variables: Vec::new(), preface: String::new(), files };
        if lab.is_farnarkle {
            farnarkle::translate(&mut call, variant).map_err(io::Error::other)?;
        }
        Ok(call)
    }

    pub(crate) fn prepare(&self, job: Job) -> io::Result<Job> {
        let job = self
            .variables
            .iter()
            .fold(job.args(&self.args), |job, (name, value)| job.env(name, value));
        self.files.iter().try_fold(job, |job, (name, bytes)| job.with_file(name, bytes))
    }
}
