//! One run of a program, with what the sanitizers said of it kept apart from what it printed.

use std::io;

use farnarkle_cc::LeakSearch;
use farnarkle_runner::{Job, Outcome};
use farnarkle_submission::Leaks;
use lazy_regex::bytes_regex;

use super::setup::Setup;
use super::trial::{Caveat, Trial};
use crate::failure::Failure;
use crate::failure::diagnosis::Diagnosis;
use crate::failure::symptom::Symptom;

/// Has `perform` run the program. Returns what came of that, and any leak.
pub(super) fn observe(
    setup: Setup,
    perform: impl Fn(Job) -> io::Result<Outcome>,
) -> io::Result<(Outcome, Option<Diagnosis>)> {
    let run = |search| {
        let mut outcome = perform(setup.program.searching(setup.job()?, search))?;
        outcome.stderr = setup.program.name_lines(&without_remarks(&outcome.stderr));
        let leak = take_leak(&mut outcome.stderr);
        io::Result::Ok((outcome, leak))
    };
    match run(LeakSearch::Quick)? {
        (outcome, Some(leak)) if leak.place.is_none() => {
            Ok((outcome, run(LeakSearch::Thorough)?.1.or(Some(leak))))
        }
        seen => Ok(seen),
    }
}

/// The result of a run that has this `failure` but for its `leak`. A leak that fails earns nothing, so it
/// comes before a failure that would earn something.
pub(super) fn with_leak(setup: Setup, failure: Option<Failure>, leak: Option<Diagnosis>) -> Trial {
    let is_nearly_right = failure.as_ref().is_none_or(|failure| failure.symptom.is_partly_right());
    match leak {
        Some(leak) if is_nearly_right && setup.program.leaks() == Leaks::Fail => {
            Trial::of(Some(Failure::new(Symptom::Leaked(leak))))
        }
        // With no line of the student's, it may be the lab's own files that leak.
        Some(leak) if failure.is_none() && leak.place.is_some() => {
            Trial { caveats: vec![Caveat::Leak(Box::new(leak), Vec::new())], ..Trial::default() }
        }
        _ => Trial::of(failure),
    }
}

/// The sanitizer also speaks of things that are no error, such as a `malloc` that returns NULL.
fn without_remarks(stderr: &[u8]) -> Vec<u8> {
    bytes_regex!(r"==[0-9]+==WARNING: .*\n").replace_all(stderr, b"").into_owned()
}

fn take_leak(stderr: &mut Vec<u8>) -> Option<Diagnosis> {
    let start = bytes_regex!(r"\n={65}\n==[0-9]+==ERROR: LeakSanitizer").find(stderr)?.start();
    Diagnosis::find(&stderr.split_off(start))
}
