//! One thing that was checked.

#[derive(Debug)]
pub(super) struct Line {
    /// Such as `starter area`.
    pub(super) about: String,
    pub(super) result: String,
    /// Empty unless this is a problem.
    pub(super) problem: String,
}

impl Line {
    pub(super) fn good(about: String, result: impl Into<String>) -> Line {
        Line { about, result: result.into(), problem: String::new() }
    }

    pub(super) fn bad(about: String, result: impl Into<String>, problem: String) -> Line {
        Line { about, result: result.into(), problem }
    }
}
