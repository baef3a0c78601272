//! What went into a failed run, what came out, and what should have.

use farnarkle_cc::without_filler;
use farnarkle_transcript::Excerpt;

use super::farnarkle;
use crate::failure::Failure;
use crate::failure::evidence::{Evidence, Run, View};
use crate::failure::symptom::Symptom;

pub(super) fn describe(Evidence { run, secret, .. }: &Evidence) -> String {
    let preface = secret.as_ref().map(|secret| format!("In this test, the secret is {secret}.\n"));
    let text = match run {
        None => String::new(),
        Some(Run::Streams { stdin, stdout, stderr }) => {
            let (input, errors) = (if_any("The input was", stdin), if_any("And on stderr", stderr));
            format!("{input}The program printed:\n{stdout}{errors}")
        }
        Some(Run::Terminal { seen, .. }) => {
            let shown = screen(seen);
            format!(
                "On a terminal, the run looks like this:\n{}",
                without_filler(&shown).unwrap_or(shown)
            )
        }
        Some(Run::Printed { ending: Some(ending), printed }) => {
            format!("It ended with: {ending}\nIt printed:\n{printed}")
        }
        Some(Run::Printed { ending: None, printed }) => format!("It printed:\n{printed}"),
        Some(Run::Farnarkle { case, printed }) => {
            let (case, heading) = farnarkle::case(case);
            case + &if_any(heading, printed)
        }
    };
    preface.unwrap_or_default() + &text
}

/// The right output, in the same form as the run.
pub(super) fn model(failure: &Failure) -> String {
    match (&failure.evidence.run, &failure.symptom) {
        (Some(Run::Terminal { right: Some(right), .. }), _) => {
            format!("It should look like this:\n{}", screen(right))
        }
        (_, Symptom::Output(output)) => format!("The correct output is:\n{}", output.expected),
        _ => String::new(),
    }
}

fn if_any(heading: &str, excerpt: &Excerpt) -> String {
    if excerpt.lines.is_empty() { String::new() } else { format!("{heading}:\n{excerpt}") }
}

fn screen(View { lines_skipped, shown, after_input }: &View) -> String {
    let mut text = match lines_skipped {
        0 => shown.to_string(),
        _ => format!("    ... (to line {lines_skipped})\n{shown}"),
    };
    if let Some(rest) = after_input {
        text += "It then waited for more input, and was told that there is none.\n";
        if !rest.lines.is_empty() {
            text += &rest.to_string();
        }
    }
    text
}
