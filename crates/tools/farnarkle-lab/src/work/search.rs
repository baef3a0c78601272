//! Finding the work in a student's folder: which sub-folder it is in, and which language.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use farnarkle_cc::{Folder, folder_of, is_c, is_draft, listed};

use super::c_sources::with_outer_headers;
use super::home::Absence;
use crate::farnarkle::{RustSources, rust_solution};
use crate::names::nearest_part;
use crate::{CSources, KnownFault, Lab, Language, Part, Sources, Submission};

const ARCHIVES: [&str; 7] = [".zip", ".tar", ".gz", ".tgz", ".rar", ".7z", ".xz"];
/// The first letters of files that come with a repository, and hold no work.
const HOUSEKEEPING: [&str; 5] = ["readme", "license", "makefile", "cargo.lock", "steps.md"];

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

    /// The starter, with this `text` in one part's file.
    pub fn unsolved_but(&'static self, part: &Part, text: Vec<u8>) -> Submission {
        let given = self.given.iter().map(|file| (file.name.clone(), file.text.clone()));
        self.attempted(Folder::of(given.chain([(part.file().clone(), text)])))
    }

    fn attempted(&'static self, folder: Folder) -> Submission {
        Submission::new(self, Sources::C(CSources::new(self, &folder).into_attempted()))
    }
}

impl Submission {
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
            top.remarks.push(no_work_but(unused));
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
}

fn sub_folders_with_work<'a>(lab: &'static Lab, folder: &'a Folder) -> Vec<(&'a str, Submission)> {
    let places = folder.sources.keys().filter(|name| is_c(name) || name.ends_with("Cargo.toml"));
    let places: BTreeSet<&str> = places.map(|name| top_of(lab, name)).collect();
    places
        .into_iter()
        .filter(|place| !place.is_empty())
        .map(|place| (place, Submission::of(lab, &folder.within(place))))
        .filter(|(_, submission)| submission.has_work_at_the_top())
        .collect()
}

/// The folder of a file, less any sub-folder in which the lab keeps its own C.
fn top_of<'a>(lab: &Lab, path: &'a str) -> &'a str {
    let (folder, ours) = (folder_of(path), lab.solution.iter().filter(|file| is_c(&file.name)));
    let tops = ours.filter_map(|file| folder.strip_suffix(folder_of(&file.name)));
    tops.filter(|top| top.is_empty() || top.ends_with('/')).min().unwrap_or(folder)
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
    Some(no_work_but(unexpected))
}

fn no_work_but(unused: Vec<&str>) -> String {
    Absence::seeing("no work was found".to_owned(), unused.into_iter().map(str::to_owned))
        .to_string()
}
