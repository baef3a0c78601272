//! A student's work on a lab.

pub(crate) mod c_sources;
pub(crate) mod changed_headers;
pub(crate) mod fit;
pub(crate) mod submission;
