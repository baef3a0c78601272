//! Finding where two texts differ, and showing it so that it can be seen.

use std::fmt;
use std::iter::zip;

/// How many bytes of a line are shown on each side of a difference.
const CONTEXT: usize = 50;

/// The first line at which two texts differ. `Display` shows it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Difference {
    /// The line's number, from 1.
    pub line: usize,
    /// How many of its bytes are the same in both.
    pub column: usize,
    /// Each is `None` if that text has no more lines.
    lines: [Option<Vec<u8>>; 2],
}

/// Shows the first line that differs, if one does. Unless `exact`, white space at the end of a line
/// or of the whole text doesn't count.
pub fn first_difference(expected: &[u8], found: &[u8], exact: bool) -> Option<String> {
    Difference::find(expected, found, exact).map(|difference| difference.to_string())
}

impl Difference {
    /// What [`first_difference`] shows.
    pub fn find(expected: &[u8], found: &[u8], exact: bool) -> Option<Difference> {
        let (mut expected, mut found) = (lines(expected, exact), lines(found, exact));
        let pairs = std::iter::from_fn(|| {
            Some((expected.next(), found.next())).filter(|pair| *pair != (None, None))
        });
        let (line, (expected, found)) =
            (1..).zip(pairs).find(|(_, (expected, found))| expected != found)?;
        let column = zip(expected.unwrap_or_default(), found.unwrap_or_default())
            .take_while(|(a, b)| a == b)
            .count();
        Some(Difference { line, column, lines: [expected, found].map(|line| line.map(Vec::from)) })
    }

    /// The line as it should be.
    pub fn expected(&self) -> String {
        String::from_utf8_lossy(self.lines[0].as_deref().unwrap_or_default()).into_owned()
    }

    /// The line as it is.
    pub fn found(&self) -> String {
        String::from_utf8_lossy(self.lines[1].as_deref().unwrap_or_default()).into_owned()
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (line, column) = (self.line, self.column);
        let [expected, found] = self.lines.each_ref().map(Option::as_deref);
        let start = column.saturating_sub(CONTEXT);
        let show = |line: Option<&[u8]>| match line {
            Some(line) => {
                let end = line.len().min(column + CONTEXT);
                visible(&line[start..end]) + if end < line.len() { "..." } else { "" }
            }
            None => "(no more lines)".to_owned(),
        };
        let cut = if start > 0 { "..." } else { "" };
        let indent =
            cut.len() + visible(&expected.unwrap_or_default()[start..column]).chars().count();
        writeln!(f, "The first difference is on line {line} (· is a space):")?;
        writeln!(f, "    expected: {cut}{}\n    found:    {cut}{}", show(expected), show(found))?;
        writeln!(f, "              {}^", " ".repeat(indent))
    }
}

fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if exact { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).split_inclusive(|&byte| byte == b'\n').map(trim)
}

/// No two different lines look the same through this: everything but plain ASCII is escaped.
fn visible(bytes: &[u8]) -> String {
    bytes.escape_ascii().to_string().replace("\\'", "'").replace("\\\"", "\"").replace(' ', "·")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_mark_is_shown_as_it_is() {
        assert_eq!(visible(br#"don't "\'"#), r#"don't·"\\'"#);
    }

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
