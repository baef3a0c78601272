//! The lab's examples for step 1.

use std::io::Write;
use std::process::{Command, Stdio};

/// Runs the program with this input, and returns what it printed.
fn run(input: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_io_test"));
    let mut program = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // The program may finish before it has read everything, which is no fault.
    let _ = program.stdin.take().unwrap().write_all(input.as_bytes());
    String::from_utf8(program.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
fn four_tiles_are_read_and_printed() {
    assert_eq!(run("4 2 7 7\n"), "Enter sequence: Sequence read was: 4 2 7 7\n");
}

#[test]
fn words_are_not_tiles() {
    assert_eq!(run("1 2 three four\n"), "Enter sequence: Could not read tiles\n");
}
