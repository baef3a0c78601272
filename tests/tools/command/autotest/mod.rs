//! `farnarkle autotest` and `farnarkle init`.

mod blame;
mod mistakes;
mod outputs;
mod starters;

use std::fs;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use tempfile::tempdir;

use crate::lab::{Edit, fixture, submit};
use crate::tables::sample;

const IO: &str = "farnarkle_io.c";
const FARNARKLES: &str = "count_farnarkles.c";
const ARKLES: &str = "count_arkles.c";
const PLAY: &str = "play_farnarkle.c";
const PLAYER: &str = "farnarkle_player.c";

fn autotest(edits: &[Edit], args: &[&str]) -> Assert {
    let folder = tempdir().unwrap();
    submit(folder.path(), edits);
    cargo_bin_cmd!("farnarkle").arg("autotest").arg(folder.path()).args(args).assert()
}

/// The five verdicts, by their first letters.
fn verdicts(folder: &Path) -> String {
    let output =
        cargo_bin_cmd!("farnarkle").arg("autotest").arg(folder).arg("--json").output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    report["exercises"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["verdict"].as_str().unwrap()[..1])
        .collect()
}

fn correct(name: &str) -> String {
    fs::read_to_string(fixture("submissions/correct").join(name)).unwrap()
}

#[test]
fn a_correct_lab_passes_and_its_folder_is_untouched() {
    let folder = tempdir().unwrap();
    submit(folder.path(), &[]);
    let result =
        cargo_bin_cmd!("farnarkle").arg("autotest").current_dir(&folder).assert().success();
    result.stdout(
        contains("Test io_example_0 (./io_test) - passed\n")
            .and(contains("all 16777216 pairs"))
            .and(ends_with(" tests passed 0 tests failed\n")),
    );
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 5);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn one_typo_fails_one_exercise_among_real_variants() {
    let folder = tempdir().unwrap();
    cargo_bin_cmd!("farnarkle").arg("init").arg(folder.path()).assert().success();
    let both_counts = correct(FARNARKLES) + &correct(ARKLES).replace("#include", "//");
    let edits = [
        (IO, "return 1;", "return 1"),
        (FARNARKLES, "", ""),
        (ARKLES, "", ""),
        ("count.c", "", &both_counts),
        ("draft.c", "", "int lowest(void) { return 0; }"),
        ("farnarkle.h", "#define MAX_TILE 8", "enum { MAX_TILE = 8 };"),
        ("old.c", "", "int main(void) { int count_arkles(\n"),
        (
            "farnarkle.h",
            "#define MAX_TURNS",
            "#define START lowest()\nint lowest(void);\n#define MAX_TURNS",
        ),
        ("helpers.c", "", "int lowest(void) { return 1; }\nint main(void) { return 0; }"),
        (PLAYER, "guess[n] = 1;", "guess[n] = START + 0 * cos(turn); puts(\"1 1 1 1\");"),
        (
            PLAYER,
            "#include <stdio.h>",
            "#include <stdio.h>\n#include <math.h>\nint next_number[400000000];",
        ),
        (PLAY, "puts(\"You win\");", "puts(\"You win \");"),
    ];
    submit(folder.path(), &edits);
    assert_eq!(verdicts(folder.path()), "fpppp");
}

#[test]
fn the_one_file_edition_is_judged_on_all_that_its_student_writes() {
    let folder = tempdir().unwrap();
    let whole = fs::read_to_string(fixture("submissions/one-file/farnarkle.c")).unwrap();
    let cases = [
        ("\n", "\r\n", "npppp"),
        ("farnarkles, %d", "farnarkles %d", "npppp"),
        ("right < N_TILES", "right < 3", "nppfp"),
        ("guess[n] = 1;", "oops", "npppf"),
    ];
    for (old, new, expected) in sample(cases, 4) {
        assert!(whole.contains(old));
        fs::write(folder.path().join("farnarkle.c"), whole.replace(old, new)).unwrap();
        assert_eq!(verdicts(folder.path()), expected, "{new:?}");
    }
    let mut command = cargo_bin_cmd!("farnarkle");
    let result = command.args(["autotest", "--only", IO]).current_dir(&folder).assert();
    result.stdout(contains("not-attempted (the one-file edition supplies it)"));
}

