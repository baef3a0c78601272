//! The contents of a transcript: a command, what was typed and printed in order, and the exit
//! status.

pub(crate) const FORMAT_NAME: &str = "farnarkle transcript";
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

/// A command, what was typed and printed while it ran, and how it ended.
///
/// `FromStr` reads the file format and `Display` writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    pub(crate) command: Vec<String>,
    pub(crate) pieces: Vec<(Source, Vec<u8>)>,
    pub(crate) status: u8,
    pub(crate) on_terminal: bool,
}

impl Transcript {
    /// A run on a terminal, in which nothing has happened yet.
    pub fn on_terminal(command: Vec<String>) -> Transcript {
        Transcript { command, pieces: Vec::new(), status: 0, on_terminal: true }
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

    /// Sets the exit status.
    #[must_use]
    pub fn exiting(self, status: u8) -> Transcript {
        Transcript { status, ..self }
    }

    /// The program, then its arguments.
    pub fn command(&self) -> &[String] {
        &self.command
    }

    /// The exit status.
    pub fn status(&self) -> u8 {
        self.status
    }

    /// Everything typed.
    pub fn stdin(&self) -> Vec<u8> {
        self.all_from(Source::Keyboard)
    }

    /// Everything printed on stdout.
    pub fn stdout(&self) -> Vec<u8> {
        self.all_from(Source::Stdout)
    }

    /// Everything printed on stderr.
    pub fn stderr(&self) -> Vec<u8> {
        self.all_from(Source::Stderr)
    }

    fn all_from(&self, wanted: Source) -> Vec<u8> {
        let pieces = self.pieces.iter().filter(|(source, _)| *source == wanted);
        pieces.flat_map(|(_, text)| text).copied().collect()
    }
}
