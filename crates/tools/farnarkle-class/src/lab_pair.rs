//! The lab asks for one comment, in exactly this form: `// lab pair: z1234567  z5555555`.

use farnarkle_transcript::text_of;
use lazy_regex::regex;

/// What the starter has in that comment.
const PLACEHOLDER: &str = "z0000000";

/// What a file says about who wrote it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LabPair {
    /// Nothing.
    Absent,
    /// The two zIDs.
    Found([String; 2]),
    /// The start of a line that was probably meant to be the comment.
    NearMiss(String),
}

impl LabPair {
    /// What is wrong with the `line` of a near miss.
    pub fn why_not(line: &str) -> String {
        format!("\"{line}\" is not in the form \"// lab pair: z1234567  z5555555\"")
    }
}

/// Looks for the comment in one file's text.
pub fn lab_pair(source: &[u8]) -> LabPair {
    let exact = regex!(r"^// lab pair: (z[0-9]{7})  (z[0-9]{7})$");
    let near =
        regex!(r"(?i-u)(//|/\*|^\s*\*)\s*(lab[ _-]*(pair|partner)|(pair|partner)s?[ -~]*[0-9]{7})");
    let text = text_of(source);
    let lines = || text.lines().map(str::trim);
    if let Some(found) =
        lines().filter_map(|line| exact.captures(line)).find(|it| &it[1] != PLACEHOLDER)
    {
        return LabPair::Found([found[1].to_owned(), found[2].to_owned()]);
    }
    let line = lines().find(|line| near.is_match(line) && !exact.is_match(line));
    line.map_or(LabPair::Absent, |line| LabPair::NearMiss(line.chars().take(80).collect()))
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
            assert_eq!(lab_pair(line.as_bytes()), LabPair::NearMiss(line.to_owned()));
        }
        for line in ["// pair up the tiles", "// lab pair: z0000000  z0000000"] {
            assert_eq!(lab_pair(line.as_bytes()), LabPair::Absent);
        }
    }
}
