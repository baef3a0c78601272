//! All that a transcript file says: the run, the order in which it showed, and what it ran on.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{SIZE_LIMIT, Step, Transcript, TranscriptError, parse};

pub(crate) const TERMINAL: &str = "[terminal]";
pub(crate) const STDERR: &str = "[stderr] ";
pub(crate) const EXIT: &str = "[exit ";

/// Where some text of a run came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The program's stdout.
    Stdout,
    /// The program's stderr.
    Stderr,
    /// The user.
    Keyboard,
}

/// A [`Transcript`] with its stderr in place, that may have been made on a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub(crate) command: Vec<String>,
    pub(crate) pieces: Vec<(Source, Vec<u8>)>,
    pub(crate) status: u8,
    pub(crate) on_terminal: bool,
}

impl Recording {
    /// A run on a terminal, in which nothing has happened yet.
    pub fn on_terminal(command: Vec<String>) -> Recording {
        Recording { command, pieces: Vec::new(), status: 0, on_terminal: true }
    }

    /// Reads a transcript file of any version.
    pub fn load(path: &Path) -> Result<Recording, TranscriptError> {
        let bytes =
            read_limited(path).map_err(|error| TranscriptError::Unreadable(path.into(), error))?;
        Recording::from_file(path, &bytes)
    }

    /// The same, for a file that has been read already.
    pub fn from_file(path: &Path, bytes: &[u8]) -> Result<Recording, TranscriptError> {
        parse::from_bytes(bytes)
            .map_err(|(line, reason)| TranscriptError::MalformedFile(path.into(), line, reason))
    }

    /// Whether the program must be given a terminal, and not pipes.
    pub fn needs_terminal(&self) -> bool {
        self.on_terminal
    }

    /// What happened, in order.
    pub fn pieces(&self) -> &[(Source, Vec<u8>)] {
        &self.pieces
    }

    /// Adds some text, joining it to the last if both came from the same place.
    pub fn push(&mut self, source: Source, text: &[u8]) {
        match self.pieces.last_mut() {
            _ if text.is_empty() => {}
            Some((last_source, last)) if *last_source == source => last.extend(text),
            _ => self.pieces.push((source, text.to_vec())),
        }
    }

    /// The same run, ended with this exit status.
    #[must_use]
    pub fn exiting(self, status: u8) -> Recording {
        Recording { status, ..self }
    }

    /// What a replay must match.
    pub fn transcript(&self) -> Transcript {
        let mut transcript =
            Transcript { status: self.status, ..Transcript::new(self.command.clone()) };
        for (source, text) in self.pieces.iter().cloned() {
            match source {
                Source::Stdout => transcript.push(Step::Printed(text)),
                Source::Keyboard => transcript.push(Step::Typed(text)),
                Source::Stderr => transcript.stderr.extend(text),
            }
        }
        transcript
    }
}

/// A run through pipes.
impl From<&Transcript> for Recording {
    fn from(transcript: &Transcript) -> Recording {
        let (command, status) = (transcript.command.clone(), transcript.status);
        let mut recording = Recording { command, pieces: Vec::new(), status, on_terminal: false };
        for step in &transcript.steps {
            match step {
                Step::Printed(text) => recording.push(Source::Stdout, text),
                Step::Typed(text) => recording.push(Source::Keyboard, text),
            }
        }
        recording.push(Source::Stderr, &transcript.stderr);
        recording
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SIZE_LIMIT as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > SIZE_LIMIT {
        return Err(io::Error::other(format!(
            "a transcript can be at most {} MB",
            SIZE_LIMIT >> 20
        )));
    }
    Ok(bytes)
}
