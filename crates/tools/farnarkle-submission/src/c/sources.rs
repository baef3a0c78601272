//! A folder of C files, and which of them holds each exercise.
//!
//! The file that the lab names always comes first. Another file stands in only where real classes
//! put the work: both counts in one file, or the later edition's single `farnarkle.c`. Anything
//! else is a draft.

use std::io;
use std::path::Path;

use farnarkle_transcript::printable;

use super::outline::{Outline, squeezed};
use crate::starter::C_HEADER;
use crate::{Exercise, files};

pub(super) const HEADER: &str = "farnarkle.h";

#[derive(Debug)]
pub(crate) struct Sources {
    pub(super) files: Vec<File>,
    has_own_header: bool,
}

#[derive(Debug)]
pub(crate) struct File {
    pub(super) name: String,
    pub(crate) text: Vec<u8>,
    pub(super) outline: Outline,
}

impl Sources {
    pub(crate) fn read(folder: &Path) -> io::Result<Sources> {
        let mut texts = files::read(folder, &["c", "h", "inc"])?;
        // The header is not one of the files that students hand in.
        let has_own_header = matches!(texts.get(HEADER), Some(Ok(_)));
        if !has_own_header {
            texts.insert(HEADER.to_owned(), Ok(C_HEADER.into()));
        }
        let file = |(name, text): (String, Result<Vec<u8>, String>)| {
            // A file that cannot be used fails only the builds that need it.
            let text = text.unwrap_or_else(|why| format!("#error \"not read: {why}\"\n;").into());
            File { name, outline: Outline::of(&text), text }
        };
        Ok(Sources { files: texts.into_iter().map(file).collect(), has_own_header })
    }

    /// The student's own files. Our header may change from one release to the next.
    pub(crate) fn texts(&self) -> Vec<&[u8]> {
        self.files
            .iter()
            .filter(|file| file.name != HEADER || self.has_own_header)
            .map(|file| file.text.as_slice())
            .collect()
    }

    /// The file that holds `exercise`, or why it was not attempted.
    pub(crate) fn file_for(&self, exercise: Exercise) -> Result<&File, String> {
        let name = format!("{exercise}.c");
        let named = self.c_files().find(|file| file.name == name);
        let attempts = || self.c_files().filter(|file| file.attempts(exercise));
        let stand_in = attempts()
            .filter(|file| file.may_stand_in(exercise) && !file.name.contains('/'))
            .min_by_key(|file| {
                (file.is_named_like_a_draft(), !file.name.starts_with("count"), file.name.len())
            });

        match (named, stand_in) {
            (Some(file), _) if file.attempts(exercise) => Ok(file),
            (_, Some(file)) => Ok(file),
            // Code without the right function in it is an attempt, and its build will say why not.
            (Some(file), None) if !file.outline.is_empty && !file.defines(exercise) => Ok(file),
            (Some(_), None) => Err(format!("{name} is still the starter")),
            (None, None) => Err(match attempts().find(|_| exercise != Exercise::Play) {
                Some(draft) => format!(
                    "there is no {name}; {} was taken for a draft",
                    printable(draft.name.as_bytes())
                ),
                None => format!("there is no {name}"),
            }),
        }
    }

    /// The file most likely to be meant as the home of a helper function or variable.
    pub(super) fn file_defining(&self, symbol: &str) -> Option<&File> {
        let defines = |file: &&File| {
            file.outline.function(symbol).is_some_and(|function| !function.is_static)
                || file.outline.globals.iter().any(|global| global == symbol)
        };
        let is_handed_in =
            |file: &File| Exercise::ALL.iter().any(|exercise| file.name == format!("{exercise}.c"));
        let rank = |file: &&File| {
            (
                !is_handed_in(file),
                file.is_named_like_a_draft(),
                file.defines(Exercise::Play),
                file.name.len(),
            )
        };
        self.c_files().filter(defines).min_by_key(rank)
    }

    fn c_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| file.name.ends_with(".c"))
    }
}

impl File {
    /// Whether this is the later edition of the lab, whose one file has its own `main`.
    pub(super) fn is_one_file_edition(&self) -> bool {
        self.name == "farnarkle.c" || self.outline.function("farnarkle_ai").is_some()
    }

    fn is_named_like_a_draft(&self) -> bool {
        let name = self.name.to_lowercase();
        name.contains(|c: char| c.is_ascii_digit() || c == '/')
            || ["draft", "old", "copy", "backup", "scratch", "temp", "tmp", "test"]
                .iter()
                .any(|word| name.contains(word))
    }

    fn may_stand_in(&self, exercise: Exercise) -> bool {
        let has_both_counts =
            self.defines(Exercise::CountFarnarkles) && self.defines(Exercise::CountArkles);
        match exercise {
            Exercise::Io | Exercise::Play => false,
            Exercise::Player => self.is_one_file_edition(),
            _ => self.is_one_file_edition() || (has_both_counts && !self.defines(Exercise::Player)),
        }
    }

    fn defines(&self, exercise: Exercise) -> bool {
        exercise.functions().iter().any(|name| self.outline.function(name).is_some())
    }

    /// Whether one of the exercise's functions is here, and does more than the starter's does.
    fn attempts(&self, exercise: Exercise) -> bool {
        let placeholders: &[&str] = match exercise {
            Exercise::Play => &[
                "{inthidden_sequence[N_TILES];create_random_tiles(hidden_sequence);}",
                "{inthidden_sequence[N_TILES];create_random_tiles(hidden_sequence);return0;}",
            ],
            _ => &["{}", "{return;}", "{return0;}", "{return42;}"],
        };
        let mut functions =
            exercise.functions().iter().filter_map(|name| self.outline.function(name));
        functions.any(|function| {
            !placeholders.contains(&squeezed(&self.text[function.body.clone()]).as_str())
        })
    }
}
