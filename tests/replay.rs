//! `farnarkle replay` and `farnarkle record`.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use tempfile::{TempDir, tempdir};

const IO_TEST: &str = r#"printf 'Enter sequence: '; read -r line
case $line in *t*) echo 'Could not read tiles';; *) echo "Sequence read was: $line";; esac"#;

/// A folder with an `io_test` written in shell.
fn folder_with(script: &str) -> TempDir {
    let folder = tempdir().unwrap();
    let path = folder.path().join("io_test");
    fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    folder
}

fn replay_lab(script: &str) -> Assert {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures/transcripts");
    let (folder, mut command) = (folder_with(script), cargo_bin_cmd!("farnarkle"));
    command.current_dir(fixtures).args([
        "replay",
        "io_test.transcript",
        "io_test_words.transcript",
    ]);
    command.arg("--bin-dir").arg(folder.path()).assert()
}

#[test]
fn the_labs_transcripts_judge_a_program_in_any_language() {
    replay_lab(IO_TEST).success().stdout(ends_with("2 tests passed 0 tests failed\n"));
    replay_lab(&format!("{IO_TEST}; exit 3"))
        .code(1)
        .stdout(contains("(exit status 3, expected 0)"));
    replay_lab(&format!("{IO_TEST}; kill -SEGV $$")).code(1).stdout(contains("(crashed: "));
    replay_lab(&format!("{IO_TEST}; echo oops >&2")).code(1).stdout(contains("on stderr)"));
    let spaced = replay_lab(&IO_TEST.replace("$line\"", "$line \""));
    spaced.code(1).stdout(contains("7·7·\\n").and(contains("printf -- '4 2 7 7\\n' | ")));
}

#[test]
fn a_recording_replays_even_after_windows_has_saved_it() {
    let folder = folder_with(&format!("{IO_TEST}; printf '\\377<<'; exit 4"));
    let farnarkle = |args: &[&str]| {
        cargo_bin_cmd!("farnarkle").current_dir(&folder).args(args).write_stdin("1 2\n").assert()
    };
    farnarkle(&["record", "run.txt", "--", "./io_test"]).success();
    farnarkle(&["record", "io_test", "--", "true"]).code(2).stderr(contains("was not replaced"));
    let path = folder.path().join("run.txt");
    let text = fs::read_to_string(&path).unwrap();
    assert!(
        text.contains("<<1 2>>\n") && text.ends_with("was: 1 2\n\\xff\\x3c\\x3c\\\n[exit 4]\n"),
        "{text}"
    );

    fs::write(&path, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    farnarkle(&["replay", "."]).success().stdout(ends_with("1 tests passed 0 tests failed\n"));
    farnarkle(&["replay", ".", "--bin-dir", "elsewhere"])
        .code(2)
        .stderr(contains("no program \"./io_test\" in elsewhere"));
    fs::write(&path, text.replace("2>>", "2")).unwrap();
    farnarkle(&["replay", "run.txt"]).code(2).stderr(contains("run.txt:3: "));
    fs::File::create(&path).unwrap().set_len(5 << 20).unwrap();
    farnarkle(&["replay", "run.txt"]).code(2).stderr(contains("at most 4 MB"));
}

#[test]
fn a_person_at_a_terminal_can_be_recorded() {
    let folder = folder_with(&format!("{IO_TEST}; cat"));
    let mut command = Command::new(cargo_bin!("farnarkle"));
    command.current_dir(&folder).args(["record", "run", "--", "./io_test"]);
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    terminal.exp_string("Enter sequence: ").unwrap();
    terminal.send_line("4 2 7 7").unwrap();
    terminal.exp_string("was: 4 2 7 7").unwrap();
    terminal.send_control('d').unwrap();
    terminal.exp_eof().unwrap();
    let expected = "farnarkle transcript 1\n$ ./io_test\nEnter sequence: <<4 2 7 7>>\nSequence read was: 4 2 7 7\n[exit 0]\n";
    assert_eq!(fs::read_to_string(folder.path().join("run")).unwrap(), expected);
}

#[test]
fn a_run_that_does_not_exit_is_not_recorded() {
    for script in ["kill -SEGV $$", "yes"] {
        let folder = folder_with(script);
        let result = cargo_bin_cmd!("farnarkle")
            .current_dir(&folder)
            .args(["record", "run", "--", "./io_test"])
            .assert();
        result.code(2).stderr(contains("nothing was recorded"));
        assert!(!folder.path().join("run").exists());
    }
}