#[test]
fn a_failure_that_only_our_neighbours_cause_says_so() {
    let edits = [
        (
            IO,
            "int read_tiles(int tiles[N_TILES]) {",
            "int turn;\nint read_tiles(int tiles[N_TILES]) { turn++;",
        ),
        (PLAY, "int main", "int turn;\nint main"),
        (PLAY, "for (int turn = 1; right != N_TILES; turn++)", "while (right != N_TILES)"),
        (PLAY, "%d: \", turn)", "%d: \", turn + 1)"),
    ];
    let said = contains("(works only with your other files)").and(contains("our versions"));
    autotest(&edits, &["--only", PLAY]).code(1).stdout(said);
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_slow_count_that_is_right_passes_on_what_it_had_time_for() {
    let slow =
        (FARNARKLES, "int total = 0;", "int total = 0; for (volatile int i = 0; i < 9999; i++) {}");
    let result = autotest(&[slow], &["--test", "count_farnarkles_pairs", "--cpu-limit", "1"]);
    result.success().stdout(contains("pairs that it had time for) - passed"));
}

#[test]
fn the_command_in_a_failure_reproduces_it() {
    let folder = tempdir().unwrap();
    let lab = folder.path().join("it's $HOME");
    submit(&lab, &[(IO, "printf(\"\\n\")", "printf(\" \\n\")")]);
    let run = |args: &[&str]| {
        cargo_bin_cmd!("farnarkle")
            .arg("autotest")
            .arg(&lab)
            .args(["--only", IO])
            .args(args)
            .assert()
    };
    run(&[]).success();
    let log = String::from_utf8(run(&["--exact"]).code(1).get_output().stdout.clone()).unwrap();
    let command = log.lines().find_map(|line| line.strip_prefix("    farnarkle ")).unwrap();
    let again = Command::new("sh")
        .arg("-c")
        .arg(format!("\"$0\" {command}"))
        .arg(cargo_bin!("farnarkle"))
        .assert();
    again.code(1).stdout(contains("7·\\n").and(ends_with("0 tests passed 1 tests failed\n")));
}

#[test]
fn a_missing_compiler_or_folder_is_said_plainly() {
    autotest(&[], &["--cc", "no-such-cc"])
        .code(2)
        .stderr(contains("there is no C compiler called \"no-such-cc\""));
    autotest(&[], &["--cc", "false"]).code(2).stderr(contains("cannot compile a correct C file"));
    cargo_bin_cmd!("farnarkle")
        .args(["autotest", "no-such-folder"])
        .assert()
        .code(2)
        .stderr(contains("no-such-folder"));
}

#[test]
fn the_labs_own_calls_work() {
    let folder = tempdir().unwrap();
    let lab = folder.path().join("lab05");
    submit(&lab, &[]);
    for (place, call, tested) in [
        (&*lab, "farnarkle_io.c", 1),
        (&lab, "lab05 play_farnarkle.c farnarkle_player.c", 2),
        (folder.path(), "lab05 farnarkle_io.c", 1),
        (folder.path(), "lab05/farnarkle_io.c", 1),
    ] {
        let mut command = cargo_bin_cmd!("farnarkle");
        let result = command.current_dir(place).arg("autotest").args(call.split(' ')).assert();
        result.success().stdout(contains("  passed\n").count(tested));
    }
    let mut command = cargo_bin_cmd!("farnarkle");
    command
        .current_dir(&lab)
        .args(["autotest", "io_test.c"])
        .assert()
        .code(2)
        .stderr(contains("holds no exercise"));
}

#[test]
fn a_helper_wins_over_a_library_function_of_its_name() {
    let edits = [
        (IO, "value < 1", "value < times(1, 1)"),
        (IO, "int read_tiles", "int times(int, int);\nint read_tiles"),
        ("helpers.c", "", "int times(int a, int b) { return a * b; }\n"),
    ];
    autotest(&edits, &["--only", IO]).success();
}
