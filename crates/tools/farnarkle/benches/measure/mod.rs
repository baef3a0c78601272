//! Timing a whole command, under GNU time.

use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) const FARNARKLE: &str = env!("CARGO_BIN_EXE_farnarkle");

/// A command is repeated until it has run this often, or for this long.
const MOST_RUNS: usize = 5;
const ENOUGH_SECONDS: u64 = 20;

/// `cargo bench -- WORD` runs only the lines whose name contains WORD.
pub(crate) fn is_wanted(name: &str) -> bool {
    std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).all(|word| name.contains(&word))
}

/// Prints the wall time, CPU time and peak memory of the command's median run, and returns its CPU time.
pub(crate) fn measure(name: &str, command: &[&str]) -> Option<f64> {
    if !is_wanted(name) {
        return None;
    }
    let (start, mut runs) = (Instant::now(), Vec::new());
    while runs.len() < MOST_RUNS && start.elapsed().as_secs() < ENOUGH_SECONDS {
        runs.push(run(command));
    }
    runs.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let [wall, cpu, megabytes] = runs[runs.len() / 2];
    println!("{name:<36} {wall:8.2} s wall {cpu:8.2} s CPU {megabytes:6.0} MB");
    Some(cpu)
}

fn run(command: &[&str]) -> [f64; 3] {
    let mut time = Command::new("time");
    let output = time
        .args(["-f", "%e %U %S %M"])
        .args(command)
        .stdout(Stdio::null())
        .output()
        .expect("GNU time is needed");
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{command:?} failed: {log}");
    let figures: Vec<f64> =
        log.lines().last().unwrap_or_default().split(' ').flat_map(str::parse).collect();
    [figures[0], figures[1] + figures[2], figures[3] / 1024.0]
}
