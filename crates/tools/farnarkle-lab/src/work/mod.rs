//! A student's work on a lab. `search` chooses the folder and the language, `finder` chooses the file
//! for each part, and the result is a `Submission`.

pub(crate) mod c_sources;
pub(crate) mod changed_headers;
mod finder;
pub(crate) mod fit;
pub(crate) mod home;
mod search;
pub(crate) mod submission;
