//! Finding the work in a student's folder.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use farnarkle_cc::{File, Folder, digest, folder_of, is_c, is_draft, listed};

use crate::farnarkle::{Exercise, RustSources, rust_solution};
use crate::names::nearest_part;
use crate::work::c_sources::with_outer_headers;
use crate::{CSources, KnownFault, Lab, Part};

const ARCHIVES: [&str; 7] = [".zip", ".tar", ".gz", ".tgz", ".rar", ".7z", ".xz"];
/// The first letters of files that come with a repository, and hold no work.
const HOUSEKEEPING: [&str; 5] = ["readme", "license", "makefile", "cargo.lock", "steps.md"];

/// A copy of a student's source files. Their folder is never touched again.
#[derive(Debug)]
pub struct Submission {
    lab: &'static Lab,
    sources: Sources,
    /// Which part of the folder was used, or could not be, if that is not plain.
    remarks: Vec<String>,
    /// Whether something that may hold the work was seen, and none of it was used.
    has_unused_work: bool,
    /// Why the folder as a whole does not show which files are the work.
    doubts: Vec<String>,
}

/// A submission's files, as a compiler needs them.
#[derive(Debug)]
pub enum Sources {
    /// Any lab's.
    C(CSources),
    /// Farnarkle's other track.
    Rust(RustSources),
}

/// What a submission is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// The lab's own.
    C,
    /// From our starter.
    Rust,
}

/// Why a part does not count as attempted.
#[derive(Clone, Debug)]
pub(crate) struct Absence {
    reason: String,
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

impl Lab {
    /// Reads a student's folder. If the work is all in one sub-folder, that is read instead.
    pub fn submission(&'static self, folder: &Path) -> io::Result<Submission> {
        Ok(Submission::find(self, &Folder::read(folder)?))
    }

    /// What a student who handed in nothing has.
    pub fn empty_submission(&'static self) -> Submission {
        Submission::of(self, &Folder::default())
    }

    /// The lab's own solution, as if it had been handed in, perhaps with a fault.
    pub fn solved(&'static self, language: Language, fault: Option<&KnownFault>) -> Submission {
        if language == Language::Rust {
            return Submission::of(self, &Folder::of(rust_solution()));
        }
        let files = self.solution.iter().chain(fault.iter().flat_map(|fault| &fault.files));
        self.attempted(Folder::of(files.map(|file| (file.name.clone(), file.text.clone()))))
    }

    /// The starter, as if each file of it were an attempt.
    pub fn unsolved(&'static self) -> Submission {
        self.attempted(Folder::of(
            self.given.iter().map(|file| (file.name.clone(), file.text.clone())),
        ))
    }

    /// The same, with this `text` in one part's file.
    pub fn unsolved_but(&'static self, part: &Part, text: Vec<u8>) -> Submission {
        let given = self.given.iter().map(|file| (file.name.clone(), file.text.clone()));
        self.attempted(Folder::of(given.chain([(part.file.clone(), text)])))
    }

    fn attempted(&'static self, folder: Folder) -> Submission {
        Submission::new(self, Sources::C(CSources::new(self, &folder).into_attempted()))
    }
}

impl Submission {
    /// The lab that it was read for.
    pub fn lab(&self) -> &'static Lab {
        self.lab
    }

    /// Its files, by language.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// What it is written in.
    pub fn language(&self) -> Language {
        match self.sources {
            Sources::C(_) => Language::C,
            Sources::Rust(_) => Language::Rust,
        }
    }

    /// Each reason why we cannot be sure that the files which are tested are the student's work. An
    /// untouched starter has none, and nor has a lab with some parts left out.
    pub fn doubts(&self) -> Vec<String> {
        if !self.doubts.is_empty() {
            return self.doubts.clone();
        }
        let mut doubts: Vec<String> =
            self.lab.parts.iter().filter_map(|part| self.doubt_about(part)).collect();
        if let Sources::C(sources) = &self.sources {
            doubts.extend(sources.doubts());
        }
        doubts
    }

    /// Whether `other`, which lay beside this under that `name`, may be the work instead. It is not if
    /// it adds nothing, or if its name calls it a draft and it has no more parts.
    pub fn is_rivalled_by(&self, other: &Submission, name: &str) -> bool {
        if is_draft(name) && other.attempts() <= self.attempts() {
            return false;
        }
        let differs = |part: &Part| other.has(part) && other.text_of(part) != self.text_of(part);
        self.lab.parts.iter().any(differs)
    }

