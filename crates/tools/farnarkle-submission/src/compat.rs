//! Names that older programs find here. The tools now open a class with `farnarkle-class`.

use std::path::Path;
use std::{fs, io};

use farnarkle_transcript::decode;

use crate::{Student, holds_only_reports};
pub use farnarkle_transcript::{excerpt, printable};

/// Folders that tools leave behind.
const NOT_STUDENTS: [&str; 2] = [".git", "__MACOSX"];

/// The students of a class, in order of name. A class with none is an error.
pub fn students(class: &Path) -> io::Result<Vec<Student>> {
    let mut students = Vec::new();
    for entry in fs::read_dir(class)? {
        let entry = entry?;
        let name = decode(entry.file_name().as_encoded_bytes());
        if entry.path().is_dir()
            && !NOT_STUDENTS.contains(&name.as_str())
            && !holds_only_reports(&entry.path())
        {
            students.push(Student { name, folder: entry.path() });
        }
    }
    if students.is_empty() {
        return Err(io::Error::other(
            "a class needs one sub-folder for each student, and this has none",
        ));
    }
    students.sort_by(|a, b| (&a.name, &a.folder).cmp(&(&b.name, &b.folder)));
    Ok(students)
}
