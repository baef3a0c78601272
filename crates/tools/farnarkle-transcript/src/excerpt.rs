//! As much of a program's output as is worth showing.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::printable;

const MOST_LINES: usize = 16;
const LONGEST_LINE: usize = 200;

/// The first lines of some output. `Display` indents them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Each is [`printable`], and ends with `...` if it was cut.
    pub lines: Vec<String>,
}

impl Excerpt {
    /// The start of these bytes.
    pub fn of(bytes: &[u8]) -> Excerpt {
        let mut all = bytes.split_inclusive(|&byte| byte == b'\n');
        let mut lines = Vec::new();
        for line in all.by_ref().take(MOST_LINES) {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            let cut = if line.len() > LONGEST_LINE { "..." } else { "" };
            lines.push(printable(&line[..line.len().min(LONGEST_LINE)]) + cut);
        }
        lines.extend(all.next().map(|_| "...".to_owned()));
        Excerpt { lines }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.lines.is_empty() {
            return writeln!(f, "    (nothing)");
        }
        self.lines.iter().try_for_each(|line| writeln!(f, "    {line}"))
    }
}

/// The first lines of some output, ready to be shown.
pub fn excerpt(bytes: &[u8]) -> String {
    Excerpt::of(bytes).to_string()
}
