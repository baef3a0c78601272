//! What is decided about a student's files as they are read, and never asked again.

use std::fmt;

use farnarkle_cc::listed;

use crate::{Harness, Part};

/// The file of C that holds a part.
#[derive(Debug)]
pub(crate) struct Home {
    /// Among the student's files.
    pub(crate) place: usize,
    pub(crate) harness: Option<Harness>,
    /// What to say if the file's name is not quite the part's.
    pub(crate) remark: Option<String>,
    /// Why another file may be the work instead.
    pub(crate) doubt: Option<String>,
}

impl Home {
    pub(crate) fn at(place: usize, part: &Part) -> Home {
        Home { place, harness: part.harness.clone(), remark: None, doubt: None }
    }
}

/// Why a part does not count as attempted. `Display` says so, and what was seen.
#[derive(Clone, Debug)]
pub(crate) struct Absence {
    pub(crate) reason: String,
    /// The files that may have been meant for it.
    pub(crate) unused: Vec<String>,
}

impl Absence {
    pub(crate) fn seeing(reason: String, unused: impl IntoIterator<Item = String>) -> Absence {
        Absence { reason, unused: unused.into_iter().collect() }
    }
}

impl fmt::Display for Absence {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (reason, names) = (&self.reason, listed(self.unused.iter().map(String::as_str)));
        match self.unused.len() {
            0 => write!(f, "{reason}"),
            1 => write!(f, "{reason}; {names} was seen, and not used"),
            _ => write!(f, "{reason}; {names} were seen, and not used"),
        }
    }
}

/// How work that follows another edition of its lab is built and marked.
#[derive(Debug)]
pub struct Edition {
    /// A part that it comes with, and so earns no marks for.
    pub supplies: Option<&'static Part>,
    /// Why it has no structure to judge, if it has none.
    pub why_no_structure: Option<&'static str>,
    /// It is less work for the same marks, so if most of a class did not follow it, this is a doubt.
    pub doubt_if_rare: Option<&'static str>,
    pub(crate) remark: Option<&'static str>,
    pub(crate) self_contained: Vec<String>,
}

impl Edition {
    pub(crate) const USUAL: Edition = Edition {
        supplies: None,
        why_no_structure: None,
        doubt_if_rare: None,
        remark: None,
        self_contained: Vec::new(),
    };

    /// Whether a file has its own constants, and its own copies of what the lab's other files define.
    pub fn is_self_contained(&self, file: &str) -> bool {
        self.self_contained.iter().any(|name| name == file)
    }
}

pub(crate) fn taken_for(own: &str, usual: &str) -> String {
    format!("{} was taken for {usual}, which is the name that the lab uses", listed([own]))
}
