//! What a file's name says about it.

use farnarkle_transcript::printable;

use crate::Exercise;

const DRAFT_WORDS: [&str; 12] = [
    "draft", "drafts", "old", "backup", "backups", "bak", "scratch", "temp", "tmp", "test",
    "tests", "broken",
];
const MOST_LISTED: usize = 4;

/// Whether some word of the path marks it as work that was put aside.
pub fn is_draft(path: &str) -> bool {
    let path = path.to_lowercase();
    path.split(|c: char| !c.is_alphabetic()).any(|word| DRAFT_WORDS.contains(&word))
}

/// The exercise that a file is named after, give or take a slip of two letters. Letter case,
/// punctuation, the extension, and the numbers and "copy" that a download adds make no difference.
pub(crate) fn nearest_exercise(path: &str) -> Option<Exercise> {
    let name = letters(path);
    let distance = |exercise: &Exercise| strsim::osa_distance(&name, &letters(exercise.name()));
    Exercise::ALL.into_iter().min_by_key(distance).filter(|exercise| distance(exercise) <= 2)
}

/// The letters of a file's own name, before any extension.
pub(crate) fn letters(path: &str) -> String {
    let stem = path.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or_default();
    stem.to_lowercase().replace("copy", "").replace(|c: char| !c.is_alphabetic(), "")
}

/// The folder of a path, with its final `/`. That of a file at the top is empty.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// A few names, for a message.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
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
    fn a_slip_is_near_and_another_name_is_not() {
        for name in
            ["Count_Arkles.C", "a/count-arkle (1).c", "countarkles copy.c.txt", "cuont_arkles.c"]
        {
            assert_eq!(nearest_exercise(name), Some(Exercise::CountArkles), "{name}");
        }
        assert_eq!(nearest_exercise("count_farkles.c"), Some(Exercise::CountArkles));
        for name in ["count_test.c", "arkles.c", "player_test.c"] {
            assert_eq!(nearest_exercise(name), None, "{name}");
        }
        assert!(is_draft("old/a.c") && is_draft("a_OLD2.c") && !is_draft("New folder/latest.c"));
    }
}
