//! A correct student passes whatever the compiler or the flags, and even if the tutor pauses the
//! marking.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

use crate::lab::{fixture, submit};
use crate::tables::quick_or_whole;

const PLAYER: &str = "farnarkle_player.c";

/// `.ci/compilers` sets these, to try other compilers.
fn compiler() -> Vec<String> {
    let flag = |(flag, name): (&str, _)| Some([flag.to_owned(), std::env::var(name).ok()?]);
    [("--cc", "TEST_CC"), ("--allow-read", "TEST_CC_FOLDER")]
        .into_iter()
        .filter_map(flag)
        .flatten()
        .collect()
}

#[test]
fn any_compiler_passes_old_habits_and_fails_faults() {
    let class = tempdir().unwrap();
    submit(&class.path().join("correct"), &[]);
    submit(
        &class.path().join("faulty"),
        &[
            ("farnarkle_io.c", "value < 1", "value < 0"),
            ("count_farnarkles.c", "total = 0", "total"),
            ("count_arkles.c", "stock[right[n]]--;", ""),
            ("play_farnarkle.c", "return 1;", "continue;"),
            (PLAYER, "guess[n] = 1;", "return;"),
        ],
    );
    // A compiler that is told to refuse warnings may refuse these.
    let is_lenient = !compiler().concat().contains("-Werror");
    if is_lenient {
        let habits = [
            ("play_farnarkle.c", "#include <stdio.h>", ""),
            ("count_farnarkles.c", "int count_f", "typedef int bool;\nint count_f"),
            ("count_arkles.c", "shared - count", "same(shared) - count"),
            ("count_arkles.c", "right);\n}", "right);\n}\nint same(int n) { return n; }"),
        ];
        submit(&class.path().join("old"), &habits);
    }
    let output = cargo_bin_cmd!("farnarkle")
        .args(["mark", "--no-cache", "--json"])
        .arg(class.path())
        .args(compiler())
        .args(quick_or_whole(&["--only", "play_farnarkle"][..], &[]))
        .output();
    let output = output.unwrap();
    let report: serde_json::Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    for student in report["students"].as_array().unwrap() {
        let expected = if student["name"] == "faulty" { "failed" } else { "passed" };
        for exercise in student["exercises"].as_array().unwrap() {
            assert_eq!(exercise["verdict"], expected, "{} {exercise}", student["name"]);
        }
    }
}

#[test]
fn the_users_words_come_first_and_their_flags_stand() {
    let correct = fixture("submissions/correct");
    for cc in ["env cc", "nice -n 1 cc -std=c99 -O0"] {
        let mut command = cargo_bin_cmd!("farnarkle");
        command
            .arg("autotest")
            .arg(&correct)
            .args(["--only", PLAYER, "--cc", cc])
            .assert()
            .success();
    }
}

#[test]
fn nobody_is_marked_where_our_own_solution_fails() {
    let folder = tempdir().unwrap();
    submit(&folder.path().join("class/one"), &[]);
    for call in [
        &["autotest", "class/one"][..],
        &["mark", "--no-cache", "class", "--csv", "marks"],
        &["tournament", "class"],
    ] {
        let mut command = cargo_bin_cmd!("farnarkle");
        let result = command
            .current_dir(&folder)
            .args(call)
            .args(["--cc", "cc -Wl,--no-such-flag"])
            .assert();
        result.code(2).stdout("").stderr(contains("our own correct"));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let mut command = cargo_bin_cmd!("farnarkle");
    let result = command
        .current_dir(&folder)
        .args(["mark", "--no-cache", "class"])
        .env("TMPDIR", "nowhere")
        .assert();
    result.code(2).stderr(contains("\"nowhere\"").and(contains("set TMPDIR")));
}

/// Starts `mark` on a player that pauses in its first game, and returns during that pause.
fn mark_with_a_pause(before: &str) -> (Child, TempDir) {
    let folder = tempdir().unwrap();
    let pause = "if (turn == 3 && past[0][0] == 1 && farnarkles[0] == 0 && past[1][0] == 2 && farnarkles[1] == 0) \
                 { fclose(fopen(\"running\", \"w\")); poll(0, 0, 150); } int agreed = 0;";
    let headers = "<stdio.h>\n#include <poll.h>";
    submit(
        &folder.path().join("class/one"),
        &[(PLAYER, "int agreed = 0;", pause), (PLAYER, "<stdio.h>", headers)],
    );
    let script = format!(
        "{before} exec \"$0\" mark --no-cache class --only farnarkle_player --wall-limit 2"
    );
    let mut mark = Command::new("sh");
    mark.args(["-c", &script]).arg(cargo_bin!("farnarkle")).current_dir(&folder);
    let mut mark = mark.env("TMPDIR", folder.path()).stdout(Stdio::null()).spawn().unwrap();
    let is_paused = |path: &Path| path.join("running").exists();
    while !fs::read_dir(&folder).unwrap().flatten().any(|entry| is_paused(&entry.path())) {
        assert_eq!(mark.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(2));
    }
    (mark, folder)
}

#[test]
fn time_spent_stopped_is_not_the_students() {
    let (mut mark, _folder) = mark_with_a_pause("");
    kill_process(Pid::from_child(&mark), Signal::STOP).unwrap();
    std::thread::sleep(Duration::from_millis(2500));
    kill_process(Pid::from_child(&mark), Signal::CONT).unwrap();
    assert_eq!(mark.wait().unwrap().code(), Some(0));
}

#[test]
fn an_ignored_hang_up_stays_ignored() {
    let (mut mark, _folder) = mark_with_a_pause("trap '' HUP;");
    kill_process(Pid::from_child(&mark), Signal::HUP).unwrap();
    assert_eq!(mark.wait().unwrap().code(), Some(0));
}
