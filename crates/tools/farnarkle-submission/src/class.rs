//! A class: a folder with one sub-folder for each student.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use farnarkle_transcript::decode;
use walkdir::WalkDir;

/// Folders that tools leave behind.
const NOT_STUDENTS: [&str; 2] = [".git", "__MACOSX"];

/// One sub-folder of a class.
#[derive(Clone, Debug)]
pub struct Student {
    /// The folder's name. Bytes that are not UTF-8 are written as `\xNN`.
    pub name: String,
    /// Where it is.
    pub folder: PathBuf,
}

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

/// Whether everything in a folder was written by `mark` or `tournament`, as a `--logs` folder is.
pub fn holds_only_reports(folder: &Path) -> bool {
    let is_report = |path: &Path| {
        let mut bytes = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
        let text = String::from_utf8_lossy(&bytes);
        let starts =
            ["student,", "rank,tied,", "pseudonym,", "{\"format\":\"farnarkle ", "<!doctype html>"];
        read.is_ok()
            && (text.ends_with(" tests failed\n") && path.extension().is_some_and(|it| it == "log")
                || starts
                    .iter()
                    .any(|start| text.trim_start_matches('\u{feff}').starts_with(start)))
    };
    let entries = WalkDir::new(folder).into_iter().flatten();
    let mut files = entries.filter(|entry| !entry.file_type().is_dir()).peekable();
    files.peek().is_some()
        && files.all(|entry| entry.file_type().is_file() && is_report(entry.path()))
}
