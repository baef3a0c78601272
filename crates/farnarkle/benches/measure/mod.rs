//! Timing a whole command. These runs take seconds or minutes, so each is made once.

use std::process::{Command, Stdio};
use std::time::Instant;

pub(crate) const FARNARKLE: &str = env!("CARGO_BIN_EXE_farnarkle");

/// Runs `command` under GNU time, and prints its wall time, its CPU time and its peak memory.
pub(crate) fn measure(name: &str, command: &[&str]) {
    // `cargo bench -- WORD` runs only the lines whose name contains WORD.
    if !std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with("--"))
        .all(|word| name.contains(&word))
    {
        return;
    }
    let start = Instant::now();
    let mut time = Command::new("time");
    let output = time
        .args(["-f", "%U %S %M"])
        .args(command)
        .stdout(Stdio::null())
        .output()
        .expect("GNU time is needed");
    let (wall, log) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{name} failed: {log}");
    let figures: Vec<f64> =
        log.lines().last().unwrap_or_default().split(' ').flat_map(str::parse).collect();
    println!(
        "{name:<36} {wall:8.3} s wall {:8.2} s CPU {:6.0} MB",
        figures[0] + figures[1],
        figures[2] / 1024.0
    );
}
