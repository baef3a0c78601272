//! The ways in which a class can arrive.

use std::fmt;

/// How a class was delivered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    /// A folder or an archive for each student.
    Folders,
    /// A clone for each student.
    Git,
    /// `GROUP/ZID/submission.tar`.
    Give,
    /// `surnamegiven_USERID_FILEID_count_arkles.c`.
    Canvas,
    /// `Full Name_7001_assignsubmission_file`.
    Moodle,
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Layout::Folders => "folders",
            Layout::Git => "git",
            Layout::Give => "give",
            Layout::Canvas => "Canvas",
            Layout::Moodle => "Moodle",
        })
    }
}
