//! A student's files of C, and which of them holds each part.
//!
//! The file that the lab names comes first. Next is a file where the lab's [habits](crate::Habits) say
//! that real classes put the work. Last is a file with nearly the right name, or in a sub-folder, if it
//! has no rival. Anything else is named, and not used.

use farnarkle_cc::{File, Folder, is_c, is_draft, listed};

use crate::names::{is_named_as, nearest_part};
use crate::work::fit::is_as_given;
use crate::work::submission::Absence;
use crate::{ChangedHeader, Lab, Part};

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
    /// For each part, its place in `files`.
    homes: Vec<Result<usize, Absence>>,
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
        let mut sources =
            CSources { lab, files, own_headers, changed_headers, homes: Vec::new(), unread };
        sources.homes = lab.parts.iter().map(|part| sources.find(part, &folder.others)).collect();
        sources
    }

    /// Takes each file that the lab names as an attempt, whatever is in it.
    pub(crate) fn into_attempted(mut self) -> CSources {
        for (part, home) in self.lab.parts.iter().zip(&mut self.homes) {
            if let Some(place) = self.files.iter().position(|file| file.name == part.file) {
                *home = Ok(place);
            }
        }
        self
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
        self.homes[part.place].as_ref().ok().map(|&home| &self.files[home])
    }

    /// Whether some part is in this file.
    pub fn is_home(&self, file: &File) -> bool {
        self.homes().any(|home| home.name == file.name)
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
        self.homes.iter().flatten().map(|&home| &self.files[home])
    }

    pub(crate) fn has_work_at_the_top(&self) -> bool {
        self.homes().any(is_at_the_top)
    }

    /// The part that is supplied in the one-file edition, if this is that edition.
    pub(crate) fn supplied_part(&self) -> Option<&'static Part> {
        let habits = self.lab.habits();
        let supplied = self.lab.part(habits.one_file_edition()?.1)?;
        let is_it = self.homes().any(|home| habits.is_one_file_edition(home));
        (is_it && self.home(supplied).is_none()).then_some(supplied)
    }

    /// Each file that was used under a name that is not quite its own, or is not as it was given.
    pub(crate) fn remarks(&self) -> Vec<String> {
        let mut taken = Vec::new();
        for part in &self.lab.parts {
            let Some(file) = self.home(part) else { continue };
            if !is_at_the_top(file) || !self.lab.habits().may_stand_in(part, file) {
                taken.push((part.file.as_str(), file.name.as_str()));
            }
        }
        taken.extend(self.own_headers.iter().map(|(usual, own)| (*usual, own.as_str())));

        let mut remarks = Vec::new();
        for (usual, own) in taken.into_iter().filter(|(usual, own)| usual != own) {
            let own = listed([own]);
            remarks
                .push(format!("{own} was taken for {usual}, which is the name that the lab uses"));
        }
        remarks.extend(self.changed_headers.iter().filter_map(|header| header.remark(self.lab)));
        if let Some(Part { name, .. }) = self.supplied_part() {
            remarks.push(format!(
                "this is the one-file edition, which has no {name} or structure to mark"
            ));
        }
        remarks
    }

    /// Each file that may be needed and was not read, and each that was used in place of the lab's
    /// own name though another could have been.
    pub(crate) fn doubts(&self) -> Vec<String> {
        let habits = self.lab.habits();
        let mut doubts = Vec::new();
        for (name, why) in self.unread.iter().filter(|(name, _)| !self.is_put_aside(name)) {
            doubts.push(format!("{} was not read: {why}", listed([&**name])));
        }
        for part in &self.lab.parts {
            let Some(home) = self.home(part) else { continue };
            let is_the_one_file =
                habits.one_file_edition().is_some_and(|(name, _)| home.name == name);
            if home.name == part.file || is_the_one_file {
                continue;
            }
            let is_rival = |file: &&File| {
                habits.may_stand_in(part, file)
                    && habits.attempts(self.lab, part, file)
                    && file.text != home.text
                    && !is_draft(&file.name)
            };
            let rivals = listed(self.c_files().filter(is_rival).map(|file| file.name.as_str()));
            let tested = listed([&*home.name]);
            let doubt = format!("{tested} was tested, and there is other work in {rivals}");
            if !rivals.is_empty() && !doubts.contains(&doubt) {
                doubts.push(doubt);
            }
        }
        doubts
    }

    /// Whether a file is named like a draft. A part may itself be called `area_test`.
    fn is_put_aside(&self, path: &str) -> bool {
        match nearest_part(self.lab, path) {
            Some(part) => is_draft(&path.to_lowercase().replace(&part.name.to_lowercase(), "")),
            None => is_draft(path),
        }
    }

    fn find(&self, part: &Part, others: &[String]) -> Result<usize, Absence> {
        let (lab, habits) = (self.lab, self.lab.habits());
        let place = |file: &File| self.files.partition_point(|other| other.name < file.name);
        let named = self.c_files().find(|file| file.name == part.file);
        if let Some(file) = named.filter(|file| habits.attempts(lab, part, file)) {
            return Ok(place(file));
        }

        let seen = self.other_attempts(part);
        let stand_ins =
            seen.iter().filter(|file| habits.may_stand_in(part, file) && is_at_the_top(file));
        // Of two such files, the one whose name starts as the part's does is the likelier.
        let first_word = part.name.split('_').next().unwrap_or_default();
        let stand_in = stand_ins.min_by_key(|file| {
            (signs_of_a_draft(file), !file.name.starts_with(first_word), file.name.len())
        });
        if let Some(file) =
            stand_in.copied().or(named.filter(|file| self.has_other_code(part, file)))
        {
            return Ok(place(file));
        }

        let mut rivals = seen.clone();
        rivals
            .retain(|file| self.is_named_for(part, &file.name) || habits.may_stand_in(part, file));
        rivals.retain(|file| !self.is_put_aside(&file.name));
        match rivals.first() {
            Some(first) if rivals.iter().all(|file| file.text == first.text) => Ok(place(first)),
            _ => Err(self.why_absent(part, named.is_some(), seen, others)),
        }
    }

    /// The files under other names that attempt a part, and may be meant for it.
    fn other_attempts(&self, part: &Part) -> Vec<&File> {
        let (lab, habits) = (self.lab, self.lab.habits());
        let is_meant = |file: &&File| {
            file.name != part.file
                && habits.attempts(lab, part, file)
                && !(self.is_supplied(part) && habits.is_one_file_edition(file))
                && (self.is_named_for(part, &file.name) || habits.may_be_meant_for(lab, part, file))
        };
        self.c_files().filter(is_meant).collect()
    }

    fn why_absent(
        &self,
        part: &Part,
        is_there: bool,
        seen: Vec<&File>,
        others: &[String],
    ) -> Absence {
        let (lab, habits) = (self.lab, self.lab.habits());
        let mut one_files =
            self.c_files().filter(|file| habits.is_one_file_edition(file)).peekable();
        if !is_there && self.is_supplied(part) && one_files.peek().is_some() {
            return Absence::plain("the one-file edition supplies it".to_owned());
        }
        let function = one_files.find_map(|file| {
            let name =
                habits.names_in(part, file).into_iter().find(|name| file.has_function(name))?;
            Some((name, habits.attempts(lab, part, file)))
        });
        let reason = match function {
            _ if is_there => format!("{} is still the starter", part.file),
            Some((name, false)) => format!("{name} is still the starter"),
            _ => format!("there is no {}", part.file),
        };

        let is_unfit =
            |file: &&File| self.is_named_for(part, &file.name) && self.has_other_code(part, file);
        // A program or an object file is no sign of work that we have missed.
        let is_built =
            |path: &str| !path.contains('.') || path.ends_with(".o") || path.ends_with(".exe");
        let is_given = |path: &str| lab.file(&format!("starter/{path}")).is_some();
        let unread = others
            .iter()
            .filter(|path| self.is_named_for(part, path) && !is_built(path) && !is_given(path));
        let unused = seen.into_iter().chain(self.c_files().filter(is_unfit)).map(|file| &file.name);
        Absence::seeing(reason, unused.chain(unread).map(String::as_str).collect())
    }

    fn is_supplied(&self, part: &Part) -> bool {
        self.lab.habits().one_file_edition().is_some_and(|(_, supplied)| supplied == part.name)
    }

    fn is_named_for(&self, part: &Part, path: &str) -> bool {
        nearest_part(self.lab, path) == Some(part)
    }

    /// Code without the right function in it is an attempt, and its build will say why not.
    fn has_other_code(&self, part: &Part, file: &File) -> bool {
        let names = self.lab.habits().names_in(part, file);
        let has_function = names.iter().any(|name| file.has_function(name));
        file.unread.is_some()
            || (!file.outline.is_empty && !has_function && !is_as_given(self.lab, &part.file, file))
    }
}

fn is_at_the_top(file: &File) -> bool {
    !file.name.contains('/')
}

/// Lower for a file that is more likely to be the real one.
fn signs_of_a_draft(file: &File) -> (bool, bool) {
    let is_numbered = file.name.contains(|c: char| c.is_ascii_digit() || c == '/');
    (is_draft(&file.name), is_numbered || file.name.to_lowercase().contains("copy"))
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
