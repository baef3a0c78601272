//! What a student may know of their results.
//!
//! A program can put a hidden test's input into anything that comes from its run: its output, its
//! exit status, an index in a sanitizer's message. So the student's version of a hidden test is not
//! the staff's with some fields blanked. It is made afresh, from a name and a [`Kind`].

use std::ops::Deref;

use crate::failure::Failure;
use crate::failure::symptom::{Kind, Symptom};
use crate::report::{Report, Secrecy, TestReport};
use crate::run::trial::Trial;

/// A report that has nothing from the run of a hidden test. Whatever writes for students takes one
/// of these.
#[derive(Clone, Debug)]
pub struct StudentView(Report);

impl Deref for StudentView {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

impl Report {
    /// As much of it as its student may read.
    pub fn for_student(&self) -> StudentView {
        let mut view = self.clone();
        view.tests_mut().for_each(|test| *test = shown(test));
        StudentView(view)
    }
}

impl StudentView {
    /// With each command as it would be typed in the student's own folder.
    #[must_use]
    pub fn without_paths(self) -> StudentView {
        StudentView(self.0.without_paths())
    }
}

fn shown(test: &TestReport) -> TestReport {
    let failure = match (test.secrecy, test.failure()) {
        (Secrecy::Open, _) => return test.clone(),
        (Secrecy::NotHandedOut, _) => return TestReport { reproduce: None, ..test.clone() },
        // Nothing was run, and the compiler speaks only of the student's own code.
        (Secrecy::HiddenRun, Some(failure)) if failure.kind() == Kind::Build => {
            Some(Failure::new(failure.symptom.clone()))
        }
        (Secrecy::HiddenRun | Secrecy::HiddenBuild, failure) => failure.map(withheld),
    };
    TestReport {
        label: test.label.clone(),
        part: test.part,
        place: test.place,
        weight: test.weight,
        command: "hidden".to_owned(),
        reproduce: None,
        secrecy: Secrecy::NotHandedOut,
        trial: test.trial.as_ref().map(|_| Trial::of(failure)),
    }
}

/// A failure that holds only the kind of this one.
pub(crate) fn withheld(failure: &Failure) -> Failure {
    let kind = match (failure.kind(), &failure.symptom) {
        (Kind::Answer, Symptom::Status { .. }) => Kind::Status,
        (kind, _) => kind,
    };
    Failure::new(Symptom::Withheld { kind, is_near_miss: failure.symptom.is_near_miss() })
}
