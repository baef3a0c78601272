//! What a student may know of their results.
//!
//! A program can put a hidden test's input into anything that comes from its run: its output, its
//! exit status, an index in a sanitizer's message. So the student's version of a hidden test is not
//! the staff's with some fields blanked. It is made afresh, from a name and a [`Symptom`].

use std::ops::Deref;

use crate::failure::{Failure, Fault, Symptom};
use crate::report::Secrecy;
use crate::{Judgement, TestResult};

/// A judgement that has nothing from the run of a hidden test. Whatever writes
/// for students takes one of these.
#[derive(Clone, Debug)]
pub struct StudentView(Judgement);

impl Deref for StudentView {
    type Target = Judgement;

    fn deref(&self) -> &Judgement {
        &self.0
    }
}

impl Judgement {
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

fn shown(test: &TestResult) -> TestResult {
    let (part, label, failure) = (test.part, &test.label, test.failure.as_ref());
    match test.secrecy {
        Secrecy::Open => test.clone(),
        Secrecy::NotHandedOut => TestResult { reproduce: None, ..test.clone() },
        // Nothing was run, and the compiler speaks only of the student's own code.
        Secrecy::HiddenRun if failure.is_some_and(|failure| failure.fault == Fault::Build) => {
            TestResult { failure: failure.cloned(), ..hidden(part, label, None) }
        }
        Secrecy::HiddenRun | Secrecy::HiddenBuild => {
            hidden(part, label, failure.map(Failure::symptom))
        }
    }
}

/// With no `symptom`, it passed.
fn hidden(part: &'static str, label: &str, symptom: Option<Symptom>) -> TestResult {
    let details = "This test's input and output are not shown.\n";
    TestResult {
        part,
        label: label.to_owned(),
        command: "hidden".to_owned(),
        reproduce: None,
        secrecy: Secrecy::NotHandedOut,
        failure: symptom.map(|symptom| Failure::new(symptom, details.to_owned())),
        warning: None,
    }
}
