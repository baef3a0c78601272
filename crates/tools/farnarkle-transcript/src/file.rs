//! Reading a transcript from a file, and telling such a file from others.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::transcript::FORMAT_NAME;
use crate::{Transcript, parse, read_limited, start_of, text_of};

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

impl Transcript {
    /// Reads a transcript file of any version.
    pub fn load(path: &Path) -> Result<Transcript, TranscriptError> {
        let bytes = read_limited(path, "a transcript", SIZE_LIMIT)
            .map_err(|error| TranscriptError::Unreadable(path.into(), error))?;
        Transcript::from_file(path, &bytes)
    }

    /// Reads the `bytes` of a file. Its `path` is only for an error.
    pub fn from_file(path: &Path, bytes: &[u8]) -> Result<Transcript, TranscriptError> {
        parse::from_bytes(bytes)
            .map_err(|(line, reason)| TranscriptError::MalformedFile(path.into(), line, reason))
    }
}

impl FromStr for Transcript {
    type Err = TranscriptError;

    fn from_str(text: &str) -> Result<Transcript, TranscriptError> {
        parse::from_bytes(text.as_bytes())
            .map_err(|(line, reason)| TranscriptError::Malformed(line, reason))
    }
}

/// Whether a file is named like a transcript, or starts like one.
pub fn is_transcript(path: &Path) -> io::Result<bool> {
    Ok(path.extension().is_some_and(|ending| ending == "transcript")
        || starts_as_a_transcript(path)?)
}

/// Whether a file's first line, after any comments, names this format.
pub fn starts_as_a_transcript(path: &Path) -> io::Result<bool> {
    let start = start_of(File::open(path)?, 1 << 16)?;
    let text = text_of(&start);
    let first = text.lines().find(|line| parse::is_content(line));
    Ok(first.is_some_and(|line| line.trim_start().starts_with(FORMAT_NAME)))
}
