//! The one tree of results: a submission's parts, and their tests, with the marks on them.

use farnarkle_cc::{Finding, Severity};
use farnarkle_lab::STRUCTURE;
use farnarkle_transcript::quote;

use crate::failure::Failure;
use crate::run::trial::Trial;

/// The results for one submission. `Display` gives its whole log. Every mark is rounded to hundredths.
#[derive(Clone, Debug)]
pub struct Report {
    /// Those that were asked for, in the lab's order. The structure is the last.
    pub parts: Vec<PartReport>,
    /// The total. With a bonus it can be more than `out_of`.
    pub mark: f64,
    /// What every student's mark is out of.
    pub out_of: f64,
    /// What was unusual about finding the work or marking it.
    pub remarks: Vec<String>,
    /// What there is to do once everything passes.
    pub(crate) last_challenge: Option<&'static str>,
    /// Whether white space at the end of a line counted.
    pub(crate) is_exact: bool,
    /// Whether the starter has a `STEPS.md`.
    pub(crate) has_steps: bool,
}

/// What came of one exercise, or of the structure.
#[derive(Clone, Debug, Default)]
pub struct PartReport {
    /// Which part.
    pub name: &'static str,
    /// What it earned.
    pub mark: f64,
    /// What it could have.
    pub out_of: f64,
    /// What was found of the structure, errors first.
    pub findings: Vec<Finding>,
    /// In the order in which they run.
    pub(crate) tests: Vec<TestReport>,
    /// Why there was nothing to judge.
    pub(crate) absence: Option<String>,
    pub(crate) is_bonus: bool,
    /// Whether the student's edition of the lab has no such part.
    pub(crate) is_not_in_edition: bool,
}

/// What came of one test.
#[derive(Clone, Debug, Default)]
pub struct TestReport {
    /// No other test of the lab has the same.
    pub label: String,
    /// Empty for a transcript that is replayed by itself.
    pub(crate) part: &'static str,
    /// Its place among its part's tests in the lab.
    pub(crate) place: usize,
    /// Its share of its part's marks. It is 0 if the test is here only because others depend on it.
    pub(crate) weight: f64,
    pub(crate) command: String,
    /// A shell command that runs this test again, if its reader can.
    pub(crate) reproduce: Option<String>,
    pub(crate) secrecy: Secrecy,
    /// `None` if there was nothing to run it on.
    pub(crate) trial: Option<Trial>,
}

/// Whether a part passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every test passed.
    Passed,
    /// Some test failed.
    Failed,
    /// The file is missing, or is still the starter.
    NotAttempted,
}

/// Whether a test passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestOutcome {
    /// It earns its weight.
    Passed,
    /// It does not, though a near miss may earn some.
    Failed,
    /// There was nothing to run it on, so it earns nothing either.
    NotRun,
}

/// How much of a test its students have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Secrecy {
    /// They can run it.
    #[default]
    Open,
    /// It needs the whole lab, and its report gives nothing away.
    NotHandedOut,
    /// They may know nothing of its run but a symptom.
    HiddenRun,
    /// Nor of its build, which is with other constants.
    HiddenBuild,
}

impl Report {
    /// The parts, but for the structure.
    pub fn exercises(&self) -> impl Iterator<Item = &PartReport> {
        self.parts.iter().filter(|part| part.name != STRUCTURE)
    }

    /// `None` if only some parts or one test was asked for.
    pub fn structure(&self) -> Option<&PartReport> {
        self.parts.iter().find(|part| part.name == STRUCTURE)
    }

    /// Whether something was checked, every exercise of its edition passed but for any bonus that was
    /// skipped, and the structure did not fail.
    pub fn is_complete(&self) -> bool {
        let is_done = |part: &PartReport| match part.verdict() {
            Verdict::Passed => true,
            Verdict::Failed => false,
            Verdict::NotAttempted => {
                part.is_bonus || part.is_not_in_edition || part.name == STRUCTURE
            }
        };
        self.checked_something() && self.parts.iter().all(is_done)
    }

    pub(crate) fn checked_something(&self) -> bool {
        self.parts.iter().any(|part| part.absence.is_none())
    }

    /// As if it had been run in the student's own folder, so that no command has a path in it.
    #[must_use]
    pub fn without_paths(mut self) -> Report {
        let flag = self.is_exact.then_some("--exact");
        for test in self.tests_mut().filter(|test| test.reproduce.is_some()) {
            let words = ["farnarkle", "autotest", "--test", &test.label];
            test.reproduce = Some(quote(words.into_iter().chain(flag)));
        }
        self
    }

    pub(crate) fn tests_mut(&mut self) -> impl Iterator<Item = &mut TestReport> {
        self.parts.iter_mut().flat_map(|part| &mut part.tests)
    }
}

impl PartReport {
    /// Whether it passed.
    pub fn verdict(&self) -> Verdict {
        if self.absence.is_some() {
            Verdict::NotAttempted
        } else if self.first_failure().is_some() || self.first_error().is_some() {
            Verdict::Failed
        } else {
            Verdict::Passed
        }
    }

    /// The tests that earn its marks, in the lab's order.
    pub fn counted_tests(&self) -> Vec<&TestReport> {
        let mut tests: Vec<_> = self.tests.iter().filter(|test| test.weight > 0.0).collect();
        tests.sort_by_key(|test| test.place);
        tests
    }

    /// The first test that failed.
    pub fn first_failure(&self) -> Option<&TestReport> {
        self.tests.iter().find(|test| test.failure().is_some())
    }

    pub(crate) fn first_error(&self) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.severity == Severity::Error)
    }

    pub(crate) fn tests_run(&self) -> impl Iterator<Item = &TestReport> {
        self.tests.iter().filter(|test| test.trial.is_some())
    }

    /// Those with the best evidence come first.
    pub(crate) fn failed_tests(&self) -> Vec<&TestReport> {
        let mut tests: Vec<_> = self.tests.iter().filter(|test| test.failure().is_some()).collect();
        tests.sort_by_key(|test| test.failure().map(Failure::rank));
        tests
    }
}

impl TestReport {
    /// Whether it passed.
    pub fn outcome(&self) -> TestOutcome {
        match &self.trial {
            None => TestOutcome::NotRun,
            Some(Trial { failure: None, .. }) => TestOutcome::Passed,
            Some(_) => TestOutcome::Failed,
        }
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        self.trial.as_ref()?.failure.as_ref()
    }
}
