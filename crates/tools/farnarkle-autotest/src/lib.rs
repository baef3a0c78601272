//! Judging programs: against a [`Transcript`], or against the lab's whole test [`Suite`].
//!
//! This crate serves the `farnarkle` command, and its interface is not promised to other programs.

mod compare;
mod export;
mod record;
mod replay;
mod report;
mod suite;
mod transcript;

pub use export::course_suite;
pub use record::record;
pub use replay::{find_transcripts, is_transcript, replay};
pub use report::{ExerciseReport, Report, TestLog, TestResult, Verdict};
pub use suite::{Selection, Suite};
pub use transcript::{Step, Transcript, TranscriptError};
