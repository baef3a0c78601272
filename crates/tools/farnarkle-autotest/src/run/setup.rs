//! All that one run of a test needs.

use std::io;
use std::time::Duration;

use farnarkle_lab::{Lab, Language, Part, Test};
use farnarkle_runner::{Job, Limits};
use farnarkle_submission::Program;

const LONGEST_GLIMPSE: Duration = Duration::from_secs(2);

/// A test, the program to try it on, and how to judge that.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) lab: &'static Lab,
    /// `None` for a test of the structure.
    pub(crate) part: Option<&'static Part>,
    pub(crate) test: &'static Test,
    pub(crate) program: &'a Program,
    pub(crate) language: Language,
    pub(crate) limits: Limits,
    pub(crate) exact: bool,
    /// Whether it fails for writing a file that its test does not compare, as a lab's solution should.
    pub(crate) wants_every_file: bool,
    /// Whether each thing is sent as soon as it is printed.
    pub(crate) is_unbuffered: bool,
    /// Whether a sanitized program is stopped after half a second, to see which line it is running.
    pub(crate) has_stopwatch: bool,
}

impl Setup<'_> {
    pub(crate) fn job(&self) -> io::Result<Job> {
        let switches = [
            ("AUTOTEST_UNBUFFERED", self.is_unbuffered),
            ("AUTOTEST_STOPWATCH", self.has_stopwatch),
        ];
        let on = switches.into_iter().filter(|&(_, is_on)| is_on);
        Ok(on.fold(self.program.job_within(self.limits)?, |job, (name, _)| job.env(name, "1")))
    }

    /// For a run that only shows how a failure begins, and decides no verdict.
    pub(crate) fn for_a_glimpse(self, cpu: Duration) -> Self {
        let (cpu, wall) = (self.limits.cpu.min(cpu), self.limits.wall.min(LONGEST_GLIMPSE));
        Setup { limits: Limits { cpu, wall, ..self.limits }, ..self }
    }

    /// For a build that may be slower than the one that the lab's limits were set for.
    pub(crate) fn for_a_slow_build(self) -> Self {
        Setup { limits: self.limits.as_patient_as(self.program.usual_limits()), ..self }
    }
}
