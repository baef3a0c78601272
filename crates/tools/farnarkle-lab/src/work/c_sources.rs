//! A student's files of C, and which of them holds each part.

use farnarkle_cc::{File, Folder, is_c, is_draft, listed};

use super::finder::{find_home, is_at_the_top, is_put_aside, signs_of_a_draft};
use super::home::{Absence, Edition, Home, taken_for};
use crate::names::is_named_as;
use crate::{ChangedHeader, Harness, Lab, Part, farnarkle};

/// A submission in C.
#[derive(Debug)]
pub struct CSources {
    lab: &'static Lab,
    /// In order of name.
    files: Vec<File>,
    /// The lab's name for each header that was handed in, and the name that it came under. For any
    /// other header, `files` has the one that students are given.
    own_headers: Vec<(&'static str, String)>,
    changed_headers: Vec<ChangedHeader>,
    /// For each part.
    homes: Vec<Result<Home, Absence>>,
    pub(super) edition: Edition,
    /// The name of each file that could not be read, and why.
    unread: Vec<(String, String)>,
}

impl CSources {
    pub(crate) fn new(lab: &'static Lab, folder: &Folder) -> CSources {
        let (mut whole, mut own_headers) = (folder.clone(), Vec::new());
        for header in lab.headers() {
            let own = header_in(lab, folder, &header.name);
            own_headers.extend(own.map(|own| (header.name.as_str(), own.to_owned())));
            let text = own.map_or(Ok(header.text.clone()), |own| folder.sources[own].clone());
            whole.sources.retain(|name, _| !name.starts_with(&format!("{}/", header.name)));
            whole.sources.insert(header.name.clone(), text);
        }
        let unread = folder.sources.iter();
        let unread = unread.filter_map(|(name, text)| Some((name.clone(), text.clone().err()?)));
        let (files, unread) = (whole.files_of_c(), unread.collect());
        let changed_headers = ChangedHeader::among(lab, &files);
        let find = |part| find_home(lab, part, &files, &folder.others);
        let mut homes: Vec<_> = lab.parts.iter().map(find).collect();
        let edition = match lab.is_farnarkle {
            true => farnarkle::decide_edition(lab, &files, &mut homes),
            false => Edition::USUAL,
        };
        CSources { lab, files, own_headers, changed_headers, homes, edition, unread }
    }

    /// Takes each file that the lab names as an attempt, whatever is in it.
    pub(crate) fn into_attempted(mut self) -> CSources {
        for (part, home) in self.lab.parts.iter().zip(&mut self.homes) {
            if let Some(place) = part
                .files
                .iter()
                .find_map(|name| self.files.iter().position(|file| file.name == *name))
            {
                *home = Ok(Home::at(place, part));
            }
        }
        CSources { edition: Edition::USUAL, ..self }
    }

    /// Every file, with the given headers in place of any that are missing.
    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// The `.c` files alone.
    pub fn c_files(&self) -> impl Iterator<Item = &File> {
        self.files.iter().filter(|file| is_c(&file.name))
    }

    /// Whether any of the lab's headers was handed in.
    pub fn has_own_header(&self) -> bool {
        !self.own_headers.is_empty()
    }

    /// Those that the solution's files cannot safely be linked with.
    pub fn changed_headers(&self) -> &[ChangedHeader] {
        &self.changed_headers
    }

    /// The file that holds a part, if it was attempted.
    pub fn home(&self, part: &Part) -> Option<&File> {
        self.homes[part.place].as_ref().ok().map(|home| &self.files[home.place])
    }

    /// That file, and then any others that the lab lists for the part.
    pub fn files_of(&self, part: &Part) -> Vec<&File> {
        let Some(home) = self.home(part) else { return Vec::new() };
        let is_listed = |file: &&File| part.files.contains(&file.name) && file.name != home.name;
        // A file under another name stands in for the first.
        let is_replaced =
            |file: &&File| !part.files.contains(&home.name) && file.name == *part.file();
        let others = self.files.iter().filter(is_listed).filter(|file| !is_replaced(file));
        [home].into_iter().chain(others).collect()
    }

