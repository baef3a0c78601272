//! The folders of a class: a student's, or one of our own reports.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use farnarkle_cc::is_a_backup;
use farnarkle_transcript::text_of;
use walkdir::WalkDir;

/// What the head of each of our pages has, and a student's own page would not.
const PAGE_POLICY: &str = "content=\"default-src 'none'; style-src 'unsafe-inline'\"";

/// One sub-folder of a class.
#[derive(Clone, Debug)]
pub struct Student {
    /// The folder's name. Bytes that are not UTF-8 are written as `\xNN`.
    pub name: String,
    /// Where it is.
    pub folder: PathBuf,
}

/// Whether everything in a folder was written by `mark` or `tournament`, as a `--logs` folder is.
pub fn holds_only_reports(folder: &Path) -> bool {
    let is_report = |path: &Path| {
        let mut bytes = Vec::new();
        let read = fs::File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut bytes));
        let text = text_of(&bytes);
        let starts = ["student,", "rank,tied,", "pseudonym,", "{\"format\":\"farnarkle "];
        let is_log =
            text.ends_with(" tests failed\n") && path.extension().is_some_and(|it| it == "log");
        let is_page = text.starts_with("<!doctype html>") && text.contains(PAGE_POLICY);
        read.is_ok() && (is_log || is_page || starts.iter().any(|start| text.starts_with(start)))
    };
    let counts = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_a_backup(&entry.file_name().to_string_lossy())
    };
    let entries = WalkDir::new(folder).into_iter().filter_entry(counts).flatten();
    let mut files = entries.filter(|entry| !entry.file_type().is_dir()).peekable();
    files.peek().is_some()
        && files.all(|entry| entry.file_type().is_file() && is_report(entry.path()))
}
