//! Telling a transcript from other files, and why one cannot be read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{parse, text_of};

pub(crate) const FORMAT_NAME: &str = "farnarkle transcript";

/// The largest transcript file, in bytes.
pub const SIZE_LIMIT: usize = 4 << 20;

/// Why a transcript could not be read.
#[derive(Debug, thiserror::Error)]
pub enum TranscriptError {
    /// The text breaks the format, at this line and for this reason.
    #[error("line {0}: {1}")]
    Malformed(usize, String),
    /// A file breaks the format, at this line and for this reason.
    #[error("{path}:{1}: {2}", path = .0.display())]
    MalformedFile(PathBuf, usize, String),
    /// A file cannot be read, or is too big.
    #[error("{path}: {1}", path = .0.display())]
    Unreadable(PathBuf, #[source] io::Error),
}

/// Whether a file is named like a transcript, or starts like one.
pub fn is_transcript(path: &Path) -> io::Result<bool> {
    Ok(path.extension().is_some_and(|ending| ending == "transcript")
        || starts_as_a_transcript(path)?)
}

/// Whether a file's first line, after any comments, names this format.
pub fn starts_as_a_transcript(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(1 << 16).read_to_end(&mut start)?;
    let text = text_of(&start);
    let first = text.lines().find(|line| parse::is_content(line));
    Ok(first.is_some_and(|line| line.trim_start().starts_with(FORMAT_NAME)))
}
