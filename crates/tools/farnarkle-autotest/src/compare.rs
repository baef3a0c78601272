//! Comparing a run with a transcript.

use farnarkle_runner::{Ending, Limit, Outcome};
use farnarkle_transcript::{Transcript, excerpt, first_difference};

use crate::diagnosis::Diagnosis;
use crate::report::{Failure, Fault};

/// Compares everything: how the run ended, stdout, stderr and the exit status.
pub(crate) fn compare(expected: &Transcript, outcome: &Outcome, exact: bool) -> Option<Failure> {
    let (stdin, stdout) = (expected.stdin(), expected.stdout());
    let failure = |fault, reason: &str, details: String| {
        Some(Failure { fault, ..Failure::new(reason, evidence(&stdin, outcome) + &details) })
    };
    let stderr = first_difference(&expected.stderr, &outcome.stderr, exact);
    // A diagnosis that the transcript expects is just more output.
    let is_expected = stderr.is_none() && matches!(outcome.ending, Ending::Exited(_));
    if let Some(failure) = abnormal_ending(&stdin, outcome).filter(|_| !is_expected) {
        Some(failure)
    } else if let Some(difference) = first_difference(&stdout, &outcome.stdout, exact) {
        let details = format!("The correct output is:\n{}{difference}", excerpt(&stdout));
        failure(Fault::Answer, "incorrect output", details)
    } else if let Some(difference) = stderr {
        failure(Fault::Stderr, "incorrect output on stderr", difference)
    } else if outcome.ending != Ending::Exited(expected.status) {
        let reason = format!("{}, expected {}", outcome.ending, expected.status);
        failure(Fault::Status(expected.status), &reason, String::new())
    } else {
        None
    }
}

/// A crash or a passed limit, which fails a test whatever was printed.
pub(crate) fn abnormal_ending(stdin: &[u8], outcome: &Outcome) -> Option<Failure> {
    let is_normal = match outcome.ending {
        Ending::Exited(status) => status == 0 || Diagnosis::find(&outcome.stderr).is_none(),
        _ => false,
    };
    let details =
        |stderr: &[u8]| evidence(stdin, &Outcome { stderr: stderr.into(), ..outcome.clone() });
    (!is_normal).then(|| ended_badly(outcome.ending, &outcome.stderr, details))
}

/// `details` is given what the program printed itself, without any tool's diagnosis.
pub(crate) fn ended_badly(
    ending: Ending,
    printed: &[u8],
    details: impl FnOnce(&[u8]) -> String,
) -> Failure {
    let fault = match ending {
        Ending::Over(Limit::Cpu(_)) => Fault::Endless,
        Ending::Over(Limit::Output(_)) => Fault::Flood,
        Ending::Over(Limit::Wall(_)) => Fault::Waiting,
        Ending::Over(_) => Fault::Greedy,
        Ending::Crashed(_) => Fault::Crash,
        Ending::Exited(_) => Fault::Quit,
    };
    let Some(diagnosis) = Diagnosis::find(printed).filter(|_| !matches!(ending, Ending::Over(_)))
    else {
        return Failure { fault, ..Failure::new(ending, details(printed)) };
    };
    // A sanitizer rules a line above its report.
    let own = &printed[..diagnosis.start];
    let own =
        &own[..own.iter().rposition(|byte| !b"= \r\n".contains(byte)).map_or(0, |last| last + 1)];
    let details = details(own) + &diagnosis.explanation;
    let failure = Failure::new(format!("crashed: {}", diagnosis.reason()), details);
    Failure { fault: Fault::Crash, diagnosis: Some(diagnosis), ..failure }
}

/// What went in and what came out.
pub(crate) fn evidence(stdin: &[u8], outcome: &Outcome) -> String {
    let mut text = format!(
        "The input was:\n{}The program printed:\n{}",
        excerpt(stdin),
        excerpt(&outcome.stdout)
    );
    if !outcome.stderr.is_empty() {
        text += &format!("And on stderr:\n{}", excerpt(&outcome.stderr));
    }
    text
}
