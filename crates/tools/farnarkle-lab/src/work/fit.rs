//! The ways in which real students' files differ from what a lab asks for, such as two parts in one
//! file.

use farnarkle_cc::{File, Function, is_draft, words_of};

use crate::{Harness, Lab, Part};

/// Each method's default is right for any lab. Only Farnarkle has other habits, in
/// [`farnarkle`](crate::farnarkle), since we have seen what its real classes do.
pub trait Habits {
    /// The names that a part may define for the others, in any edition of the lab.
    fn names_of<'a>(&self, part: &'a Part) -> Vec<&'a str> {
        part.defines.iter().map(String::as_str).collect()
    }

    /// Those that it would have in this file.
    fn names_in<'a>(&self, part: &'a Part, _file: &File) -> Vec<&'a str> {
        self.names_of(part)
    }

    /// Whether the file defines something of the part's, and does more than the starter.
    fn attempts(&self, lab: &Lab, part: &Part, file: &File) -> bool {
        let defines = |name: &&str| file.has_function(name) || file.seems_to_define(name);
        self.names_in(part, file).iter().any(defines)
            && !is_as_given(lab, &file.name, file)
            && !is_as_given(lab, &part.file, file)
    }

    /// Whether a file that attempts the part, and is not named for it, may be meant for it. Any
    /// program has a `main`, so that alone is little sign.
    fn may_be_meant_for(&self, lab: &Lab, part: &Part, file: &File) -> bool {
        part.defines.iter().any(|name| name != "main" && file.seems_to_define(name))
            || (lab.solution_file(&file.name).is_none() && !is_draft(&file.name))
    }

    /// Whether such a file can be tested as the part, with no doubt.
    fn may_stand_in(&self, _part: &Part, _file: &File) -> bool {
        false
    }

    /// The parts that students are known to put in one file.
    fn parts_that_share_a_file(&self) -> Option<[&'static str; 2]> {
        None
    }

    /// The file's name in an edition of the lab that has only one, and the part which that edition supplies.
    fn one_file_edition(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// Whether this file is that edition.
    fn is_one_file_edition(&self, _file: &File) -> bool {
        false
    }

    /// What a student can go on to once everything passes.
    fn last_challenge(&self) -> Option<&'static str> {
        None
    }

    /// What the part is tested with, when it is in this file.
    fn harness(&self, part: &Part, _file: &File) -> Option<Harness> {
        part.harness.clone()
    }

    /// Whether a function must make way for ours while `part` is tested, if the usual rule does not
    /// settle that. `is_own` says whether `file` is the part's.
    fn sets_aside(
        &self,
        _part: &Part,
        _file: &File,
        _function: &Function,
        _is_own: bool,
    ) -> Option<bool> {
        None
    }
}

/// A class that follows its lab.
pub(crate) struct Plain;

impl Habits for Plain {}

/// Whether a file has the same code as the one of this name that students are given.
pub(crate) fn is_as_given(lab: &Lab, name: &str, file: &File) -> bool {
    lab.given_file(name).is_some_and(|given| words_of(&given.text) == words_of(&file.text))
}
