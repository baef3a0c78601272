//! Finding the work in a student's folder.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use crate::files::{Folder, is_c};
use crate::names::{self, listed};
use crate::{Exercise, c, c_starter, rust, rust_starter};

const ARCHIVES: [&str; 7] = [".zip", ".tar", ".gz", ".tgz", ".rar", ".7z", ".xz"];
/// The first letters of files that come with a repository, and hold no work.
const HOUSEKEEPING: [&str; 5] = ["readme", "license", "makefile", "cargo.lock", "steps.md"];

/// A copy of a student's source files. Their folder is never touched again.
#[derive(Debug)]
pub struct Submission {
    pub(crate) sources: Sources,
    /// Which part of the folder was used, or could not be, if that is not plain.
    remarks: Vec<String>,
    /// Whether something that may hold the work was seen, and none of it was used.
    has_unused_work: bool,
    /// Why the folder as a whole does not show which files are the work.
    doubts: Vec<String>,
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
        let mut inner = sub_folders_with_work(&folder);
        if top.has_work_at_the_top() {
            top.doubt_rivals("the top folder", &inner);
            return Ok(top);
        }

        let seen = listed(inner.iter().map(|&(place, _)| place));
        let drafts: Vec<_> = inner.extract_if(.., |(place, _)| names::is_draft(place)).collect();
        inner.dedup_by(|a, b| a.1.files() == b.1.files());
        if let [(place, _)] = inner[..] {
            let mut chosen = Submission::of(&c::with_outer_header(&folder, place));
            let place = listed([place]);
            let others = if seen == place { String::new() } else { format!(", out of {seen}") };
            chosen.remarks.push(format!("the work was taken from {place}{others}"));
            chosen.doubt_rivals(&place, &drafts);
            return Ok(chosen);
        }

        let is_archive =
            |name: &&String| ARCHIVES.iter().any(|it| name.to_lowercase().ends_with(it));
        let is_stray_rust = |name: &&String| name.ends_with(".rs") && top.language() == Language::C;
        let unused = folder.others.iter().filter(is_archive);
        let unused: Vec<&str> =
            unused.chain(folder.sources.keys().filter(is_stray_rust)).map(String::as_str).collect();
        top.has_unused_work = !seen.is_empty() || !unused.is_empty();
        if !seen.is_empty() {
            let doubt = format!("it is not clear which folder to mark: there is work in {seen}");
            top.remarks.push(doubt.clone());
            top.doubts.push(doubt);
            return Ok(top);
        }
        if !unused.is_empty() {
            top.remarks.push(Absence::seeing("no work was found".to_owned(), unused).reason);
        }
        if top.attempts() == 0 {
            top.doubts.extend(why_not_a_plain_starter(&folder));
        }
        Ok(top)
    }

    /// Each reason why we cannot be sure that the files which are tested are the student's work. An
    /// untouched starter has none, and nor has a lab with some exercises left out.
    pub fn doubts(&self) -> Vec<String> {
        if !self.doubts.is_empty() {
            return self.doubts.clone();
        }
        let absences = Exercise::ALL.into_iter().filter_map(|exercise| self.absence(exercise));
        let mut doubts: Vec<String> =
            absences.filter(|absence| absence.is_in_doubt).map(|absence| absence.reason).collect();
        if let Sources::C(sources) = &self.sources {
            doubts.extend(sources.doubts());
        }
        doubts
    }

    /// Whether `other`, which lay beside this under that `name`, may be the work instead. It is not if
    /// it adds nothing, or if its name calls it a draft and it has no more exercises.
    pub fn is_rivalled_by(&self, other: &Submission, name: &str) -> bool {
        if names::is_draft(name) && other.attempts() <= self.attempts() {
            return false;
        }
        let differs = |exercise: Exercise| {
            other.absence(exercise).is_none() && other.source(exercise) != self.source(exercise)
        };
        Exercise::ALL.into_iter().any(differs)
    }

    fn doubt_rivals(&mut self, own_place: &str, others: &[(&str, Submission)]) {
        let rivals = others.iter().filter(|(place, other)| self.is_rivalled_by(other, place));
        let rivals = listed(rivals.map(|&(place, _)| place));
        if !rivals.is_empty() {
            self.doubts
                .push(format!("{own_place} was tested, and there is other work in {rivals}"));
        }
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

    /// Whether it follows the later edition of the lab, which is one file with its input and output
    /// supplied.
    pub fn is_one_file_edition(&self) -> bool {
        matches!(&self.sources, Sources::C(sources) if sources.is_one_file_edition())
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
        self.absence(exercise).is_some_and(|absence| !absence.is_in_doubt && !self.has_unused_work)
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
        let new = |sources| Submission {
            sources,
            remarks: Vec::new(),
            has_unused_work: false,
            doubts: Vec::new(),
        };
        let c = new(Sources::C(c::Sources::new(folder)));
        let Some(rust) = rust::Sources::new(folder).map(Sources::Rust).map(new) else { return c };
        let has_both = c.attempts() > 0 && rust.attempts() > 0;
        let mut chosen = if c.attempts() > rust.attempts() { c } else { rust };
        if has_both {
            chosen.doubts.push("there is work both in C and in Rust".to_owned());
        }
        chosen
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

fn sub_folders_with_work(folder: &Folder) -> Vec<(&str, Submission)> {
    let places = folder.sources.keys().filter(|name| is_c(name) || name.ends_with("Cargo.toml"));
    let places: BTreeSet<&str> = places.map(|name| names::folder_of(name)).collect();
    places
        .into_iter()
        .filter(|place| !place.is_empty())
        .map(|place| (place, Submission::of(&folder.within(place))))
        .filter(|(_, submission)| submission.has_work_at_the_top())
        .collect()
}

/// For a folder with no exercise attempted: what shows that it is not just the starter, if anything.
fn why_not_a_plain_starter(folder: &Folder) -> Option<String> {
    let own_name = |path: &str| path[names::folder_of(path).len()..].to_lowercase();
    let starter: BTreeSet<String> =
        c_starter().iter().chain(&rust_starter()).map(|(path, _)| own_name(path)).collect();
    let is_expected = |path: &&str| {
        let name = own_name(path);
        starter.contains(&name)
            || starter.contains(&format!("{}.c", name.trim_end_matches(".o")))
            || HOUSEKEEPING.iter().any(|start| name.starts_with(start))
    };
    let files = folder.sources.keys().chain(&folder.others).map(String::as_str);
    let has_starter = folder.sources.keys().any(|path| names::nearest_exercise(path).is_some());
    let unexpected: Vec<&str> = files.filter(|path| !has_starter || !is_expected(path)).collect();
    if has_starter && unexpected.is_empty() {
        return None;
    }
    Some(Absence::seeing("no work was found".to_owned(), unexpected).reason)
}
