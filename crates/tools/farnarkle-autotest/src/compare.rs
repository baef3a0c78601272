//! Comparing a run with a transcript.

use farnarkle_runner::{Ending, Limit, Outcome};
use farnarkle_transcript::{Transcript, excerpt, first_difference};

use crate::report::Failure;

/// Compares everything: how the run ended, stdout, stderr and the exit status.
pub(crate) fn compare(expected: &Transcript, outcome: &Outcome, exact: bool) -> Option<Failure> {
    let (stdin, stdout) = (expected.stdin(), expected.stdout());
    let failure = |reason: &str, details: String| {
        Some(Failure::new(reason, evidence(&stdin, outcome) + &details))
    };
    if let Some(failure) = abnormal_ending(&stdin, outcome) {
        Some(failure)
    } else if let Some(difference) = first_difference(&stdout, &outcome.stdout, exact) {
        failure(
            "incorrect output",
            format!("The correct output is:\n{}{difference}", excerpt(&stdout)),
        )
    } else if let Some(difference) = first_difference(&expected.stderr, &outcome.stderr, exact) {
        failure("incorrect output on stderr", difference)
    } else if outcome.ending != Ending::Exited(expected.status) {
        failure(&format!("{}, expected {}", outcome.ending, expected.status), String::new())
    } else {
        None
    }
}

/// A crash or a passed limit, which fails a test whatever was printed.
pub(crate) fn abnormal_ending(stdin: &[u8], outcome: &Outcome) -> Option<Failure> {
    let is_exit = matches!(outcome.ending, Ending::Exited(_));
    (!is_exit).then(|| ended_badly(outcome.ending, evidence(stdin, outcome)))
}

pub(crate) fn ended_badly(ending: Ending, details: String) -> Failure {
    let hint = match ending {
        Ending::Over(Limit::Cpu(_) | Limit::Output(_)) => "Look for a loop that never ends.",
        Ending::Crashed(_) => {
            "Check that every array index stays in range, and that every variable has a value before it is used."
        }
        _ => "",
    };
    Failure { fatal: matches!(ending, Ending::Over(_)), ..Failure::new(ending, details).hint(hint) }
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
