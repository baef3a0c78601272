//! Submissions in C.

mod build;
mod checks;
mod diagnose;
mod forbidden;
mod inspection;
mod ours;
mod stage;
mod survey;

pub(crate) use build::build;
pub use checks::MissingCheck;
pub(crate) use checks::missing_check;
pub use inspection::Inspection;
pub(crate) use inspection::{inspection, warnings};
pub(crate) use ours::CLOCK;
pub(crate) use stage::adapter;
pub(crate) use survey::survey;
