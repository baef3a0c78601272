//! Submissions in C.

mod build;
mod diagnose;
#[path = "inspection.rs"]
mod evidence;
mod headers;
mod ours;
mod stage;
mod survey;

pub(crate) use build::build;
pub(crate) use evidence::evidence;
pub(crate) use ours::CLOCK;
pub(crate) use stage::adapter;
pub(crate) use survey::survey;
