//! The lab asks for one comment, in exactly this form: `// lab pair: z1234567  z5555555`.

use std::sync::LazyLock;

use farnarkle_transcript::text_of;
use regex::Regex;

static EXACT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^// lab pair: (z[0-9]{7})  (z[0-9]{7})$").expect("a fixed pattern")
});
static NEAR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)(//|/\*|^\s*\*)\s*(lab[ _-]*(pair|partner)|(pair|partner)s?[ -~]*[0-9]{7})")
        .expect("a fixed pattern")
});

/// What the starter has in that comment.
const PLACEHOLDER: &str = "z0000000";

/// What a file says about who wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LabPair {
    /// Nothing.
    Absent,
    /// The two zIDs.
    Found([String; 2]),
    /// It has a line that was probably meant to be the comment. This says what is wrong.
    NearMiss(String),
}

/// Looks for the comment in one file's text.
pub fn lab_pair(source: &[u8]) -> LabPair {
    let text = text_of(source);
    let lines = || text.lines().map(str::trim);
    let mut exact =
        lines().filter_map(|line| EXACT.captures(line)).filter(|found| &found[1] != PLACEHOLDER);
    if let Some(found) = exact.next() {
        return LabPair::Found([found[1].to_owned(), found[2].to_owned()]);
    }
    let near = lines().find(|line| NEAR.is_match(line) && !EXACT.is_match(line));
    near.map_or(LabPair::Absent, |line| {
        let line: String = line.chars().take(80).collect();
        LabPair::NearMiss(format!(
            "\"{line}\" is not in the form \"// lab pair: z1234567  z5555555\""
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_form_is_read_and_a_near_one_is_noticed() {
        let pair = LabPair::Found(["z1234567".to_owned(), "z5555555".to_owned()]);
        assert_eq!(lab_pair("\u{feff}// lab pair: z1234567  z5555555\r\n".as_bytes()), pair);
        for line in [
            "// lab pair: z1234567 z5555555",
            "//Lab Pair: z1234567  z5555555",
            "/* pair z1234567 */",
        ] {
            assert!(
                matches!(lab_pair(line.as_bytes()), LabPair::NearMiss(why) if why.contains(line))
            );
        }
        for line in ["// pair up the tiles", "// lab pair: z0000000  z0000000"] {
            assert_eq!(lab_pair(line.as_bytes()), LabPair::Absent);
        }
    }
}
