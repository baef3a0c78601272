//! Finding where two texts differ, and showing it so that it can be seen.

use std::fmt;
use std::iter::zip;

use unicode_width::UnicodeWidthStr;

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
        let [expected, found] = self.lines.each_ref().map(Option::as_deref);
        let right = expected.unwrap_or_default();
        let column = start_of_character(right, self.column);
        let start = start_of_character(right, column.saturating_sub(CONTEXT));
        let show = |line: Option<&[u8]>| match line {
            Some(line) => {
                let end = start_of_character(line, line.len().min(column + CONTEXT)).max(column);
                visible(&line[start..end], right) + if end < line.len() { "..." } else { "" }
            }
            None => "(no more lines)".to_owned(),
        };
        let cut = if start > 0 { "..." } else { "" };
        let indent = cut.len() + visible(&right[start..column], right).width();
        writeln!(f, "The first difference is on line {} (· is a space):", self.line)?;
        writeln!(f, "    expected: {cut}{}\n    found:    {cut}{}", show(expected), show(found))?;
        writeln!(f, "              {}^", " ".repeat(indent))
    }
}

/// Where the character of UTF-8 that has the byte at `offset` starts.
fn start_of_character(text: &[u8], offset: usize) -> usize {
    let continues = |&at: &usize| text.get(at).is_some_and(|byte| byte & 0xc0 == 0x80);
    (offset.saturating_sub(3)..=offset).rfind(|at| !continues(at)).unwrap_or(offset)
}

/// The lines of a text as they are compared. Unless `exact`, white space at the end of each, and of the text, is left out.
pub fn lines(text: &[u8], exact: bool) -> impl Iterator<Item = &[u8]> {
    let trim = move |text| if exact { text } else { <[u8]>::trim_ascii_end(text) };
    trim(text).split_inclusive(|&byte| byte == b'\n').map(trim)
}

/// Latin letters are shown as they are, and so is any other if the `right` line has some too. All else
/// but plain ASCII is escaped, since it may be invisible, or look like something that it is not.
fn visible(bytes: &[u8], right: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            let is_latin = character < '\u{250}';
            match character {
                ' ' => text.push('·'),
                '\'' | '"' => text.push(character),
                _ if character.is_alphabetic() && (is_latin || !right.is_ascii()) => {
                    text.push(character)
                }
                _ => text += &character.to_string().as_bytes().escape_ascii().to_string(),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotation_mark_is_shown_as_it_is() {
        assert_eq!(visible(br#"don't "\'"#, b""), r#"don't·"\\'"#);
    }

    #[test]
    fn accents_are_readable_and_a_lookalike_is_not_hidden() {
        let shown = |a: &str, b: &str| first_difference(a.as_bytes(), b.as_bytes(), false).unwrap();
        let accents = "    expected: déjà·é\n    found:    déjà·è\n                   ^\n";
        assert!(shown("déjà é", "déjà è").ends_with(accents));
        assert!(shown("cat", "c\u{430}t").contains(r"c\xd0\xb0t"));
        assert!(shown("кот", "кит").contains("кит"));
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
