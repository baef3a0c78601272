//! Testing as much confinement as this system has.

use std::io::{Write, stderr};

use farnarkle_runner::Guard;

/// Whether `what` can be tested here. If not, says so, even when the test's output is captured.
pub(crate) fn can_test(guard: Guard, what: &str) -> bool {
    if !guard.is_offered() {
        let line = format!("skipped, as this system has no guard on {guard:?}: {what}\n");
        stderr().write_all(line.as_bytes()).unwrap();
    }
    guard.is_offered()
}
