//! No call damages a file, and a wrong one is refused before any work.

use std::fs;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::cargo_bin;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};

use crate::lab::{fixture, submit};

fn class() -> TempDir {
    let folder = tempdir().unwrap();
    submit(&folder.path().join("class/Zoë"), &[]);
    folder
}

/// Runs the rest of a shell command that starts with `farnarkle`.
fn farnarkle(folder: &TempDir, rest: &str) -> Assert {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &format!("\"$0\" {rest}")])
        .arg(cargo_bin!("farnarkle"))
        .current_dir(folder)
        .env("XDG_CACHE_HOME", tempdir().unwrap().path())
        .assert()
}

fn contents(folder: &TempDir) -> Vec<(std::path::PathBuf, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.map(|entry| (entry.path().to_owned(), fs::read(entry.path()).ok())).collect()
}

#[test]
fn a_wrong_call_changes_nothing_and_names_its_cause() {
    let folder = class();
    fs::copy(fixture("formats/v1.tournament"), folder.path().join("class.tournament")).unwrap();
    fs::write(folder.path().join("class.tournament.previous"), "older").unwrap();
    fs::write(folder.path().join("mine.c"), "int main;").unwrap();
    fs::write(folder.path().join("notes.transcript"), "not one").unwrap();
    std::os::unix::fs::symlink("class/Zoë/count_arkles.c", folder.path().join("link.csv")).unwrap();
    let before = contents(&folder);
    for (call, cause) in [
        ("tournament class --cc clnag", "no C compiler called \"clnag\""),
        ("tournament class --html class/Zoë/page.html", "among a student's work"),
        ("tournament class --csv class.tournament --state other", "a saved tournament"),
        ("mark class --csv class/Zoë/count_arkles.c", "among a student's work"),
        ("mark class --csv link.csv", "among a student's work"),
        ("mark class --logs class/Zoë", "among a student's work"),
        ("mark class --logs mine.c/logs", "is a file"),
        ("mark class --logs logs --cc clnag", "no C compiler"),
        ("mark class --csv out/", "names a folder"),
        ("mark class --csv same --logs same", "two different outputs"),
        ("solve --tiles 2 --out mine.c", "a source file"),
        ("record notes.transcript -- true", "not a transcript"),
        ("record run -- ./mine.c", "chmod +x"),
        ("verify missing", "check the spelling"),
        ("verify class", "not a folder"),
        ("replay missing", "check the spelling"),
        ("mark class --scheme missing", "check the spelling"),
        ("hint class", "not a folder"),
        ("init mine.c", "a file is where a folder should be"),
    ] {
        farnarkle(&folder, call)
            .append_context("call", call)
            .code(2)
            .stderr(contains(cause).and(contains("os error").not()));
        assert!(contents(&folder) == before, "{call}");
    }
}

#[test]
fn a_redirected_output_is_added_to() {
    let folder = tempdir().unwrap();
    for target in ["/dev/stdout >>all", "/dev/stderr 2>>all", "/dev/fd/5 5>>all", "all >>all"] {
        fs::write(folder.path().join("all"), "kept\n").unwrap();
        farnarkle(&folder, &format!("solve --tiles 2 --out {target}")).success();
        let text = fs::read_to_string(folder.path().join("all")).unwrap();
        assert!(text.starts_with("kept\nfarnarkle strategy 1\n"), "{target}");
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn our_own_reports_are_never_taken_for_a_student() {
    let folder = class();
    farnarkle(&folder, "mark class --only farnarkle_io --logs class/out/logs").success();
    farnarkle(&folder, "mark class --only farnarkle_io --csv class/out/marks.csv").success();
    farnarkle(&folder, "mark class --only farnarkle_io")
        .success()
        .stdout(contains("1 of 1 students"));
}

#[test]
fn excel_gets_its_mark_only_when_asked() {
    let folder = class();
    let csv = || fs::read_to_string(folder.path().join("csv")).unwrap();
    farnarkle(&folder, "mark class --only farnarkle_io --csv csv")
        .success()
        .stderr(contains("--excel"));
    let plain = csv();
    assert!(plain.starts_with("student,") && plain.contains("\nZoë,"));
    farnarkle(&folder, "mark class --only farnarkle_io --csv csv --excel").success();
    assert_eq!(csv(), format!("\u{feff}{plain}"));
}

#[test]
fn a_file_that_is_saved_in_another_encoding_gives_the_same_result() {
    let folder = tempdir().unwrap();
    let saved = |name: &str| fs::read_to_string(fixture("formats").join(name)).unwrap();
    fs::copy(fixture("formats/3x4-v1.strategy"), folder.path().join("strategy")).unwrap();
    for (call, text) in [
        ("hint file", "1234 1 0\n5566 0 1\n".to_owned()),
        ("replay file", "farnarkle transcript 1\n$ echo é\né\n[exit 0]\n".to_owned()),
        ("verify file", saved("3x4-v1.strategy")),
        ("verify strategy --proof file", saved("3x4-v1.proof")),
    ] {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        let forms: [Vec<u8>; 4] =
            [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        let results = forms.map(|bytes| {
            fs::write(folder.path().join("file"), bytes).unwrap();
            farnarkle(&folder, call).success().get_output().stdout.clone()
        });
        assert!(results.iter().all(|result| *result == results[0]), "{call}");
    }
}
