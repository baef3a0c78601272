//! Choosing the file of C that holds one part.
//!
//! The file that the lab names comes first. Next is one where real classes are known to put the work.
//! Last is a file with nearly the right name, or in a sub-folder, if it has no rival. Anything else is
//! named, and not used.

use farnarkle_cc::{File, is_c, is_draft, listed};

use super::fit::{Fit, plain_fit};
use super::home::{Absence, Home, taken_for};
use crate::names::nearest_part;
use crate::{Lab, Part, farnarkle};

struct Finder<'a> {
    lab: &'a Lab,
    part: &'a Part,
    candidates: Vec<Candidate<'a>>,
}

struct Candidate<'a> {
    place: usize,
    file: &'a File,
    fit: Fit,
}

/// `others` are the names of the folder's files that are not source.
pub(super) fn find_home(
    lab: &Lab,
    part: &Part,
    files: &[File],
    others: &[String],
) -> Result<Home, Absence> {
    let fit = if lab.is_farnarkle { farnarkle::fit } else { plain_fit };
    let c_files = files.iter().enumerate().filter(|(_, file)| is_c(&file.name));
    let candidates =
        c_files.map(|(place, file)| Candidate { place, file, fit: fit(lab, part, file) });
    let finder = Finder { lab, part, candidates: candidates.collect() };
    match finder.choose() {
        Some(chosen) => Ok(finder.home(chosen)),
        None => Err(finder.absence(others)),
    }
}

impl<'a> Finder<'a> {
    fn choose(&self) -> Option<&Candidate<'a>> {
        let named = self.named();
        named
            .filter(|named| named.fit.attempts)
            .or_else(|| self.stand_in())
            .or(named.filter(|named| self.has_other_code(named)))
            .or_else(|| self.only_near_one())
    }

    /// Of a part's several files, one with work in it comes first.
    fn named(&self) -> Option<&Candidate<'a>> {
        let named = self.candidates.iter().filter(|it| self.part.files.contains(&it.file.name));
        named.min_by_key(|it| (!it.fit.attempts, !self.has_other_code(it)))
    }

    /// The files under other names that attempt the part, and may be meant for it.
    fn other_attempts(&self) -> impl Iterator<Item = &Candidate<'a>> {
        self.candidates
            .iter()
            .filter(|it| it.fit.may_be_meant && !self.part.files.contains(&it.file.name))
    }

    /// Of two such files, the one whose name starts as the part's does is the likelier.
    fn stand_in(&self) -> Option<&Candidate<'a>> {
        let first_word = self.part.name.split('_').next().unwrap_or_default();
        let stand_ins =
            self.other_attempts().filter(|it| it.fit.stands_in && is_at_the_top(it.file));
        stand_ins.min_by_key(|Candidate { file, .. }| {
            (signs_of_a_draft(file), !file.name.starts_with(first_word), file.name.len())
        })
    }

    fn only_near_one(&self) -> Option<&Candidate<'a>> {
        let mut near = self
            .other_attempts()
            .filter(|it| self.is_named_for_it(&it.file.name) || it.fit.stands_in)
            .filter(|it| !is_put_aside(self.lab, &it.file.name));
        let first = near.next()?;
        near.all(|other| other.file.text == first.file.text).then_some(first)
    }

    fn home(&self, Candidate { place, file, fit }: &Candidate) -> Home {
        let mut home = Home::at(*place, self.part);
        let is_usual =
            self.part.files.contains(&file.name) || (fit.stands_in && is_at_the_top(file));
        if !is_usual {
            home.remark = Some(taken_for(&file.name, self.part.file()));
        }
        let is_rival = |other: &&Candidate| {
            other.fit.stands_in
                && other.fit.attempts
                && other.file.text != file.text
                && !is_draft(&other.file.name)
        };
        let rivals = listed(self.candidates.iter().filter(is_rival).map(|it| &*it.file.name));
        if !fit.has_a_usual_name && !rivals.is_empty() {
            let tested = listed([&*file.name]);
            home.doubt = Some(format!("{tested} was tested, and there is other work in {rivals}"));
        }
        home
    }

    fn absence(&self, others: &[String]) -> Absence {
        let reason = match self.named() {
            Some(named) => format!("{} is still the starter", named.file.name),
            None => format!("there is no {}", self.part.file()),
        };
        let is_unfit =
            |it: &&Candidate| self.is_named_for_it(&it.file.name) && self.has_other_code(it);
        let unused = self.other_attempts().chain(self.candidates.iter().filter(is_unfit));
        // A program or an object file is no sign of work that we have missed.
        let is_built =
            |path: &str| !path.contains('.') || path.ends_with(".o") || path.ends_with(".exe");
        let is_given = |path: &str| self.lab.file(&format!("starter/{path}")).is_some();
        let unread =
            others.iter().filter(|it| self.is_named_for_it(it) && !is_built(it) && !is_given(it));
        Absence::seeing(reason, unused.map(|it| &it.file.name).chain(unread).cloned())
    }

    fn is_named_for_it(&self, path: &str) -> bool {
        nearest_part(self.lab, path) == Some(self.part)
    }

    /// Code without the right function in it is an attempt, and its build will say why not.
    fn has_other_code(&self, Candidate { file, fit, .. }: &Candidate) -> bool {
        file.unread.is_some()
            || (!file.outline.is_empty
                && !fit.has_its_function
                && self.part.files.iter().all(|name| !self.lab.is_as_given(name, file)))
    }
}

/// Whether a file is named like a draft. A part may itself be called `area_test`.
pub(super) fn is_put_aside(lab: &Lab, path: &str) -> bool {
    match nearest_part(lab, path) {
        _ if lab.solution_file(path).is_some() => false,
        Some(part) => is_draft(&path.to_lowercase().replace(&part.name.to_lowercase(), "")),
        None => is_draft(path),
    }
}

pub(super) fn is_at_the_top(file: &File) -> bool {
    !file.name.contains('/')
}

/// Lower for a file that is more likely to be the real one.
pub(super) fn signs_of_a_draft(file: &File) -> (bool, bool) {
    let is_numbered = file.name.contains(|c: char| c.is_ascii_digit() || c == '/');
    (is_draft(&file.name), is_numbered || file.name.to_lowercase().contains("copy"))
}
