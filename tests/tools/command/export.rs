//! `farnarkle autotest --export`, run here as the course's own autotest would run it.

use std::fs;

use assert_cmd::{Command, cargo_bin_cmd};

use crate::lab::{Edit, submit};
use crate::tables::sample;

/// The values of a line's `name="…"` parameters.
fn strings(line: &str) -> Vec<String> {
    let unescape = |text: &str| {
        text.replace('\0', "\"").replace("\\n", "\n").replace("\\t", "\t").replace("\\'", "'")
    };
    line.replace("\\\"", "\0").split('"').skip(1).step_by(2).map(unescape).collect()
}

/// How many tests there are of this file, and the labels of those that fail.
fn run_suite(file: &str, edits: &[Edit]) -> (usize, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    cargo_bin_cmd!("farnarkle")
        .args(["autotest", "--export"])
        .arg(folder.path())
        .assert()
        .success();
    submit(folder.path(), edits);
    let shell = |command: &str, stdin: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("ulimit -f 8000; {command}")]).env("CC", "cc");
        shell.current_dir(&folder).write_stdin(stdin).output().unwrap().stdout
    };
    let suite = fs::read_to_string(folder.path().join("tests.txt")).unwrap();
    let (mut tests, mut failed) = (0, Vec::new());
    for section in suite.split("\nfiles=").filter(|section| section.starts_with(file)) {
        for line in section.lines() {
            match &strings(line)[..] {
                [build] => drop(shell(build, "")),
                [_, command, stdin, stdout] => {
                    tests += 1;
                    if shell(command, stdin) != stdout.as_bytes() {
                        failed.push(line.split(' ').next().unwrap().to_owned());
                    }
                }
                _ => {}
            }
        }
    }
    (tests, failed)
}

#[test]
fn a_correct_lab_passes_every_exported_test() {
    let cases = [
        ("farnarkle_io.c", 29),
        ("count_farnarkles.c", 5),
        ("count_arkles.c", 5),
        ("play_farnarkle.c", 10),
        ("farnarkle_player.c", 6),
    ];
    for (file, tests) in sample(cases, 3) {
        assert_eq!(run_suite(file, &[]), (tests, vec![]), "{file}");
    }
}

#[test]
fn faults_that_the_labs_examples_miss_are_caught() {
    let cases = [
        (
            ("count_arkles.c", "stock[left[n]]++", "stock[left[n]] += 1 + (left[n] == 8)"),
            "count_arkles_pairs",
        ),
        (("count_farnarkles.c", "n < N_TILES", "n < 4"), "count_farnarkles_pairs_3x5"),
        (("play_farnarkle.c", "return 1;", "continue;"), "play_end_of_input"),
        (
            ("play_farnarkle.c", "return 0;", "fflush(stdout); return *(volatile int *)0;"),
            "play_example",
        ),
        (("farnarkle_player.c", "guess[n] = 1;", "return;"), "player_last_guess"),
    ];
    for (edit, label) in sample(cases, 4) {
        assert_eq!(run_suite(edit.0, &[edit]).1[0], label);
    }
}
