//! Judging programs: against one transcript, or with a [`Tester`] against all of a lab's tests.

mod cache;
mod compare;
mod diagnosis;
mod failure;
mod farnarkle;
mod judgement;
mod likeness;
mod log;
mod pace;
mod record;
mod replay;
mod report;
mod scheme;
mod screen;
mod student_view;
mod suite;

pub use cache::Cache;
pub use farnarkle::course_suite;
pub use judgement::{Judgement, Structure, describe};
pub use log::TestLog;
pub use record::{record, record_solution};
pub use replay::{find_transcripts, replay};
pub use report::{PartReport, TestResult, Verdict};
pub use scheme::{Marks, PartMarks, Scheme, TestOutcome};
pub use student_view::StudentView;
pub use suite::{LabCheck, Request, Tester};
