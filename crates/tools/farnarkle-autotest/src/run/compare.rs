//! Comparing a run with a transcript.

use farnarkle_runner::{Ending, Outcome};
use farnarkle_transcript::{Difference, Excerpt, Transcript};

use super::likeness::{is_near_miss, likeness};
use crate::failure::Failure;
use crate::failure::diagnosis::{Diagnosis, without_diagnosis};
use crate::failure::evidence::Run;
use crate::failure::symptom::{Likeness, Symptom, WrongOutput};

/// Compares everything: how the run ended, stdout, stderr and the exit status.
pub(crate) fn compare(expected: &Transcript, outcome: &Outcome, exact: bool) -> Option<Failure> {
    let (stdin, right_stderr, ending) = (expected.stdin(), expected.stderr(), outcome.ending);
    let stderr = Difference::find(&right_stderr, &outcome.stderr, exact);
    // A diagnosis that the transcript expects is just more output.
    let is_expected = stderr.is_none() && matches!(ending, Ending::Exited(_));
    if let Some(failure) = abnormal_ending(&stdin, outcome).filter(|_| !is_expected) {
        return Some(failure);
    }
    let is_status_right = ending == Ending::Exited(expected.status());
    let is_rest_near =
        is_status_right && (stderr.is_none() || is_near_miss(&right_stderr, &outcome.stderr));
    let symptom = if let Some(output) = wrong_output(&expected.stdout(), &outcome.stdout, exact) {
        Symptom::Output(WrongOutput { is_near_miss: output.is_near_miss && is_rest_near, ..output })
    } else if let Some(difference) = stderr {
        Symptom::Stderr { difference, is_near_miss: is_rest_near }
    } else if !is_status_right {
        Symptom::Status { ending, expected: expected.status(), is_output_right: true }
    } else {
        return None;
    };
    Some(Failure::new(symptom).seen_in(Run::streams(&stdin, outcome)))
}

/// How one stdout differs from the right one, if it does.
pub(crate) fn wrong_output(expected: &[u8], found: &[u8], exact: bool) -> Option<WrongOutput> {
    let difference = Difference::find(expected, found, exact)?;
    let likeness = likeness(expected, found, &difference);
    Some(WrongOutput {
        difference,
        expected: Excerpt::of(expected),
        likeness,
        is_near_miss: likeness == Likeness::Slip,
        stops_early: expected.starts_with(found),
    })
}

/// A crash or a passed limit, which fails a test whatever was printed.
pub(crate) fn abnormal_ending(stdin: &[u8], outcome: &Outcome) -> Option<Failure> {
    if outcome.ending == Ending::Exited(0) {
        return None;
    }
    let (symptom, stderr) = ended_badly(outcome.ending, &outcome.stderr);
    if let Symptom::Ended(Ending::Exited(_)) = symptom {
        return None;
    }
    let run = Run::streams(stdin, &Outcome { stderr: stderr.into(), ..outcome.clone() });
    Some(Failure::new(symptom).seen_in(run))
}

/// The symptom of a run that should not have ended so, and what it `printed` less any tool's diagnosis.
pub(crate) fn ended_badly(ending: Ending, printed: &[u8]) -> (Symptom, &[u8]) {
    match Diagnosis::find(printed).filter(|_| !matches!(ending, Ending::Over(_))) {
        Some(diagnosis) => (Symptom::Stopped(diagnosis), without_diagnosis(printed)),
        None => (Symptom::Ended(ending), printed),
    }
}
