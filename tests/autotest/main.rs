//! `farnarkle autotest` and `farnarkle init`.

#[path = "../common/lab.rs"]
mod lab;

use std::fs;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use lab::{Edit, fixture, submit};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use tempfile::tempdir;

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
fn each_kind_of_fault_fails_with_its_cause() {
    let faults: &[(Edit, &str)] = &[
        (
            (IO, "value < 1", "value < 0"),
            "io_zero_last (./io_test) - failed (incorrect output - same as Test io_zero_first)",
        ),
        ((IO, "value > MAX_TILE", "value > 8"), "a hard-coded 4 or 8"),
        ((IO, "!= 1) return", "== 0) return"), "io_too_few"),
        (
            (IO, "void print_tiles", "int main(void) { return 0; }\nvoid print_tiles"),
            "(a second main)",
        ),
        ((IO, "return 0;", "return -1;"), "returned -1, and should return 1 or 0"),
        ((IO, "\"%d\", &value", "\"%d\\n\", &value"), "at a keyboard it would keep waiting"),
        ((IO, "&value", "value"), "The compiler warned:"),
        ((IO, "int read_tiles", "int readTiles"), "(undefined reference to read_tiles)"),
        ((IO, "tiles[n] = value;\n    }", "tiles[n] = value;"), "(does not compile)"),
        ((FARNARKLES, "n < N_TILES", "n < 4"), "changes N_TILES to 3"),
        ((FARNARKLES, "total = 0", "total"), "(uses a variable that has no value)"),
        ((ARKLES, " = {0}", ""), "(uses a variable that has no value)"),
        ((PLAYER, "guess[n] = 1;", "{ int tile; guess[n] = tile; } return;"), "has no value"),
        ((FARNARKLES, "n < N_TILES", "n <= N_TILES"), "at count_farnarkles.c:6:\n    if (left[n]"),
        (
            (
                IO,
                "if (scanf(\"%d\", &value) != 1) return 0;",
                "value = getchar() - '0'; getchar();",
            ),
            "io_spaces (./io_test) - failed",
        ),
        ((PLAY, "return 0;", "return 1;"), "main must also return 0"),
        ((PLAY, "return 0;", "fputs(\"done\", stderr); return 0;"), "nothing may go to stderr"),
        (
            (
                PLAYER,
                "int agreed = 0;",
                "static int calls; if (++calls < turn) return; int agreed = 0;",
            ),
            "starts in the middle of a game",
        ),
        ((FARNARKLES, ", int right[N_TILES]", ", int right"), "(wrong signature)"),
        ((FARNARKLES, "", "int count_farnarkles(int a[]) { return a[0]; }"), "(wrong signature)"),
        ((FARNARKLES, "total++;", "total++, left[n] = 1;"), "(changes its arguments)"),
        (
            (
                FARNARKLES,
                "return total;",
                "return left[0] == 7 && right[3] == 5 ? *(volatile int *)0 : total;",
            ),
            "this pair:\n    7 1 1 1\n    1 1 1 5\n",
        ),
        (
            (ARKLES, "stock[right[n]]--;", ""),
            "The simplest is:\n    1 1 1 2\n    1 1 1 1\ncount_arkles returned 1, and should return 0.",
        ),
        ((ARKLES, "MAX_TILE + 1", "9"), "an array index out of range"),
        ((ARKLES, "count_farnarkles(", "count_farnakles("), "count_farnakles"),
        ((PLAY, "return 1;", "continue;"), "An endless loop at the end of the input"),
        ((PLAY, "return 0;", "fflush(stdout); return *(volatile int *)0;"), "(crashed: "),
        ((PLAY, "right != N_TILES", "right != 4"), "a hard-coded 4 or 8"),
        ((PLAY, "right = count", "create_random_tiles(secret); right = count"), "keep one secret"),
        ((PLAY, "turn %d: ", "turn %d:\\t"), "found:    Enter·guess·for·turn·1:\\t0"),
        ((PLAYER, "guess[n] = 1;", "return;"), "(left its guess unset)"),
        ((PLAYER, "agreed < turn - 1", "agreed < turn - 2"), "(missed the only possible secret)"),
        (
            (PLAYER, "int agreed = 0;", "guess[0] = 0; return; int agreed;"),
            "(invalid guess: tile 1: found \"0\"",
        ),
        (
            (PLAYER, "int agreed = 0;", "volatile int agreed = 1; while (agreed) {}"),
            "(used over 1 s of CPU time)",
        ),
    ];
    for &(edit, cause) in faults {
        let limit = if cause.contains("CPU") { "1" } else { "5" };
        let result = autotest(&[edit], &["--only", edit.0, "--cpu-limit", limit]);
        let explains = contains(cause).and(contains("-16843010").not());
        result.append_context("fault", format!("{edit:?}")).code(1).stdout(explains);
    }
}

