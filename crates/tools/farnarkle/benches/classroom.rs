//! Classes of 30 and of 300 copies of a correct submission.

#[path = "../../../../tests/common/lab.rs"]
mod lab;
mod measure;

use measure::{FARNARKLE, measure};

fn main() {
    measure(
        "autotest",
        &[FARNARKLE, "autotest", &lab::fixture("submissions/correct").to_string_lossy()],
    );
    for size in [30, 300] {
        let folder = tempfile::tempdir().unwrap();
        (0..size).for_each(|student| lab::submit(&folder.path().join(format!("s{student}")), &[]));
        let class = folder.path().to_string_lossy();
        measure(&format!("mark {size} students"), &[FARNARKLE, "mark", &class]);
        let state = format!("{class}/state");
        measure(
            &format!("tournament {size} entrants"),
            &[FARNARKLE, "tournament", &class, "--rounds", "100", "--state", &state],
        );
    }
}