    /// The part that its edition supplies, if it follows an edition of the lab that is one file.
    pub fn supplied_part(&self) -> Option<&'static Part> {
        match &self.sources {
            Sources::C(sources) => sources.supplied_part(),
            Sources::Rust(_) => None,
        }
    }

    /// Whether a header changes a type or a constant that the solution's files were compiled with.
    pub fn changes_a_header(&self) -> bool {
        matches!(&self.sources, Sources::C(sources) if !sources.changed_headers().is_empty())
    }

    /// Whether the part counts as attempted.
    pub fn has(&self, part: &Part) -> bool {
        self.absence(part).is_none()
    }

    /// Why the part does not count as attempted, or `None` if it does.
    pub fn why_absent(&self, part: &Part) -> Option<String> {
        self.absence(part).map(|absence| absence.reason)
    }

    /// How many parts are attempted.
    pub fn attempts(&self) -> usize {
        self.lab.parts.iter().filter(|part| self.has(part)).count()
    }

    /// Whether the part is missing, with nothing in the folder that may have been meant for it.
    pub fn leaves_out(&self, part: &Part) -> bool {
        self.absence(part).is_some_and(|absence| !absence.is_in_doubt && !self.has_unused_work)
    }

    /// What a tutor should know about where the work was found, and why these parts were not.
    pub fn remarks_on(&self, parts: &[&Part]) -> Vec<String> {
        let mut remarks = self.remarks.clone();
        if let Sources::C(sources) = &self.sources {
            remarks.extend(sources.remarks());
        }
        remarks.extend(parts.iter().filter_map(|part| self.doubt_about(part)));
        remarks
    }

    /// The name and text of every source file, in order of name.
    pub fn files(&self) -> Vec<(&str, &[u8])> {
        match &self.sources {
            Sources::C(sources) => sources.own_files(),
            Sources::Rust(sources) => sources.files(),
        }
    }

    /// The name of each of those that could not be read, and why.
    pub fn unread(&self) -> &[(String, String)] {
        match &self.sources {
            Sources::C(sources) => sources.unread(),
            Sources::Rust(sources) => sources.unread(),
        }
    }

    /// The same for the same files.
    pub fn digest(&self) -> String {
        let files = self.files().into_iter().flat_map(|(name, text)| [name.as_bytes(), text]);
        digest(files.chain(self.unread().iter().map(|(_, why)| why.as_bytes())))
    }

    /// The text of every source file, in order of name. Manifests are left out.
    pub fn texts(&self) -> Vec<&[u8]> {
        let files = self.files().into_iter();
        files.filter(|(name, _)| !name.ends_with(".toml")).map(|(_, text)| text).collect()
    }

    /// The file that holds the part, if that is in C.
    pub fn c_file_of(&self, part: &Part) -> Option<&File> {
        match &self.sources {
            Sources::C(sources) => sources.home(part),
            Sources::Rust(_) => None,
        }
    }

    /// The text of the file that holds the part.
    pub fn text_of(&self, part: &Part) -> Option<&[u8]> {
        match &self.sources {
            Sources::C(sources) => sources.home(part).map(|file| &file.text[..]),
            Sources::Rust(sources) => sources.source(Exercise::of(part)?),
        }
    }

    fn new(lab: &'static Lab, sources: Sources) -> Submission {
        Submission { lab, sources, remarks: Vec::new(), has_unused_work: false, doubts: Vec::new() }
    }

    /// The work at the top of a folder. Of C and Rust, it takes the one with more attempted.
    fn of(lab: &'static Lab, folder: &Folder) -> Submission {
        let c = Submission::new(lab, Sources::C(CSources::new(lab, folder)));
        let Some(rust) = RustSources::new(folder).filter(|_| lab.is_farnarkle) else { return c };
        let rust = Submission::new(lab, Sources::Rust(rust));
        let has_both = c.attempts() > 0 && rust.attempts() > 0;
        let mut chosen = if c.attempts() > rust.attempts() { c } else { rust };
        if has_both {
            chosen.doubts.push("there is work both in C and in Rust".to_owned());
        }
        chosen
    }

    /// The work in a folder, wherever it is.
    fn find(lab: &'static Lab, folder: &Folder) -> Submission {
        let mut top = Submission::of(lab, folder);
        let mut inner = sub_folders_with_work(lab, folder);
        if top.has_work_at_the_top() {
            top.doubt_rivals("the top folder", &inner);
            return top;
        }

        let seen = listed(inner.iter().map(|&(place, _)| place));
        let drafts: Vec<_> = inner.extract_if(.., |(place, _)| is_draft(place)).collect();
        inner.dedup_by(|a, b| a.1.files() == b.1.files());
        if let [(place, _)] = inner[..] {
            let mut chosen = Submission::of(lab, &with_outer_headers(lab, folder, place));
            let place = listed([place]);
            let others = if seen == place { String::new() } else { format!(", out of {seen}") };
            chosen.remarks.push(format!("the work was taken from {place}{others}"));
            chosen.doubt_rivals(&place, &drafts);
            return chosen;
        }

        let is_archive =
            |name: &&String| ARCHIVES.iter().any(|ending| name.to_lowercase().ends_with(ending));
        let is_stray_rust = |name: &&String| name.ends_with(".rs") && top.language() == Language::C;
        let unused = folder.others.iter().filter(is_archive);
        let unused: Vec<&str> =
            unused.chain(folder.sources.keys().filter(is_stray_rust)).map(String::as_str).collect();
        top.has_unused_work = !seen.is_empty() || !unused.is_empty();
        if !seen.is_empty() {
            let doubt = format!("it is not clear which folder to mark: there is work in {seen}");
            top.remarks.push(doubt.clone());
            top.doubts.push(doubt);
            return top;
        }
        if !unused.is_empty() {
            top.remarks.push(Absence::seeing("no work was found".to_owned(), unused).reason);
        }
        if top.attempts() == 0 {
            top.doubts.extend(why_not_a_plain_starter(lab, folder));
        }
        top
    }

    fn doubt_rivals(&mut self, own_place: &str, others: &[(&str, Submission)]) {
        let rivals = others.iter().filter(|(place, other)| self.is_rivalled_by(other, place));
        let rivals = listed(rivals.map(|&(place, _)| place));
        if !rivals.is_empty() {
            self.doubts
                .push(format!("{own_place} was tested, and there is other work in {rivals}"));
        }
    }

    fn has_work_at_the_top(&self) -> bool {
        match &self.sources {
            Sources::C(sources) => sources.has_work_at_the_top(),
            Sources::Rust(_) => self.attempts() > 0,
        }
    }

    fn doubt_about(&self, part: &Part) -> Option<String> {
        self.absence(part).filter(|absence| absence.is_in_doubt).map(|absence| absence.reason)
    }

    fn absence(&self, part: &Part) -> Option<Absence> {
        match &self.sources {
            Sources::C(sources) => sources.absence(part).cloned(),
            Sources::Rust(sources) => sources.absence(Exercise::of(part)?),
        }
    }
}

