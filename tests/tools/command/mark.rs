//! `farnarkle mark`.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::tempdir;

use crate::guards;
use crate::lab::submit;

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn any_name_is_marked_the_same_at_any_thread_count() {
    let folder = tempdir().unwrap();
    let class = folder.path().join("class");
    submit(&class.join("=1+1"), &[]);
    submit(&class.join("a, \"b\"\x1b[2J"), &[("farnarkle_io.c", "> MAX_TILE", "> 99")]);
    submit(&class.join("é".repeat(127)), &[("farnarkle_io.c", "", "")]);
    let mark = |args: &[&str]| {
        let mut command = cargo_bin_cmd!("farnarkle");
        command
            .current_dir(&folder)
            .args(["mark", "--no-cache", "class", "--only", "farnarkle_io"])
            .args(args)
            .assert()
            .code(1)
    };

    mark(&["--csv", "marks.csv", "--logs", "logs"])
        .stdout(contains("1 of 3 students").and(contains("\x1b").not()));
    let expected = format!(
        "\u{feff}student,farnarkle_io,passed,mark,out_of,farnarkle_io_mark,full_name,notes,held\n'=1+1,passed,1,20,20,20,,,\n\
         \"a, \"\"b\"\"\\u{{1b}}[2J\",failed,0,17.23,20,17.23,,,\n{},not-attempted,0,0,20,0,,,\n",
        "é".repeat(127)
    );
    assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap(), expected);
    assert_eq!(fs::read_dir(folder.path().join("logs")).unwrap().count(), 3);
    assert!(
        fs::read_to_string(folder.path().join("logs/=1+1.log"))
            .unwrap()
            .ends_with(" 0 tests failed\n")
    );

    let json = |threads| mark(&["--json", "--threads", threads]).get_output().stdout.clone();
    let one = json("1");
    assert_eq!(one, json("5"));
    let report: serde_json::Value = serde_json::from_slice(&one).unwrap();
    assert_eq!(report["students"][0]["name"], "=1+1");
    assert_eq!(report["students"][1]["exercises"][0]["verdict"], "failed");
}

#[test]
fn a_student_cannot_borrow_anothers_file() {
    let class = tempdir().unwrap();
    let original = class.path().join("author/farnarkle_io.c");
    submit(&class.path().join("author"), &[]);
    submit(
        &class.path().join("includer"),
        &[("farnarkle_io.c", "", &format!("#include {original:?}\n;"))],
    );
    submit(&class.path().join("linker"), &[("farnarkle_io.c", "", "")]);
    std::os::unix::fs::symlink(&original, class.path().join("linker/farnarkle_io.c")).unwrap();
    let result = cargo_bin_cmd!("farnarkle")
        .args(["mark", "--no-cache"])
        .arg(class.path())
        .args(["--only", "farnarkle_io"])
        .assert();
    let result = result.stdout(contains("author    passed").and(contains("linker    failed")));
    if guards::can_test(farnarkle_runner::Guard::Files, "#include of another student's file") {
        result.stdout(contains("includer  failed"));
    }
}

#[test]
fn ctrl_c_leaves_no_scratch_and_no_half_report() {
    let (folder, scratch) = (tempdir().unwrap(), tempdir().unwrap());
    let hang = "fclose(fopen(\"running\", \"w\")); for (;;) {}";
    submit(
        &folder.path().join("class/slow"),
        &[("farnarkle_player.c", "int agreed = 0;", &format!("int agreed = 0; {hang}"))],
    );
    fs::write(folder.path().join("marks.csv"), "old").unwrap();
    let mut mark = Command::new(cargo_bin!("farnarkle"))
        .args([
            "mark",
            "--no-cache",
            "class",
            "--only",
            "farnarkle_player",
            "--csv",
            "marks.csv",
            "--cpu-limit",
            "60",
        ])
        .current_dir(&folder)
        .env("TMPDIR", scratch.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while !fs::read_dir(&scratch)
        .unwrap()
        .flatten()
        .any(|entry| entry.path().join("running").exists())
    {
        assert_eq!(mark.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(10));
    }
    // A test that is run in the background inherits an ignored SIGINT.
    let is_ignored = Command::new("sh").args(["-c", "kill -INT $$"]).status().unwrap().success();
    kill_process(Pid::from_child(&mark), if is_ignored { Signal::TERM } else { Signal::INT })
        .unwrap();
    assert_eq!(mark.wait().unwrap().code(), Some(130));
    assert_eq!(fs::read_dir(&scratch).unwrap().count(), 0);
    assert_eq!(fs::read_to_string(folder.path().join("marks.csv")).unwrap(), "old");
}

#[test]
fn a_wrong_call_is_refused_before_any_marking() {
    let class = tempdir().unwrap();
    let mark = |args: &[&str]| {
        cargo_bin_cmd!("farnarkle")
            .args(["mark", "--no-cache"])
            .arg(class.path())
            .args(args)
            .assert()
            .code(2)
            .stdout("")
    };
    mark(&[]).stderr(contains("one sub-folder for each student"));
    submit(&class.path().join("one"), &[]);
    mark(&["--csv", "no/such/folder.csv"]).stderr(contains("cannot write"));
}

#[test]
fn an_odd_folder_costs_only_its_student_and_the_table_says_what_was_seen() {
    let class = tempdir().unwrap();
    for name in ["header", "clash", "nested/lab05", "misnamed"] {
        submit(&class.path().join(name), &[]);
    }
    submit(&class.path().join("header/farnarkle.h"), &[]);
    submit(&class.path().join("clash/autotest_program"), &[]);
    let misnamed = class.path().join("misnamed");
    fs::rename(misnamed.join("farnarkle_io.c"), misnamed.join("io.c")).unwrap();
    let mut command = cargo_bin_cmd!("farnarkle");
    let result = command
        .args(["mark", "--no-cache"])
        .arg(class.path())
        .args(["--only", "farnarkle_io"])
        .assert();
    result.code(1).stdout(
        contains("header    passed")
            .and(contains("nested    passed"))
            .and(contains("the work was taken from lab05/"))
            .and(contains("io.c was seen, and not used")),
    );
}
