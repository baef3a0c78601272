//! Where real Farnarkle classes put their work. Many have both counts in one file, and about half
//! follow the [one-file edition](super::one_file).

use farnarkle_cc::File;

use super::exercises::{COUNTS, GAME, IO, PLAYER};
use super::one_file::{ONE_FILE, ONE_FILE_PLAYER, RANDOM, functions_in, is_one_file};
use crate::names::nearest_part;
use crate::work::fit::Fit;
use crate::{Lab, Part};

const TYPE_WORDS: [&str; 12] = [
    "int", "char", "long", "short", "unsigned", "signed", "float", "double", "bool", "size_t",
    "static", "const",
];

pub(crate) fn fit(lab: &Lab, part: &Part, file: &File) -> Fit {
    let functions = functions_in(part, file);
    // The course's starters differ from ours, so what counts is whether a function does anything.
    let mut statements = functions.iter().flat_map(|function| function.statements(&file.text));
    let attempts = statements.any(|words| !is_idle(&words));
    Fit {
        has_its_function: !functions.is_empty(),
        attempts,
        may_be_meant: attempts && may_be_meant(lab, part, file),
        stands_in: stands_in(part, file),
        has_a_usual_name: file.name == *part.file() || file.name == ONE_FILE,
    }
}

fn may_be_meant(lab: &Lab, part: &Part, file: &File) -> bool {
    match part.name.as_str() {
        // That edition comes with its input and output written.
        IO => !is_one_file(file),
        GAME => {
            is_one_file(file)
                || nearest_part(lab, &file.name) == Some(part)
                || String::from_utf8_lossy(&file.text).contains("You win")
        }
        _ => true,
    }
}

fn stands_in(part: &Part, file: &File) -> bool {
    let has = |name| file.has_function(name);
    let has_only_counts = COUNTS.into_iter().all(has) && !has(PLAYER) && !has(ONE_FILE_PLAYER);
    match part.name.as_str() {
        IO => false,
        GAME | PLAYER => is_one_file(file),
        _ => is_one_file(file) || has_only_counts,
    }
}

/// Whether a statement is a starter's own, or only gets variables ready.
fn is_idle(statement: &[String]) -> bool {
    let words: Vec<&str> = statement.iter().map(String::as_str).collect();
    match words[..] {
        [] | ["return"] | ["return", "0" | "42"] | ["return", "(", "0" | "42", ")"] => true,
        ["(", "void", ")", _] | [RANDOM, "(", _, ")"] => true,
        [first, ..] => TYPE_WORDS.contains(&first) && !words.contains(&"("),
    }
}
