//! A student's work, as it was when their folder was read.

use farnarkle_cc::{File, digest, is_draft};

use super::home::{Absence, Edition};
use crate::farnarkle::RustSources;
use crate::{CSources, Lab, Language, Part};

/// A copy of a student's source files. Their folder is never touched again.
#[derive(Debug)]
pub struct Submission {
    pub(super) lab: &'static Lab,
    pub(super) sources: Sources,
    /// Which part of the folder was used, or could not be, if that is not plain.
    pub(super) remarks: Vec<String>,
    /// Whether something that may hold the work was seen, and none of it was used.
    pub(super) has_unused_work: bool,
    /// Why the folder as a whole does not show which files are the work.
    pub(super) doubts: Vec<String>,
}

/// A submission's files, as a compiler needs them.
#[derive(Debug)]
pub enum Sources {
    /// Any lab's.
    C(CSources),
    /// Farnarkle's other track.
    Rust(RustSources),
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

    /// Which edition of the lab it follows.
    pub fn edition(&self) -> &Edition {
        static USUAL: Edition = Edition::USUAL;
        match &self.sources {
            Sources::C(sources) => &sources.edition,
            Sources::Rust(_) => &USUAL,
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
        self.absence(part).map(|absence| absence.to_string())
    }

    /// How many parts are attempted.
    pub fn attempts(&self) -> usize {
        self.lab.parts.iter().filter(|part| self.has(part)).count()
    }

    /// Whether the part is missing, with nothing in the folder that may have been meant for it.
    pub fn leaves_out(&self, part: &Part) -> bool {
        self.absence(part).is_some_and(|absence| absence.unused.is_empty() && !self.has_unused_work)
    }

    /// What a tutor should know about where the work was found.
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = self.remarks.clone();
        if let Sources::C(sources) = &self.sources {
            remarks.extend(sources.remarks());
        }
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

    /// Changes when any of its files does.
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
            Sources::Rust(sources) => sources.source(part),
        }
    }

    /// Why a part is missing, if something was seen that may have been meant for it.
    pub fn doubt_about(&self, part: &Part) -> Option<String> {
        self.absence(part).filter(|it| !it.unused.is_empty()).map(|it| it.to_string())
    }

    fn absence(&self, part: &Part) -> Option<Absence> {
        match &self.sources {
            Sources::C(sources) => sources.absence(part).cloned(),
            Sources::Rust(sources) => sources.absence(self.lab, part),
        }
    }
}
