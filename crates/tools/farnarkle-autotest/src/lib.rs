//! Judging programs: against one transcript, or with a [`Tester`] against all of a lab's tests.

mod cache;
#[path = "run/compare.rs"]
mod compare;
#[path = "failure/diagnosis.rs"]
mod diagnosis;
mod failure;
mod farnarkle;
#[path = "words/report.rs"]
mod judgement;
#[path = "run/likeness.rs"]
mod likeness;
#[path = "words/log.rs"]
mod log;
#[path = "run/pace.rs"]
mod pace;
mod record;
mod replay;
mod report;
mod scheme;
#[path = "run/screen.rs"]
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
