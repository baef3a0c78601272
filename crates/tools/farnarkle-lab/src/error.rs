//! A mistake in a lab.

use std::path::PathBuf;
use std::{fmt, io};

use farnarkle_transcript::printable;

/// Why a lab cannot be used, and where to look.
#[derive(Clone, Debug)]
pub struct LabError {
    pub(crate) file: PathBuf,
    /// `None` if the mistake is in no one line, as when a file is missing.
    pub(crate) line: Option<usize>,
    pub(crate) why: String,
}

impl LabError {
    pub(crate) fn new(file: impl Into<PathBuf>, why: impl ToString) -> LabError {
        LabError { file: file.into(), line: None, why: why.to_string() }
    }
}

impl fmt::Display for LabError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        let text = format!("{}{line}: {}", self.file.display(), self.why);
        f.write_str(&printable(text.as_bytes()))
    }
}

impl std::error::Error for LabError {}

impl From<LabError> for io::Error {
    fn from(error: LabError) -> io::Error {
        io::Error::other(error)
    }
}
