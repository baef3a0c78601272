//! Finding the work in a student's folder.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::files::{Folder, is_c};
use crate::names::{self, listed};
use crate::{Exercise, c, rust};

const ARCHIVES: [&str; 7] = [".zip", ".tar", ".gz", ".tgz", ".rar", ".7z", ".xz"];

/// A copy of a student's source files. Their folder is never touched again.
#[derive(Debug)]
pub struct Submission {
    pub(crate) sources: Sources,
    /// Which part of the folder was used, or could not be, if that is not plain.
    remarks: Vec<String>,
}

#[derive(Debug)]
pub(crate) enum Sources {
    C(c::Sources),
    Rust(rust::Sources),
}

/// What a submission is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// The lab's own.
    C,
    /// From our starter.
    Rust,
}

/// Why an exercise does not count as attempted.
#[derive(Clone, Debug)]
pub(crate) struct Absence {
    pub(crate) reason: String,
    /// Whether something was seen that may have been meant for it.
    is_in_doubt: bool,
}

impl Absence {
    pub(crate) fn plain(reason: String) -> Absence {
        Absence { reason, is_in_doubt: false }
    }

    pub(crate) fn seeing(reason: String, unused: Vec<&str>) -> Absence {
        let verb = match unused.len() {
            0 => return Absence::plain(reason),
            1 => "was",
            _ => "were",
        };
        let reason = format!("{reason}; {} {verb} seen, and not used", listed(unused));
        Absence { reason, is_in_doubt: true }
    }
}

impl Submission {
    /// Reads a folder of C files, or a Rust starter. Of both, it takes the one with more attempted.
    /// If the work is all in one sub-folder, that is read instead.
    pub fn read(folder: &Path) -> io::Result<Submission> {
        let folder = Folder::read(folder)?;
        let mut top = Submission::of(&folder);
        if top.has_work_at_the_top() {
            return Ok(top);
        }

        let places =
            folder.sources.keys().filter(|name| is_c(name) || name.ends_with("Cargo.toml"));
        let places: BTreeSet<&str> = places.map(|name| names::folder_of(name)).collect();
        let mut found: Vec<(&str, Submission)> = places
            .into_iter()
            .map(|place| (place, Submission::of(&folder.within(place))))
            .filter(|(_, submission)| submission.has_work_at_the_top())
            .collect();
        let seen = listed(found.iter().map(|&(place, _)| place));
        found.retain(|(place, _)| !names::is_draft(place));
        found.dedup_by(|a, b| a.1.files() == b.1.files());
        if let [(place, _)] = found[..] {
            let mut inner = Submission::of(&c::with_outer_header(&folder, place));
            let place = listed([place]);
            let others = if seen == place { String::new() } else { format!(", out of {seen}") };
            inner.remarks.push(format!("the work was taken from {place}{others}"));
            return Ok(inner);
        }

        let is_archive =
            |name: &&String| ARCHIVES.iter().any(|it| name.to_lowercase().ends_with(it));
        let is_stray_rust = |name: &&String| name.ends_with(".rs") && top.language() == Language::C;
        let unused = folder.others.iter().filter(is_archive);
        let unused: Vec<&str> =
            unused.chain(folder.sources.keys().filter(is_stray_rust)).map(String::as_str).collect();
        if !seen.is_empty() {
            top.remarks
                .push(format!("it is not clear which folder to mark: there is work in {seen}"));
        } else if !unused.is_empty() {
            top.remarks.push(Absence::seeing("no work was found".to_owned(), unused).reason);
        }
        Ok(top)
    }

    /// Our own solution to every exercise.
    pub fn reference(language: Language) -> Submission {
        Submission::of(&Folder::of(match language {
            Language::C => std::iter::zip(Exercise::ALL, c::REFERENCE)
                .map(|(exercise, text)| (format!("{exercise}.c"), text.to_owned()))
                .collect(),
            Language::Rust => rust::reference(),
        }))
    }

    /// What a student who handed in nothing has.
    pub fn empty() -> Submission {
        Submission::of(&Folder::default())
    }

    /// What it is written in.
    pub fn language(&self) -> Language {
        match self.sources {
            Sources::C(_) => Language::C,
            Sources::Rust(_) => Language::Rust,
        }
    }

    /// Why the exercise does not count as attempted, or `None` if it does.
    pub fn not_attempted(&self, exercise: Exercise) -> Option<String> {
        self.absence(exercise).map(|absence| absence.reason)
    }

    /// How many exercises are attempted.
    pub fn attempts(&self) -> usize {
        Exercise::ALL.into_iter().filter(|&exercise| self.absence(exercise).is_none()).count()
    }

    /// Whether the exercise is missing, with nothing in the folder that may have been meant for it.
    pub fn skips(&self, exercise: Exercise) -> bool {
        let has_doubts = self.remarks.iter().any(|remark| !remark.starts_with("the work was"));
        self.absence(exercise).is_some_and(|absence| !absence.is_in_doubt && !has_doubts)
    }

    /// What a tutor should know about where these exercises were found, or were not.
    pub fn remarks(&self, exercises: &[Exercise]) -> Vec<String> {
        let mut remarks = self.remarks.clone();
        if let Sources::C(sources) = &self.sources {
            remarks.extend(sources.remarks());
        }
        let absences = exercises.iter().filter_map(|&exercise| self.absence(exercise));
        remarks.extend(absences.filter(|it| it.is_in_doubt).map(|it| it.reason));
        remarks
    }

    /// The name and text of every source file, in order of name.
    pub fn files(&self) -> Vec<(&str, &[u8])> {
        match &self.sources {
            Sources::C(sources) => sources.own_files(),
            Sources::Rust(sources) => sources.files(),
        }
    }

    /// The text of every source file, in order of name. Manifests are left out.
    pub fn texts(&self) -> Vec<&[u8]> {
        let files = self.files().into_iter();
        files.filter(|(name, _)| !name.ends_with(".toml")).map(|(_, text)| text).collect()
    }

    /// The text of the file that holds the exercise.
    pub fn source(&self, exercise: Exercise) -> Option<&[u8]> {
        match &self.sources {
            Sources::C(sources) => sources.file_for(exercise).ok().map(|file| &file.text[..]),
            Sources::Rust(sources) => sources.source(exercise),
        }
    }

    /// Whether the exercise's file names a function of the lab that the student has also written.
    pub(crate) fn leans_on_own_work(&self, exercise: Exercise) -> bool {
        let text = String::from_utf8_lossy(self.source(exercise).unwrap_or_default());
        [Exercise::Io, Exercise::CountFarnarkles, Exercise::CountArkles].into_iter().any(|other| {
            other != exercise
                && self.absence(other).is_none()
                && other.functions().iter().any(|name| text.contains(name))
        })
    }

    fn of(folder: &Folder) -> Submission {
        let new = |sources| Submission { sources, remarks: Vec::new() };
        let c = new(Sources::C(c::Sources::new(folder)));
        let Some(rust) = rust::Sources::new(folder).map(Sources::Rust).map(new) else { return c };
        if c.attempts() > rust.attempts() { c } else { rust }
    }

    fn has_work_at_the_top(&self) -> bool {
        match &self.sources {
            Sources::C(sources) => sources.has_work_at_the_top(),
            Sources::Rust(_) => Exercise::ALL.into_iter().any(|it| self.absence(it).is_none()),
        }
    }

    fn absence(&self, exercise: Exercise) -> Option<Absence> {
        match &self.sources {
            Sources::C(sources) => sources.file_for(exercise).err().cloned(),
            Sources::Rust(sources) => sources.absence(exercise),
        }
    }
}
