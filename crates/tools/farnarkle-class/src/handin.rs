//! A download's files, sorted by who handed them in.

use std::path::PathBuf;

use crate::Layout;
use crate::names::Owner;

/// Something in a folder.
#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

/// What one student handed in.
pub(crate) struct Handin {
    pub(crate) layout: Layout,
    pub(crate) name: String,
    pub(crate) owner: Owner,
    /// Whether the name has so many numbers that the owner's could be another of them.
    pub(crate) has_two_readings: bool,
    /// Where their report goes in a zip of feedback.
    pub(crate) feedback_path: String,
    pub(crate) folder: Option<PathBuf>,
    /// Files that are in no folder of their own, under the names that the student gave them.
    pub(crate) files: Vec<Item>,
    pub(crate) is_late: bool,
    /// Whether they typed text or a link into the platform.
    pub(crate) has_typed_text: bool,
    /// Why these files may not be the work.
    pub(crate) doubts: Vec<String>,
}

/// A class's folder, sorted out.
#[derive(Default)]
pub(crate) struct Download {
    pub(crate) handins: Vec<Handin>,
    /// Each with the reason.
    pub(crate) passed_over: Vec<(PathBuf, &'static str)>,
    /// The names of those that are in nobody's folder, and may yet be somebody's.
    pub(crate) strays: Vec<String>,
}

impl Handin {
    pub(crate) fn new(layout: Layout, name: &str) -> Handin {
        let (name, feedback_path) = (name.to_owned(), format!("{name}/feedback.txt"));
        Handin {
            layout,
            owner: Owner::Named(name.clone()),
            has_two_readings: false,
            name,
            feedback_path,
            folder: None,
            files: Vec::new(),
            is_late: false,
            has_typed_text: false,
            doubts: Vec::new(),
        }
    }
}
