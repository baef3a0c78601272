//! Telling a folder of our own reports from a student's.

use std::fs::File;
use std::path::Path;

use farnarkle_cc::is_a_backup;
use farnarkle_transcript::{decode, start_of, text_of};
use walkdir::WalkDir;

/// The first headings of our spreadsheets, and the start of a saved tournament.
const FORMATS: [&str; 4] = ["student,", "rank,tied,", "pseudonym,", "{\"format\":\"farnarkle "];
/// What the head of each of our pages has, and a student's own page would not.
const PAGE_POLICY: &str = "content=\"default-src 'none'; style-src 'unsafe-inline'\"";
const LONGEST_HEAD: usize = 4096;

/// Whether everything in a folder was written by `mark` or `tournament`. Logs are ours if one of them
/// has the name of one of the `students`.
pub(crate) fn holds_only_reports(folder: &Path, students: &[String]) -> bool {
    let counts = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_a_backup(&entry.file_name().to_string_lossy())
    };
    let (mut has_reports, mut logs) = (false, Vec::new());
    for entry in WalkDir::new(folder).into_iter().filter_entry(counts).flatten() {
        let name = decode(entry.file_name().as_encoded_bytes());
        match name.strip_suffix(".log") {
            _ if entry.file_type().is_dir() => {}
            _ if !entry.file_type().is_file() => return false,
            Some(student) => logs.push(student.to_owned()),
            None if has_our_format(entry.path()) => has_reports = true,
            None => return false,
        }
    }
    let is_anothers = |name: &String| students.contains(name) && !folder.ends_with(name);
    if logs.is_empty() { has_reports } else { logs.iter().any(is_anothers) }
}

fn has_our_format(file: &Path) -> bool {
    let head = File::open(file).and_then(|file| start_of(file, LONGEST_HEAD)).unwrap_or_default();
    let head = text_of(&head);
    FORMATS.iter().any(|start| head.starts_with(start))
        || (head.starts_with("<!doctype html>") && head.contains(PAGE_POLICY))
}
