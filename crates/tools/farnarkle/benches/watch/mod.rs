//! How long `autotest --watch` takes to answer a save, beside a whole run.

use std::fs;
use std::process::Command;
use std::time::Instant;

use tempfile::tempdir;

use crate::lab::submit;
use crate::measure::{FARNARKLE, is_wanted};

const NAME: &str = "autotest --watch, after a save";
const RUNS: usize = 5;
const READY: &str = "Watching for your next save";

pub(crate) fn compare_with_a_whole_run() {
    if !is_wanted(NAME) {
        return;
    }
    let folder = tempdir().unwrap();
    submit(folder.path(), &[]);
    let autotest = |flags: &[&str]| {
        let mut command = Command::new(FARNARKLE);
        command.arg("autotest").args(flags).current_dir(&folder);
        command
    };
    let whole = median_seconds(|| assert!(autotest(&[]).output().unwrap().status.success()));

    let mut terminal =
        rexpect::session::spawn_command(autotest(&["--watch"]), Some(60_000)).unwrap();
    terminal.exp_string(READY).unwrap();
    let file = folder.path().join("farnarkle_io.c");
    let saved = median_seconds(|| {
        fs::write(&file, fs::read_to_string(&file).unwrap() + "// Saved again.\n").unwrap();
        terminal.exp_string(READY).unwrap();
    });
    println!("{NAME:<36} {saved:8.2} s wall\n  that / a whole run = {:.2}", saved / whole);
}

fn median_seconds(mut work: impl FnMut()) -> f64 {
    let mut times = [0.0; RUNS];
    for time in &mut times {
        let start = Instant::now();
        work();
        *time = start.elapsed().as_secs_f64();
    }
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}
