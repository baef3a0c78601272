//! One C file of a submission, and which exercises it attempts.

use super::outline::{Outline, statements};
use crate::{Exercise, names};

/// The game, in the edition of the lab that has one file.
pub(crate) const ONE_FILE_GAME: &str = "play_farnarkle";

const TYPE_WORDS: [&str; 12] = [
    "int", "char", "long", "short", "unsigned", "signed", "float", "double", "bool", "size_t",
    "static", "const",
];

#[derive(Debug)]
pub(crate) struct File {
    /// Its path in the submission.
    pub(crate) name: String,
    pub(crate) text: Vec<u8>,
    pub(crate) outline: Outline,
}

impl File {
    pub(crate) fn new(name: String, text: Result<Vec<u8>, String>) -> File {
        // A file that cannot be used fails only the builds that need it.
        let text = text.unwrap_or_else(|why| format!("#error \"not read: {why}\"\n;").into());
        File { name, outline: Outline::of(&text), text }
    }

    /// What to give a compiler for it: never something that looks like a flag, or like C++.
    pub(crate) fn arguments(&self) -> Vec<String> {
        let plain = self.name.starts_with(|first: char| first.is_ascii_alphanumeric());
        let path = if plain { self.name.clone() } else { format!("./{}", self.name) };
        if path.ends_with(".c") {
            vec![path]
        } else {
            ["-x", "c", &path, "-x", "none"].map(str::to_owned).into()
        }
    }

    pub(crate) fn is_at_the_top(&self) -> bool {
        !self.name.contains('/')
    }

    /// Whether this is the later edition of the lab, whose one file has its own `main`.
    pub(crate) fn is_one_file_edition(&self) -> bool {
        let has = |name| self.outline.function(name).is_some();
        has("farnarkle_ai")
            || self.name.rsplit('/').next() == Some("farnarkle.c")
            || [ONE_FILE_GAME, "count_farnarkles", "read_tiles"].into_iter().all(has)
                && self.name != "play_farnarkle.c"
    }

    /// The names that the exercise's functions would have in this file.
    pub(crate) fn functions_for(&self, exercise: Exercise) -> &'static [&'static str] {
        match exercise {
            Exercise::Play if self.is_one_file_edition() => &[ONE_FILE_GAME],
            _ => exercise.functions(),
        }
    }

    pub(crate) fn defines(&self, exercise: Exercise) -> bool {
        self.functions_for(exercise).iter().any(|name| self.outline.function(name).is_some())
    }

    /// Whether it has a function or a variable of this name that other files can use.
    pub(crate) fn seems_to_define(&self, name: &str) -> bool {
        self.outline.function(name).is_some_and(|function| !function.is_static)
            || self.outline.globals.iter().any(|(global, _)| global == name)
    }

    /// Whether real classes put this exercise in a file like this one, whatever it is called.
    pub(crate) fn may_stand_in(&self, exercise: Exercise) -> bool {
        let has_both_counts =
            self.defines(Exercise::CountFarnarkles) && self.defines(Exercise::CountArkles);
        match exercise {
            Exercise::Io => false,
            Exercise::Play | Exercise::Player => self.is_one_file_edition(),
            _ => self.is_one_file_edition() || (has_both_counts && !self.defines(Exercise::Player)),
        }
    }

    /// Lower for a file that is more likely to be the real one.
    pub(crate) fn draftiness(&self) -> (bool, bool) {
        let is_numbered = self.name.contains(|c: char| c.is_ascii_digit() || c == '/');
        (names::is_draft(&self.name), is_numbered || self.name.to_lowercase().contains("copy"))
    }

    /// Whether one of the exercise's functions is here, and does more than the starter's does.
    pub(crate) fn attempts(&self, exercise: Exercise) -> bool {
        let names = self.functions_for(exercise).iter();
        names.filter_map(|name| self.outline.function(name)).any(|function| {
            !statements(&self.text[function.body.clone()]).iter().all(|it| is_idle(it))
        })
    }
}

/// Whether a statement is the starter's own, or only gets variables ready.
fn is_idle(statement: &[String]) -> bool {
    let words: Vec<&str> = statement.iter().map(String::as_str).collect();
    match words[..] {
        [] | ["return"] | ["return", "0" | "42"] | ["return", "(", "0" | "42", ")"] => true,
        ["(", "void", ")", _] | ["create_random_tiles", "(", _, ")"] => true,
        [first, ..] => TYPE_WORDS.contains(&first) && !words.contains(&"("),
    }
}