#[test]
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
    for (old, new, expected) in [
        ("\n", "\r\n", "npppp"),
        ("farnarkles, %d", "farnarkles %d", "npppp"),
        ("right < N_TILES", "right < 3", "nppfp"),
        ("guess[n] = 1;", "oops", "npppf"),
    ] {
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
fn the_c_starter_compiles_is_not_attempted_and_overwrites_nothing() {
    let folder = tempdir().unwrap();
    let init = || {
        cargo_bin_cmd!("farnarkle")
            .arg("init")
            .arg(folder.path())
            .args(["--lang", "c"])
            .assert()
            .success()
    };
    init();
    let steps = fs::read_to_string(folder.path().join("STEPS.md")).unwrap();
    let builds: Vec<&str> =
        steps.lines().filter_map(|line| line.trim().strip_prefix("dcc ")).collect();
    assert_eq!(builds.len(), 5);
    for build in builds {
        Command::new("cc").args(build.split(' ')).current_dir(&folder).assert().success();
    }
    assert_eq!(verdicts(folder.path()), "nnnnn");
    for name in [IO, FARNARKLES, ARKLES, PLAY, PLAYER] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name), text.replace(") {", ") { int i, j = 0, k[N_TILES];"))
            .unwrap();
    }
    assert_eq!(verdicts(folder.path()), "nnnnn");
    submit(folder.path(), &[]);
    init().stdout(contains("Wrote 0 files"));
    cargo_bin_cmd!("farnarkle")
        .arg("init")
        .arg(folder.path())
        .args(["--lang", "rust"])
        .assert()
        .success();
    assert_eq!(verdicts(folder.path()), "ppppp");
}

#[test]
fn the_rust_starter_gets_the_same_verdicts() {
    let folder = tempdir().unwrap();
    cargo_bin_cmd!("farnarkle")
        .arg("init")
        .arg(folder.path())
        .args(["--lang", "rust"])
        .assert()
        .success();
    let cargo = |args: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args.split(' ')).args(["--offline", "--target-dir", "target"]);
        cargo.env_remove("RUSTFLAGS").current_dir(&folder).assert()
    };
    cargo("test --tests --no-fail-fast").failure().stdout(contains("FAILED").count(10));
    assert_eq!(verdicts(folder.path()), "nnnnn");

    let crates = folder.path().join("crates");
    for (solution, place) in [
        ("io.rs", "farnarkle-io/src/lib.rs"),
        ("count_farnarkles.rs", "farnarkle-score/src/count_farnarkles.rs"),
        ("count_arkles.rs", "farnarkle-score/src/count_arkles.rs"),
        ("play_farnarkle.rs", "play_farnarkle/src/main.rs"),
        ("player.rs", "farnarkle-player/src/lib.rs"),
    ] {
        fs::copy(fixture("submissions/rust").join(solution), crates.join(place)).unwrap();
    }
    assert_eq!(verdicts(folder.path()), "ppppp");
    cargo("test --tests").success();

    let io = crates.join("farnarkle-io/src/lib.rs");
    let sixth =
        "let mut words = line.split_whitespace();\n[0; N_TILES][words.clone().count().max(1) - 1];";
    let text = fs::read_to_string(&io).unwrap();
    fs::write(&io, text.replace("let mut words = line.split_whitespace();", sixth)).unwrap();
    let mut command = cargo_bin_cmd!("farnarkle");
    let result = command.args(["autotest", "--test", "io_too_many"]).current_dir(&folder).assert();
    result
        .code(1)
        .stdout(contains("panicked: index out of bounds").and(contains("indexes 0 to n - 1")));

    fs::write(crates.join("farnarkle-score/src/count_farnarkles.rs"), "pub fn count_farnarkles(")
        .unwrap();
    for (label, status) in [("count_farnarkles_example_0", 1), ("count_arkles_example_0", 0)] {
        cargo_bin_cmd!("farnarkle")
            .arg("autotest")
            .arg(folder.path())
            .args(["--test", label])
            .assert()
            .code(status);
    }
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
fn watching_shows_the_next_step_after_each_save() {
    let folder = tempdir().unwrap();
    let mut command = Command::new(cargo_bin!("farnarkle"));
    command.args(["autotest", "--watch"]).current_dir(&folder);
    let mut terminal = rexpect::session::spawn_command(command, Some(120_000)).unwrap();
    terminal.exp_string("Next: write farnarkle_io").unwrap();
    fs::write(folder.path().join(IO), correct(IO).replace("value < 1", "value < 0")).unwrap();
    let shown = terminal.exp_string("Next: mend farnarkle_io").unwrap();
    assert_eq!(shown.matches("Test ").count(), 1, "{shown}");
    fs::write(folder.path().join(IO), correct(IO)).unwrap();
    terminal.exp_string("Next: write count_farnarkles").unwrap();
}
