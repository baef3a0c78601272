//! What a transcript holds, and reading one from a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{Recording, parse, text_of};

pub(crate) const FORMAT_NAME: &str = "farnarkle transcript";

/// The largest transcript file, in bytes.
pub const SIZE_LIMIT: usize = 4 << 20;

/// A command, what was typed and printed while it ran, and how it ended.
///
/// `FromStr` reads the file format and `Display` writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    /// The program, then its arguments.
    pub command: Vec<String>,
    /// What happened, in order.
    pub steps: Vec<Step>,
    /// Everything that the program wrote on stderr.
    pub stderr: Vec<u8>,
    /// The exit status.
    pub status: u8,
}

/// One side's part in the conversation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// The program wrote this on stdout.
    Printed(Vec<u8>),
    /// The user typed this.
    Typed(Vec<u8>),
}

/// Why a transcript could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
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
    /// Reads a transcript file.
    pub fn load(path: &Path) -> Result<Transcript, TranscriptError> {
        Recording::load(path).map(|recording| recording.transcript())
    }

    /// Everything typed.
    pub fn stdin(&self) -> Vec<u8> {
        self.join(|step| matches!(step, Step::Typed(_)))
    }

    /// Everything printed on stdout.
    pub fn stdout(&self) -> Vec<u8> {
        self.join(|step| matches!(step, Step::Printed(_)))
    }

    fn join(&self, wanted: impl Fn(&Step) -> bool) -> Vec<u8> {
        let steps = self.steps.iter().filter(|step| wanted(step));
        steps.flat_map(|(Step::Printed(bytes) | Step::Typed(bytes))| bytes).copied().collect()
    }

    /// Adds a step, joining it to the last one if the same side made both.
    pub fn push(&mut self, step: Step) {
        match (self.steps.last_mut(), step) {
            (_, Step::Printed(bytes) | Step::Typed(bytes)) if bytes.is_empty() => {}
            (Some(Step::Printed(last)), Step::Printed(more))
            | (Some(Step::Typed(last)), Step::Typed(more)) => last.extend(more),
            (_, step) => self.steps.push(step),
        }
    }

    /// A run of `command` in which nothing has happened yet.
    pub fn new(command: Vec<String>) -> Transcript {
        Transcript { command, steps: Vec::new(), stderr: Vec::new(), status: 0 }
    }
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
