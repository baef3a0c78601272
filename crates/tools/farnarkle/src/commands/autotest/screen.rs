//! Fitting what `--watch` shows to the terminal, so that the cause and the next step are always in view.

use std::io::stdout;

use farnarkle_autotest::NextStep;
use textwrap::{Options, WordSplitter};
use unicode_width::UnicodeWidthChar;

/// `watch` adds two lines, and the cursor stands on a third.
const FOOTER: usize = 3;
/// Code and output are quoted with this before each line.
const INDENT: &str = "    ";
const GAP: &str = "    ...";
/// The two lines of a difference and its pointer are never shortened.
const SHORTEST_QUOTE: usize = 3;

pub(super) fn for_this_terminal(step: &NextStep) -> String {
    match rustix::termios::tcgetwinsize(stdout()) {
        Ok(size) if size.ws_col > 0 && size.ws_row > 0 => {
            fitted(step, size.ws_col.into(), size.ws_row.into())
        }
        _ => format!("{}{}{}", step.failure, step.verdicts, step.next),
    }
}

/// The verdicts go first, then the middle of each long quotation, and last the end of the failure.
fn fitted(step: &NextStep, columns: usize, rows: usize) -> String {
    let [mut failure, mut verdicts, next] =
        [&step.failure, &step.verdicts, &step.next].map(|it| lines(it, columns));
    let room = rows.saturating_sub(FOOTER + next.len()).max(2);
    if failure.len() + verdicts.len() > room {
        verdicts.clear();
    }
    while failure.len() > room && shorten_a_quotation(&mut failure) {}
    if failure.len() > room {
        failure.truncate(room - 1);
        failure.push(GAP.to_owned());
    }
    [failure, verdicts, next].concat().iter().map(|line| format!("{line}\n")).collect()
}

/// Sentences wrap between words. A quoted line is cut instead, so that a pointer stays under its place.
fn lines(text: &str, columns: usize) -> Vec<String> {
    let style = Options::new(columns).word_splitter(WordSplitter::NoHyphenation);
    let mut lines = Vec::new();
    for line in text.lines() {
        if line.starts_with(INDENT) {
            let mut width = 0;
            let fits = |character: &char| {
                width += character.width().unwrap_or(0);
                width <= columns
            };
            lines.push(line.chars().take_while(fits).collect());
        } else {
            lines.extend(textwrap::wrap(line, &style).into_iter().map(String::from));
        }
    }
    lines
}

/// Takes a line from the middle of the longest quotation. Returns false if none is long enough.
fn shorten_a_quotation(lines: &mut Vec<String>) -> bool {
    let length_at =
        |start: usize| lines[start..].iter().take_while(|line| line.starts_with(INDENT)).count();
    let longest = (0..lines.len()).map(|start| (length_at(start), start)).max();
    let Some((length, start)) = longest.filter(|&(length, _)| length > SHORTEST_QUOTE) else {
        return false;
    };
    let middle = start + (length - 1) / 2;
    lines.splice(middle..middle + 2, [GAP.to_owned()]);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_the_difference_and_the_next_step_stay_in_view() {
        let run: String = (1..=16).map(|number| format!("    line {number}\n")).collect();
        let (cause, difference) = ("The cause. ".repeat(10), "    expected\n    found\n    ^\n");
        let failure =
            format!("{cause}\nIt printed:\n{run}It should:\n{run}They differ:\n{difference}");
        let step = NextStep {
            failure,
            verdicts: "area failed\n".to_owned(),
            next: "Next: mend area.\n".to_owned(),
        };

        let small = fitted(&step, 80, 24);
        assert_eq!(small.lines().count(), 24 - FOOTER, "{small}");
        assert!(small.lines().all(|line| line.len() <= 80), "{small}");
        assert_eq!(small.matches("cause.").count(), 10);
        assert_eq!((small.matches("line 1\n").count(), small.matches("line 16\n").count()), (2, 2));
        assert_eq!(small.matches(GAP).count(), 2, "{small}");
        assert!(small.ends_with(&format!("{difference}Next: mend area.\n")), "{small}");

        assert!(fitted(&step, 200, 60).contains("area failed"));
        assert!(fitted(&step, 40, 8).ends_with("    ...\nNext: mend area.\n"));
    }
}
