//! A table of slow cases is run whole by `.ci/run`, which sets `ALL_CASES`, and as a sample otherwise.

/// Every case, or else the first and then one in every `step`.
pub(crate) fn sample<T>(
    cases: impl IntoIterator<Item = T>,
    step: usize,
) -> impl Iterator<Item = T> {
    cases.into_iter().step_by(quick_or_whole(step, 1))
}

/// Chooses the size of a test.
pub(crate) fn quick_or_whole<T>(quick: T, whole: T) -> T {
    if std::env::var_os("ALL_CASES").is_some() { whole } else { quick }
}
