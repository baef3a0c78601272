//! Which part a file is meant for, as far as its name shows.

use farnarkle_cc::folder_of;
use lazy_regex::regex_replace_all;

use crate::{Lab, Part};

/// The part that a file is named after, give or take a slip. Letter case, punctuation, the extension,
/// and the numbers and "copy" that a download adds make no difference.
pub(crate) fn nearest_part<'a>(lab: &'a Lab, path: &str) -> Option<&'a Part> {
    let own_name = &path[folder_of(path).len()..];
    for name in [path, own_name] {
        if lab.part(name).is_some() || lab.solution_file(name).is_some() {
            return lab.part(name);
        }
    }
    let slips = |part: &Part| {
        let (wanted, found) = comparable(part.file(), path)?;
        Some(strsim::osa_distance(&wanted, &found))
            .filter(|&slips| slips <= (wanted.len() / 4).min(2))
    };
    let near = lab.parts.iter().filter_map(|part| Some((slips(part)?, part)));
    near.min_by_key(|&(slips, _)| slips).map(|(_, part)| part)
}

/// Such as `area`, for `src/area.c`.
pub(crate) fn stem_of(path: &str) -> &str {
    let own_name = &path[folder_of(path).len()..];
    own_name.strip_suffix(".c").unwrap_or(own_name)
}

/// Whether two files have the same name but for such trifles, with no slip.
pub(crate) fn is_named_as(wanted: &str, path: &str) -> bool {
    comparable(wanted, path).is_some_and(|(wanted, found)| wanted == found)
}

/// The letters of both names. `None` if the wanted one has a number, as `q1.c` has, and the other lacks it.
fn comparable(wanted: &str, path: &str) -> Option<(String, String)> {
    let [wanted, found] = [wanted, path].map(|path| {
        let stem = path[folder_of(path).len()..].split('.').next().unwrap_or_default();
        regex_replace_all!(r"copy|\([0-9]+\)", &stem.to_lowercase(), "").into_owned()
    });
    let only = |name: &str, is_kept: fn(char) -> bool| name.replace(|c| !is_kept(c), "");
    let number = only(&wanted, char::is_numeric);
    (number.is_empty() || number == only(&found, char::is_numeric))
        .then(|| (only(&wanted, char::is_alphabetic), only(&found, char::is_alphabetic)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_near_and_another_name_is_not() {
        let nearest = |path| nearest_part(Lab::farnarkle(), path).map(|part| part.name.as_str());
        for name in [
            "Count_Arkles.C",
            "a/count-arkle (1).c",
            "countarkles copy.c.txt",
            "cuont_arkles.c",
            "count_farkles.c",
        ] {
            assert_eq!(nearest(name), Some("count_arkles"), "{name}");
        }
        for name in ["count_test.c", "arkles.c", "player_test.c"] {
            assert_eq!(nearest(name), None, "{name}");
        }
    }

    #[test]
    fn a_number_in_the_labs_own_name_must_match() {
        assert!(is_named_as("q1.c", "Q1 (2).c") && is_named_as("area.c", "area2.c"));
        assert!(!is_named_as("q1.c", "q2.c"));
    }
}