fn sub_folders_with_work<'a>(lab: &'static Lab, folder: &'a Folder) -> Vec<(&'a str, Submission)> {
    let places = folder.sources.keys().filter(|name| is_c(name) || name.ends_with("Cargo.toml"));
    let places: BTreeSet<&str> = places.map(|name| folder_of(name)).collect();
    places
        .into_iter()
        .filter(|place| !place.is_empty())
        .map(|place| (place, Submission::of(lab, &folder.within(place))))
        .filter(|(_, submission)| submission.has_work_at_the_top())
        .collect()
}

/// For a folder with no part attempted: what shows that it is not just the starter, if anything.
fn why_not_a_plain_starter(lab: &Lab, folder: &Folder) -> Option<String> {
    let own_name = |path: &str| path[folder_of(path).len()..].to_lowercase();
    let starter: BTreeSet<String> =
        lab.every_starter().iter().map(|(path, _)| own_name(path)).collect();
    let is_expected = |path: &&str| {
        let name = own_name(path);
        starter.contains(&name)
            || starter.contains(&format!("{}.c", name.trim_end_matches(".o")))
            || lab.line_named(&name).is_some()
            || HOUSEKEEPING.iter().any(|start| name.starts_with(start))
    };
    let files = folder.sources.keys().chain(&folder.others).map(String::as_str);
    let has_starter = folder.sources.keys().any(|path| nearest_part(lab, path).is_some());
    let unexpected: Vec<&str> = files.filter(|path| !has_starter || !is_expected(path)).collect();
    if has_starter && unexpected.is_empty() {
        return None;
    }
    Some(Absence::seeing("no work was found".to_owned(), unexpected).reason)
}
