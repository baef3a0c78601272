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
    farnarkle(&["replay", "run.txt"]).code(2).stderr(contains("run.txt:4: "));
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
    let expected = "farnarkle transcript 2\n[terminal]\n$ ./io_test\nEnter sequence: <<4 2 7 7>>\nSequence read was: 4 2 7 7\n[exit 0]\n";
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

/// Records `./io_test` with piped input, checks that the file replays, and returns its body.
fn record(folder: &TempDir, program: &str, input: &str) -> String {
    let farnarkle = |args: &[&str]| {
        cargo_bin_cmd!("farnarkle").current_dir(folder).args(args).write_stdin(input).assert()
    };
    farnarkle(&["record", "run", "--", program]).success();
    farnarkle(&["replay", "run"]).success();
    let text = fs::read_to_string(folder.path().join("run")).unwrap();
    text.replace(&format!("farnarkle transcript 2\n[terminal]\n$ {program}\n"), "")
}

#[test]
fn a_recording_looks_as_it_did_on_the_screen_and_replays() {
    let folder = folder_with("exec bash -c 'sleep 0.3; read -p \"Name? \" n; echo \"hi $n\"'");
    assert_eq!(record(&folder, "./io_test", "Bo\n"), "[stderr] Name? <<Bo>>\nhi Bo\n[exit 0]\n");
    let sample = include_str!("../../../fixtures/formats/v2.transcript");
    fs::write(folder.path().join("sample"), sample).unwrap();
    cargo_bin_cmd!("farnarkle").current_dir(&folder).args(["replay", "sample"]).assert().success();

    let code = "#include <stdio.h>\nint main(void) { int n; while (printf(\"> \"), scanf(\"%d\", &n) == 1) printf(\"%d\\n\", -n); }";
    fs::write(folder.path().join("minus.c"), code).unwrap();
    assert!(
        Command::new("cc")
            .args(["minus.c", "-o", "uname"])
            .current_dir(&folder)
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(record(&folder, "uname", "1\n2\n"), "> <<1>>\n-1\n> <<2>>\n-2\n> \\\n[exit 0]\n");
}

#[test]
fn the_first_version_still_means_pipes_and_its_comments_outlive_it() {
    let folder = folder_with("test -t 1 && echo terminal || echo pipe");
    let old =
        "# Above\nfarnarkle transcript 1\n# Between\n$ ./io_test\npipe\n[exit 0]\n\n# Below\n";
    fs::write(folder.path().join("run"), old).unwrap();
    cargo_bin_cmd!("farnarkle").current_dir(&folder).args(["replay", "."]).assert().success();
    let new = old.replace(" 1", " 2").replace("$ ", "[terminal]\n$ ").replace("pipe", "terminal");
    assert_eq!(record(&folder, "./io_test", ""), new);
}

#[test]
fn a_failed_replay_of_a_long_input_is_short() {
    let folder = folder_with("cat >/dev/null");
    let text = format!(
        "farnarkle transcript 1\n$ ./io_test\n{}no\n[exit 0]\n",
        "<<1 2 3 4>>\n".repeat(60_000)
    );
    fs::write(folder.path().join("run"), text).unwrap();
    let result = cargo_bin_cmd!("farnarkle").current_dir(&folder).args(["replay", "run"]).assert();
    assert!(
        result.code(1).stdout(contains("farnarkle replay ./run")).get_output().stdout.len() < 1000
    );
}

#[test]
fn our_own_program_does_not_stand_in_for_source_that_has_not_been_built() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("io_test.c"), "int main(void) { return 0; }").unwrap();
    std::fs::write(
        folder.path().join("a.transcript"),
        "farnarkle transcript 1\n$ io_test\n[exit 0]\n",
    )
    .unwrap();
    let mut command = assert_cmd::cargo_bin_cmd!("farnarkle");
    let result = command.args(["replay", "a.transcript"]).current_dir(&folder).assert();
    result.code(2).stderr(predicates::str::contains("io_test.c is here and io_test is not"));
}
