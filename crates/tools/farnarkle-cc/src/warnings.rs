//! Splitting a compiler's output into its separate warnings.

use lazy_regex::{regex_captures, regex_is_match};
use serde::{Deserialize, Serialize};

use crate::Place;

/// The first line, the source line and the mark under it.
const QUOTED_LINES: usize = 3;
const MOST_EXPLAINING_LINES: usize = 12;
/// Code with these usually works, so they say little about why a test failed.
const MINOR: [&str; 7] = [
    "-Wunused-variable",
    "-Wunused-but-set",
    "-Wunused-function",
    "-Wunused-parameter",
    "-Wsign-compare",
    "-Warray-parameter",
    "-Wcomment",
];

/// One warning about a line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Warning {
    /// The line.
    pub place: Place,
    /// The compiler's words, with the line that it quotes, and any explanation from dcc.
    pub text: String,
    /// Whether it is of a kind that working code often has.
    pub is_minor: bool,
}

/// The warnings in a log, but only the first about any line.
pub fn warnings_in(log: &str) -> Vec<Warning> {
    let (mut warnings, mut room) = (Vec::<Warning>::new(), 0);
    for line in log.lines() {
        if let Some((_, file, number)) =
            regex_captures!(r"^(?:\./)?(.+?):([0-9]+):(?:[0-9]+:)? warning: ", line)
        {
            let place = Place { file: file.to_owned(), line: number.parse().unwrap_or(0) };
            let is_minor = MINOR.iter().any(|flag| line.contains(flag));
            if warnings.iter().any(|other| other.place == place && (is_minor || !other.is_minor)) {
                room = 0;
                continue;
            }
            warnings.push(Warning { place, text: String::new(), is_minor });
            room = QUOTED_LINES;
        } else if line.starts_with("dcc explanation") {
            room = MOST_EXPLAINING_LINES;
        } else if regex_is_match!(
            r"^\S+: (?:note:|error:|warning:|In |At top)|^In file|^[0-9]+ warning",
            line
        ) {
            room = 0;
        }
        if let Some(warning) = warnings.last_mut().filter(|_| room > 0 && !line.trim().is_empty()) {
            warning.text += &format!("{line}\n");
            room -= 1;
        }
    }
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_keeps_its_line_and_its_explanation_but_not_its_notes() {
        let log = "a.c: In function 'f':\na.c:4:9: warning: assignment [-Wparentheses]\n  if (a = b)\n    ^\n\
                   a.c:4:9: note: add brackets\n  if (a = b)\ndcc explanation: you may want ==\n\
                   a.c:4:5: warning: again\na.c:3:9: warning: unused [-Wunused-variable]\n2 warnings generated.\n";
        let warnings = warnings_in(log);
        let seen: Vec<_> = warnings
            .iter()
            .map(|it| (it.place.line, it.is_minor, it.text.lines().count()))
            .collect();
        assert_eq!(seen, [(4, false, 4), (3, true, 1)]);
        assert!(warnings[0].text.ends_with("    ^\ndcc explanation: you may want ==\n"));
    }
}
