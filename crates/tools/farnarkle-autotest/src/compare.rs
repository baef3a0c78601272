//! Comparing a run with a transcript, and showing the first difference so that it can be seen.

use std::iter::zip;

use farnarkle_runner::{Ending, Limit, Outcome};
use farnarkle_submission::excerpt;

use crate::Transcript;
use crate::report::Failure;

/// How many bytes of a line are shown on each side of a difference.
const CONTEXT: usize = 50;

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

/// Unless `exact`, white space at the end of a line or of the whole text doesn't count.
pub(crate) fn first_difference(expected: &[u8], found: &[u8], exact: bool) -> Option<String> {
    let (mut expected, mut found) = (lines(expected, exact), lines(found, exact));
    let pairs = std::iter::from_fn(|| {
        Some((expected.next(), found.next())).filter(|pair| *pair != (None, None))
    });
    let (number, (expected, found)) =
        (1..).zip(pairs).find(|(_, (expected, found))| expected != found)?;

    let column = zip(expected.unwrap_or_default(), found.unwrap_or_default())
        .take_while(|(a, b)| a == b)
        .count();
    let start = column.saturating_sub(CONTEXT);
    let show = |line: Option<&[u8]>| match line {
        Some(line) => {
            let end = line.len().min(column + CONTEXT);
            visible(&line[start..end]) + if end < line.len() { "..." } else { "" }
        }
        None => "(no more lines)".to_owned(),
    };
    let cut = if start > 0 { "..." } else { "" };
    let indent = cut.len() + visible(&expected.unwrap_or_default()[start..column]).chars().count();
    Some(format!(
        "The first difference is on line {number} (· is a space):\n    expected: {cut}{}\n    found:    {cut}{}\n              {}^\n",
        show(expected),
        show(found),
        " ".repeat(indent),
    ))
}

fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if exact { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).split_inclusive(|&byte| byte == b'\n').map(trim)
}

/// No two different lines look the same through this: everything but plain ASCII is escaped.
fn visible(bytes: &[u8]) -> String {
    bytes.escape_ascii().to_string().replace(' ', "·")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trailing_white_space_is_forgiven() {
        assert_eq!(first_difference(b"a b\nc\n", b"a b \r\nc\n\n", false), None);
        assert!(first_difference(b"a b\n", b"a  b\n", false).is_some());
        assert!(first_difference(b"a\nb\n", b"a\n\nb\n", false).is_some());
        assert!(first_difference(b"a\n", b"a", true).is_some());
    }

    #[test]
    fn a_difference_is_always_in_sight() {
        let start = "x".repeat(5000);
        let (expected, found) = (format!("\n{start} \n"), format!("\n{start}\u{a0}\r\n"));
        let shown = first_difference(expected.as_bytes(), found.as_bytes(), true).unwrap();
        assert!(
            shown.contains("line 2")
                && shown.contains("x·\\n\n")
                && shown.contains("x\\xc2\\xa0\\r\\n\n"),
            "{shown}"
        );
        assert!(shown.len() < 400);
    }
}
