//! Judging a file by its path: which folder it is in, and whether it is named like a draft or a
//! typo.

use farnarkle_transcript::printable;
use lazy_regex::regex_captures;

const DRAFT_WORDS: [&str; 12] = [
    "draft", "drafts", "old", "backup", "backups", "bak", "scratch", "temp", "tmp", "test",
    "tests", "broken",
];
const MOST_LISTED: usize = 4;

/// Whether `other` could be `name` with a letter or two mistyped.
pub fn is_a_slip_from(name: &str, other: &str) -> bool {
    strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase()) <= (name.len() / 4).min(2)
}

/// Whether some word of the path marks it as work that was put aside.
pub fn is_draft(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split(|c: char| !c.is_alphabetic()).any(|word| DRAFT_WORDS.contains(&word))
}

/// The folder of a path, with its final `/`. That of a file at the top is empty.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The path, from the top, of a `path` that starts in a `folder`.
pub(crate) fn joined(folder: &str, path: &str) -> String {
    let mut steps = Vec::new();
    for step in folder.split('/').chain(path.split('/')) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|&last| last != "..") => _ = steps.pop(),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

/// The path that a line includes, in quotes or in angle brackets.
pub fn included_by(line: &str) -> Option<&str> {
    regex_captures!(r#"^\s*#\s*include\s*["<]([^">]+)"#, line).map(|(_, path)| path)
}

/// Whether a `text` seems to have an `#include` of a file with the same last name as this `path`.
pub fn includes_by_name(text: &[u8], path: &str) -> bool {
    let (text, name) = (String::from_utf8_lossy(text), &path[folder_of(path).len()..]);
    text.lines().any(|line| line.contains("include") && line.contains(name))
}

/// How many folders lie on the way from one path's folder to another's.
pub(crate) fn steps_between(one: &str, other: &str) -> usize {
    let [one, other] = [one, other].map(|path| folder_of(path).split_terminator('/'));
    let shared = one.clone().zip(other.clone()).take_while(|(a, b)| a == b).count();
    one.count() + other.count() - 2 * shared
}

/// A few names, for a message.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names: Vec<String> = names.into_iter().map(|name| printable(name.as_bytes())).collect();
    if names.len() > MOST_LISTED {
        let more = names.split_off(MOST_LISTED - 1).len();
        names.push(format!("{more} more"));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draft_is_known_by_a_whole_word() {
        assert!(is_draft("old/a.c") && is_draft("a_OLD2.c") && !is_draft("New folder/latest.c"));
    }
}
