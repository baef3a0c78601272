//! No call damages a file, and a wrong one is refused before any work.

use std::fs;
use std::process::Command;

use assert_cmd::assert::{Assert, OutputAssertExt};
use assert_cmd::cargo_bin;
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::{TempDir, tempdir};

use crate::lab::{fixture, submit};
use crate::tables::sample;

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
        ("mark class --csv class/Zoë/count_arkles.c", "among a student's work"),
        ("mark class --csv link.csv", "among a student's work"),
        ("mark class --logs class/Zoë", "among a student's work"),
        ("mark class --logs mine.c/logs", "is a file"),
        ("mark class --logs logs --cc clnag", "no C compiler"),
        ("mark class --csv out/", "names a folder"),
        ("mark class --csv same --logs same", "two different outputs"),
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
fn a_csv_has_the_mark_that_excel_needs() {
    let folder = class();
    let csv = || fs::read_to_string(folder.path().join("csv")).unwrap();
    let mark = "mark class --only farnarkle_io --csv csv";
    farnarkle(&folder, mark).success();
    assert!(csv().starts_with("\u{feff}student,") && csv().contains("\nZoë,"));
    fs::rename(folder.path().join("class/Zoë"), folder.path().join("class/Zoe")).unwrap();
    farnarkle(&folder, mark).success();
    assert!(csv().starts_with("student,"));
}

fn names(folder: &TempDir) -> Vec<String> {
    let paths = contents(folder).into_iter().skip(1).map(|(path, _)| path);
    paths.map(|path| path.strip_prefix(folder).unwrap().display().to_string()).collect()
}

#[test]
fn every_output_keeps_a_file_that_a_person_made() {
    let folder = tempdir().unwrap();
    submit(&folder.path().join("class/al"), &[]);
    fs::write(folder.path().join("roster.csv"), "login\nal\n").unwrap();
    let mark = "mark class --only farnarkle_io";
    let autotest = "autotest class/al --test io_example_0";
    let tournament = "tournament class --rounds 1 --state state";
    let calls = [
        ("solve --tiles 2", "--out"),
        ("mark class --roster roster.csv", "--gradebook"),
        ("solve --tiles 2", "--proof"),
        (autotest, "--junit"),
        (autotest, "--gradescope"),
        ("links class/al", "--svg"),
        ("evaluate class/al --tiles 2", "--out"),
        (mark, "--csv"),
        (mark, "--html"),
        (mark, "--feedback"),
        (tournament, "--csv"),
        (tournament, "--html"),
        (tournament, "--anonymous --key"),
    ];
    for (call, flag) in sample(calls, 3) {
        let (call, own) = (format!("{call} {flag} mine.c"), format!("// By hand, {flag}\n"));
        fs::write(folder.path().join("mine.c"), &own).unwrap();
        farnarkle(&folder, &call).append_context("call", call).stderr(contains("mine.c.previous"));
        assert_eq!(fs::read_to_string(folder.path().join("mine.c.previous")).unwrap(), own);
    }
}

#[test]
fn only_our_own_unchanged_output_is_replaced_without_a_word() {
    let folder = tempdir().unwrap();
    let out = folder.path().join("out");
    let solve = |flags| farnarkle(&folder, &format!("solve --max-tile 2 {flags} out")).success();
    solve("--tiles 2 --out").stderr("");
    solve("--tiles 2 --out").stderr("");
    assert_eq!(names(&folder), ["out"]);
    if xattr::set(&out, "user.trial", b"1").is_err() {
        // With no extended attributes on this disk, every output that differs is kept.
        solve("--tiles 3 --out").stderr(contains("out.previous"));
        return;
    }
    solve("--tiles 3 --out").stderr("");
    assert_eq!(names(&folder), ["out"]);

    let strategy = fs::read(&out).unwrap();
    solve("--tiles 3 --proof").stderr(contains("out.previous"));
    // An edit in place, which keeps the file's length and its attributes.
    let edited = fs::read_to_string(&out).unwrap().replace("bound", "BOUND");
    fs::write(&out, &edited).unwrap();
    solve("--tiles 3 --proof").stderr(contains("out.previous"));
    assert_eq!(names(&folder), ["out", "out.previous", "out.previous.1"]);
    assert_eq!(fs::read_to_string(out.with_extension("previous")).unwrap(), edited);
    assert_eq!(fs::read(out.with_extension("previous.1")).unwrap(), strategy);
}

#[test]
fn what_a_killed_run_left_is_cleared_away_and_a_live_runs_is_not() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join(".farnarkle-killed.unfinished"), "half").unwrap();
    let live = fs::File::create(folder.path().join(".farnarkle-living.unfinished")).unwrap();
    live.lock().unwrap();
    farnarkle(&folder, "solve --tiles 2 --out out").success();
    assert_eq!(names(&folder), [".farnarkle-living.unfinished", "out"]);
}

#[test]
fn a_second_handout_keeps_only_what_a_person_changed_among_its_tests() {
    let folder = tempdir().unwrap();
    let init = format!("init work --lab {:?}", fixture("formats/v1.lab"));
    farnarkle(&folder, &init).success();
    let first = names(&folder);
    farnarkle(&folder, &init).success().stderr("");
    assert_eq!(names(&folder), first);

    let own = ["tests/area/mine.transcript", "tests/area/square.transcript"];
    for name in own {
        fs::write(folder.path().join("work/.farnarkle").join(name), "# Mine.\n").unwrap();
    }
    farnarkle(&folder, &init).success().stderr(contains(".farnarkle.previous"));
    let mut kept = names(&folder);
    kept.retain(|name| !first.contains(name) && folder.path().join(name).is_file());
    assert_eq!(kept, own.map(|name| format!("work/.farnarkle.previous/{name}")));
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
