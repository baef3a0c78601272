//! Transcripts: what a program should print when given some input.

mod transcript;

pub use transcript::{Step, Transcript, TranscriptError};