    /// What a part is tested with, if not the solution's other files.
    pub fn harness(&self, part: &Part) -> Option<&Harness> {
        self.homes[part.place].as_ref().ok()?.harness.as_ref()
    }

    /// Whether the file of this name is one of a part's.
    pub fn is_file_of(&self, part: &Part, name: &str) -> bool {
        self.files_of(part).iter().any(|own| own.name == name)
    }

    /// Whether some part is in this file.
    pub fn is_home(&self, file: &File) -> bool {
        self.lab.parts.iter().any(|part| self.is_file_of(part, &file.name))
    }

    /// The file most likely to be meant as the home of a helper function or variable.
    pub fn file_defining(&self, symbol: &str) -> Option<&File> {
        let rank = |file: &&File| {
            (
                !self.is_home(file),
                signs_of_a_draft(file),
                file.has_function("main"),
                file.name.len(),
            )
        };
        self.c_files().filter(|file| file.seems_to_define(symbol)).min_by_key(rank)
    }

    /// The student's own files. A given header may change from one release to the next.
    pub(crate) fn own_files(&self) -> Vec<(&str, &[u8])> {
        let is_own = |file: &&File| {
            self.lab.headers().all(|header| header.name != file.name)
                || self.own_headers.iter().any(|(name, _)| *name == file.name)
        };
        self.files.iter().filter(is_own).map(|file| (&file.name[..], &file.text[..])).collect()
    }

    pub(crate) fn unread(&self) -> &[(String, String)] {
        &self.unread
    }

    pub(crate) fn absence(&self, part: &Part) -> Option<&Absence> {
        self.homes[part.place].as_ref().err()
    }

    fn homes(&self) -> impl Iterator<Item = &File> {
        self.homes.iter().flatten().map(|home| &self.files[home.place])
    }

    /// A lab's own sub-folders count as the top.
    pub(crate) fn has_work_at_the_top(&self) -> bool {
        self.homes().any(|home| is_at_the_top(home) || self.lab.part(&home.name).is_some())
    }

    /// Each file that was used under a name that is not quite its own, or is not as it was given.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let homes = self.homes.iter().flatten().filter_map(|home| home.remark.clone());
        let renamed = self.own_headers.iter().filter(|(usual, own)| usual != own);
        homes
            .chain(renamed.map(|(usual, own)| taken_for(own, usual)))
            .chain(self.changed_headers.iter().filter_map(|header| header.remark(self.lab)))
            .chain(self.edition.remark.map(str::to_owned))
            .collect()
    }

    /// Each file that may be needed and was not read, and each that was used in place of the lab's
    /// own name though another could have been.
    pub(crate) fn doubts(&self) -> Vec<String> {
        let mut doubts = Vec::new();
        for (name, why) in self.unread.iter().filter(|(name, _)| !is_put_aside(self.lab, name)) {
            doubts.push(format!("{} was not read: {why}", listed([&**name])));
        }
        for doubt in self.homes.iter().flatten().filter_map(|home| home.doubt.as_ref()) {
            if !doubts.contains(doubt) {
                doubts.push(doubt.clone());
            }
        }
        doubts
    }
}

/// The sub-folder at `place`, with the headers from outside it that it lacks.
pub(crate) fn with_outer_headers(lab: &Lab, folder: &Folder, place: &str) -> Folder {
    let mut inner = folder.within(place);
    for File { name, .. } in lab.headers() {
        if let (None, Some(outer)) = (header_in(lab, &inner, name), header_in(lab, folder, name)) {
            inner.sources.insert(name.clone(), folder.sources[outer].clone());
        }
    }
    inner
}

/// The header that is `wanted`, or else the one file that can be meant for it.
fn header_in<'a>(lab: &Lab, folder: &'a Folder, wanted: &str) -> Option<&'a str> {
    let readable = folder.sources.iter().filter(|(_, text)| text.is_ok());
    let mut near = Vec::new();
    for (name, _) in readable {
        if name == wanted {
            return Some(name);
        }
        let is_header = name.to_lowercase().ends_with(".h") && lab.given_file(name).is_none();
        if is_header && is_named_as(wanted, name) && !is_draft(name) {
            near.push(name.as_str());
        }
    }
    near.first().copied().filter(|_| near.len() == 1)
}
