//! What every program needs and the lab does not teach: reading flags, and turning an error into a
//! message and an exit status.

mod options;
mod os_error;
mod program;

pub use options::{BoardOptions, ExplainOption};
pub use os_error::in_words;
pub use program::run_program;
