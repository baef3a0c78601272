//! What older programs use in place of a [`Recording`]. It keeps stderr apart, and knows of no terminal.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::{Recording, Source, TranscriptError, quote};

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

    /// The command, quoted for a shell.
    pub fn command_line(&self) -> String {
        quote(self.command.iter().map(String::as_str))
    }

    /// A run of `command` in which nothing has happened yet.
    pub fn new(command: Vec<String>) -> Transcript {
        Transcript { command, steps: Vec::new(), stderr: Vec::new(), status: 0 }
    }
}

#[doc(hidden)]
impl Recording {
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

impl FromStr for Transcript {
    type Err = TranscriptError;

    fn from_str(text: &str) -> Result<Transcript, TranscriptError> {
        text.parse().map(|recording: Recording| recording.transcript())
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Recording::from(self).fmt(f)
    }
}
