//! What a test runs, in a few words.

use std::io;

use farnarkle_lab::farnarkle::{BuiltInCheck, board_of};
use farnarkle_lab::{Lab, Part, Test, TestKind};
use farnarkle_transcript::quote;

use crate::farnarkle::pairs::n_sequences;
use crate::run::call::Call;

/// `cases_tried` is how many it had time for, if not all of them.
pub(crate) fn what_runs(
    lab: &'static Lab,
    part: &Part,
    test: &Test,
    cases_tried: Option<usize>,
) -> io::Result<String> {
    let program = lab.lines[test.line].name.as_str();
    Ok(match (&test.kind, cases_tried) {
        (TestKind::Transcript(_), _) => {
            let args = Call::of(lab, test)?.args;
            format!("./{}", quote([program].into_iter().chain(args.iter().map(String::as_str))))
        }
        (TestKind::OwnTestsPass, _) => format!("./{program}"),
        (TestKind::OwnTestsCatch(_), _) => format!("./{program}, with a fault"),
        (TestKind::BuiltIn(BuiltInCheck::Pairs), Some(tried)) => {
            format!("{} on the {tried} pairs that it had time for", part.name)
        }
        (TestKind::BuiltIn(BuiltInCheck::Pairs), None) => {
            let (n, is_all) = n_sequences(board_of(&test.variant)?);
            format!("{} on {}{} pairs", part.name, if is_all { "all " } else { "" }, n * n)
        }
        (TestKind::BuiltIn(BuiltInCheck::LastGuess), _) => {
            "histories that one secret fits".to_owned()
        }
        (TestKind::BuiltIn(BuiltInCheck::Games), _) => "whole games".to_owned(),
    })
}

/// What follows that, if the test's constants are not the usual ones.
pub(crate) fn with_constants(lab: &Lab, test: &Test) -> String {
    let changes = test.variant.changes_from(lab.usual_variant());
    let changes: Vec<String> = changes.map(|(name, _, value)| format!("{name} {value}")).collect();
    if changes.is_empty() { String::new() } else { format!(", with {}", changes.join(" and ")) }
}
