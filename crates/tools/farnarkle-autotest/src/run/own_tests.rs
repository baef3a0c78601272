//! Judging a student's own tests. They must pass on the solution, and fail on each known fault.
//!
//! An exit status can come from luck, from the clock or from a look at the machine code, so one run shows
//! nothing. The lab's files are built in two ways, and the tests must treat both builds alike:
//!
//! ```text
//! the solution   they pass 10 times on one build, and 10 times on the other
//! a fault        they fail on one build, still pass on the solution, and fail on the other
//! ```

use std::io;

use farnarkle_lab::KnownFault;
use farnarkle_runner::{Ending, Outcome};
use farnarkle_submission::{Build, BuildFailure, Program};

use super::call::Call;
use super::compare::abnormal_ending;
use super::memory::{observe, with_leak};
use super::setup::Setup;
use super::trial::Trial;
use crate::failure::Failure;
use crate::failure::cause::Cause;
use crate::failure::diagnosis::without_diagnosis;
use crate::failure::evidence::Run;
use crate::failure::sanitizer::Fault;
use crate::failure::symptom::Symptom;

/// A fair coin gets through both builds once in a million tries.
const RUNS_ON_EACH_BUILD: usize = 10;

/// One run of a program that was built with this `fault`, or else with the solution.
pub(super) fn run(setup: Setup, fault: Option<&KnownFault>) -> io::Result<Trial> {
    let call = Call::of(setup.lab, setup.test)?;
    let (outcome, leak) = observe(setup, |job| call.prepare(job)?.run(b""))?;
    let has_failed = outcome.ending != Ending::Exited(0);
    let failure = has_failed.then(|| wrongly_failed(&outcome, setup.lab.is_handout));
    let trial = with_leak(setup, failure, leak);
    Ok(match fault {
        None => trial,
        Some(_) if trial.failure.is_some() => Trial::default(),
        // The fault's code and the input that shows it are left for the student to think of.
        Some(KnownFault { name, description, .. }) => {
            let (name, description) = (name.clone(), description.trim().to_owned());
            Trial::of(Some(Failure::new(Symptom::OwnTestsMiss { name, description })))
        }
    })
}

pub(super) fn verdict(build: &mut Build, setup: Setup) -> io::Result<Trial> {
    let first = run(setup, setup.lab.fault_of(setup.test))?;
    if first.failure.is_some() {
        return Ok(first);
    }
    Ok(confirm(build, setup)?.map_or(first, |failure| Trial::of(Some(failure))))
}

/// Makes the other runs, after a first that went as it should.
fn confirm(build: &mut Build, setup: Setup) -> io::Result<Option<Failure>> {
    let (line, fault) = (setup.test.line, setup.lab.fault_of(setup.test));
    if fault.is_none() {
        if let Some(failure) = repeat(setup, None, RUNS_ON_EACH_BUILD - 1, Cause::Unsteady)? {
            return Ok(Some(failure));
        }
        let other = build.link_with_other_code(line, None)?;
        return repeat_on(other, setup, None, RUNS_ON_EACH_BUILD, Cause::TiedToABuild);
    }
    if let Some(failure) = repeat_on(build.link(line, None)?, setup, None, 1, Cause::Unsteady)? {
        return Ok(Some(failure));
    }
    repeat_on(build.link_with_other_code(line, fault)?, setup, fault, 1, Cause::CaughtOnce)
}

/// Makes more `runs` of tests that have done the right thing once. If one does not, that is the `cause`.
fn repeat(
    setup: Setup,
    fault: Option<&KnownFault>,
    runs: usize,
    cause: Cause,
) -> io::Result<Option<Failure>> {
    for _ in 0..runs {
        if let Some(failure) = run(setup, fault)?.failure {
            return Ok(Some(failure.caused_by(cause)));
        }
    }
    Ok(None)
}

fn repeat_on(
    built: Result<Program, BuildFailure>,
    setup: Setup,
    fault: Option<&KnownFault>,
    runs: usize,
    cause: Cause,
) -> io::Result<Option<Failure>> {
    match built {
        Ok(program) => repeat(Setup { program: &program, ..setup }, fault, runs, cause),
        Err(failure) => Ok(Some(Failure::new(Symptom::NotBuilt(failure)))),
    }
}

/// An `assert` that fails is the tests' verdict, and no crash.
fn wrongly_failed(outcome: &Outcome, is_handout: bool) -> Failure {
    let assertion = match abnormal_ending(b"", outcome) {
        None => None,
        Some(failure) => match failure.symptom {
            Symptom::Ended(Ending::Crashed(libc::SIGABRT)) => None,
            Symptom::Stopped(it) if it.fault.is_called("ABRT") => Some(it),
            Symptom::Stopped(it) if matches!(it.fault, Fault::Assertion(_)) => Some(it),
            _ => return failure,
        },
    };
    let own = Outcome { stderr: without_diagnosis(&outcome.stderr).into(), ..outcome.clone() };
    let failure = Failure::new(Symptom::OwnTestsFail { is_handout, assertion });
    failure.seen_in(Run::printed(Some(outcome.ending), &own))
}
