//! Comparing a run with a transcript.

use farnarkle_runner::{Ending, Limit, Outcome};
use farnarkle_transcript::{Difference, Transcript, excerpt};

use crate::diagnosis::Diagnosis;
use crate::failure::{Failure, Fault};
use crate::likeness::{has_only_extra_words, is_misspelt, is_near_miss};
use crate::screen::without_diagnosis;

const NEAR_MISS: &str = "The output differs only in spacing, letter case or punctuation.\n";
const EXTRA: &str = "All of the right output is there, with more besides.\n";
/// How much of the right line, up to a slip, tells it from another slip.
const SLIP_CONTEXT: usize = 3;

/// Compares everything: how the run ended, stdout, stderr and the exit status.
pub(crate) fn compare(expected: &Transcript, outcome: &Outcome, exact: bool) -> Option<Failure> {
    let (stdin, right_stderr) = (expected.stdin(), expected.stderr());
    let stderr = Difference::find(&right_stderr, &outcome.stderr, exact);
    // A diagnosis that the transcript expects is just more output.
    let is_expected = stderr.is_none() && matches!(outcome.ending, Ending::Exited(_));
    if let Some(failure) = abnormal_ending(&stdin, outcome).filter(|_| !is_expected) {
        return Some(failure);
    }
    let is_status_right = outcome.ending == Ending::Exited(expected.status());
    let is_stderr_near = stderr.is_none() || is_near_miss(&right_stderr, &outcome.stderr);
    let mut failure =
        if let Some(failure) = wrong_output(&expected.stdout(), &outcome.stdout, exact) {
            failure
        } else if let Some(difference) = stderr {
            Failure {
                fault: Fault::Stderr,
                identity: difference.to_string(),
                is_near_miss: true,
                stray_text: Some((difference.found(), difference.column)),
                ..Failure::new("incorrect output on stderr", difference.to_string())
            }
        } else if !is_status_right {
            let reason = format!("{}, expected {}", outcome.ending, expected.status());
            let fault = Fault::Status(expected.status());
            Failure { fault, identity: reason.clone(), ..Failure::new(reason, String::new()) }
        } else {
            return None;
        };
    failure.is_near_miss &= is_status_right && is_stderr_near;
    Some(Failure { run: evidence(&stdin, outcome), ..failure })
}

/// How one stdout differs from the right one, if it does.
pub(crate) fn wrong_output(expected: &[u8], found: &[u8], exact: bool) -> Option<Failure> {
    let difference = Difference::find(expected, found, exact)?;
    let (wanted, given, column) = (difference.expected(), difference.found(), difference.column);
    let mut failure = Failure::new("incorrect output", difference.to_string());
    failure.model = format!("The correct output is:\n{}", excerpt(expected));
    failure.identity = format!("{wanted:?} {given:?}");
    failure.is_near_miss = is_near_miss(expected, found);
    failure.stops_early = expected.starts_with(found);
    if failure.is_near_miss {
        let up_to = wanted.as_bytes().iter().take(column + 1).filter(|byte| !byte.is_ascii_digit());
        let slip: Vec<&u8> = up_to.rev().take(SLIP_CONTEXT).collect();
        (failure.lead, failure.identity) = (NEAR_MISS.to_owned(), format!("a slip at {slip:?}"));
    } else if has_only_extra_words(expected, found) {
        failure.lead = EXTRA.to_owned();
    }
    if !failure.lead.is_empty() || is_misspelt(&wanted, &given) {
        failure.stray_text = Some((given, column));
    }
    Some(failure)
}

/// A crash or a passed limit, which fails a test whatever was printed.
pub(crate) fn abnormal_ending(stdin: &[u8], outcome: &Outcome) -> Option<Failure> {
    let is_normal = match outcome.ending {
        Ending::Exited(status) => status == 0 || Diagnosis::find(&outcome.stderr).is_none(),
        _ => false,
    };
    let run =
        |stderr: &[u8]| evidence(stdin, &Outcome { stderr: stderr.into(), ..outcome.clone() });
    (!is_normal).then(|| ended_badly(outcome.ending, &outcome.stderr, run))
}

/// `run` is given what the program printed itself, without any tool's diagnosis.
pub(crate) fn ended_badly(
    ending: Ending,
    printed: &[u8],
    run: impl FnOnce(&[u8]) -> String,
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
        return Failure { fault, run: run(printed), ..Failure::new(ending, String::new()) };
    };
    Failure {
        fault: Fault::Crash,
        lead: diagnosis.explanation.clone(),
        run: run(without_diagnosis(printed)),
        reason: format!("crashed: {}", diagnosis.reason()),
        diagnosis: Some(diagnosis),
        ..Failure::default()
    }
}

/// What went in and what came out, each by itself.
pub(crate) fn evidence(stdin: &[u8], outcome: &Outcome) -> String {
    let mut text = String::new();
    if !stdin.is_empty() {
        text += &format!("The input was:\n{}", excerpt(stdin));
    }
    text += &format!("The program printed:\n{}", excerpt(&outcome.stdout));
    if !outcome.stderr.is_empty() {
        text += &format!("And on stderr:\n{}", excerpt(&outcome.stderr));
    }
    text
}
