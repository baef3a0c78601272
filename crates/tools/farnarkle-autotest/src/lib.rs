//! Judging programs: against a transcript, or against the lab's whole test [`Suite`].

mod assessment;
mod cache;
mod compare;
mod compat;
mod diagnosis;
#[path = "farnarkle/export.rs"]
mod export;
mod pace;
mod record;
mod replay;
mod report;
mod scheme;
mod suite;

pub use assessment::{Assessment, Structure, describe};
pub use cache::Cache;
#[doc(hidden)]
pub use compat::*;
pub use export::course_suite;
pub use record::record;
pub use replay::{find_transcripts, replay, replay_recording};
pub use report::{ExerciseReport, Report, TestLog, TestResult, Verdict};
pub use scheme::{Marks, PartMarks, Scheme, TestOutcome};
pub use suite::{Selection, Suite};
