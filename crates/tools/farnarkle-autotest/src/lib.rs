//! Judging programs: against one transcript, or with a [`Suite`] against all of a lab's tests.
//!
//! ```text
//! suite         chooses the tests, builds their programs, and asks the cache
//! run           tries one test on one program, and says what was seen
//! explain       looks for the cause of a failure
//! report        holds the results, and `marks` puts the marks on them
//! student_view  leaves out what a student may not know
//! words         puts it into English
//! ```

mod cache;
mod explain;
mod failure;
mod farnarkle;
mod lab_check;
mod marks;
mod record;
mod replay;
mod report;
mod run;
mod student_view;
mod suite;
mod words;

pub use cache::Cache;
pub use farnarkle::export::course_suite;
pub use lab_check::LabCheck;
pub use record::{Recorder, Recording, Update, record};
pub use replay::{find_transcripts, replay};
pub use report::{PartReport, Report, TestOutcome, TestReport, Verdict};
pub use student_view::StudentView;
pub use suite::Suite;
pub use suite::plan::Selection;
pub use words::log::TestLog;
pub use words::report::{NextStep, describe};
