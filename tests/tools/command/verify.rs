//! `farnarkle verify` with records: going on after a kill, and checking in pieces.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const STRATEGY: &str =
    include_str!("../../../crates/tools/farnarkle-strategies/strategies/4x6.strategy");
const CERTIFICATE: &str = include_str!("../../../fixtures/formats/4x6-v2.proof");
/// The whole record of that certificate, whose 79 claims make three batches.
const SAMPLE: &str = include_str!("../../../fixtures/formats/4x6-v1.verification");
const SOLVERS_CHECKPOINT: &str = include_str!("../../../fixtures/formats/4x7-v1.checkpoint");

struct Folder(TempDir);

impl Folder {
    fn with(certificate: &str) -> Folder {
        let folder = Folder(tempdir().unwrap());
        folder.write("best", STRATEGY);
        folder.write("proof", certificate);
        folder
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    fn verify(&self, flags: &str) -> Assert {
        let mut command = cargo_bin_cmd!("farnarkle");
        command.current_dir(&self.0).args(["verify", "best", "--proof", "proof"]);
        command.args(flags.split_whitespace()).assert()
    }

    /// The JSON's `bound`, `optimal` and `resumed`.
    fn finding(&self, flags: &str) -> Value {
        let result = self.verify(&format!("--json {flags}"));
        let report: Value = serde_json::from_slice(&result.get_output().stdout).unwrap();
        json!([report["bound"], report["optimal"], report["resumed"]])
    }
}

fn took(claims: usize) -> impl Predicate<str> {
    let resumed = format!("rests on a resumed check, which took {claims} of 79 claims");
    contains("is optimal").and(contains(resumed))
}

/// The certificate, with its last claim made false. That is in the last batch.
fn with_a_false_claim() -> String {
    let last = CERTIFICATE.lines().rev().nth(1).unwrap();
    CERTIFICATE.replace(&format!("\n{last}\nend"), &format!("\n9{last}\nend"))
}

#[test]
fn only_a_check_that_used_a_record_says_that_it_was_resumed() {
    let folder = Folder::with(CERTIFICATE);
    assert_eq!(folder.finding(""), json!([5625, true, false]));
    assert_eq!(folder.finding("--checkpoint saved --threads 1"), json!([5625, true, false]));
    assert_eq!(folder.read("saved"), SAMPLE);
    assert_eq!(folder.finding("--checkpoint saved"), json!([5625, true, true]));
    assert_eq!(folder.read("saved"), SAMPLE);
}

#[test]
fn a_stored_record_is_used_however_it_was_saved() {
    let folder = Folder::with(CERTIFICATE);
    for text in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.replace('\n', " \r\n\n"))] {
        folder.write("saved", text);
        folder.verify("--records saved").success().stdout(took(79)).stderr("");
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_killed_check_goes_on_from_its_record() {
    let folder = Folder::with("");
    let mut solve = cargo_bin_cmd!("farnarkle");
    solve.current_dir(&folder.0).args("solve --max-tile 7 --out best --proof proof".split(' '));
    solve.assert().success();

    let mut check = Command::new(cargo_bin!("farnarkle"));
    check.args("verify best --proof proof --checkpoint saved --threads 1".split(' '));
    let mut check = check.current_dir(&folder.0).stdout(Stdio::null()).spawn().unwrap();
    while folder.read("saved").matches('\n').count() < 2 && check.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    check.kill().unwrap();
    check.wait().unwrap();

    assert_eq!(folder.finding("--checkpoint saved --threads 1"), json!([11228, true, true]));
    folder.verify("--checkpoint unbroken --threads 1").success();
    assert_eq!(folder.read("saved"), folder.read("unbroken"));
}

#[test]
fn a_damaged_record_costs_only_its_damaged_lines() {
    let folder = Folder::with(CERTIFICATE);
    let cut = &SAMPLE.as_bytes()[..SAMPLE.len() - 4];
    for (bytes, claims) in [
        (cut.to_vec(), 64),
        ([cut, &[0; 5000], &[0xff; 5000]].concat(), 64),
        (SAMPLE.replace("\n1 ", "\n2 ").into_bytes(), 47),
        (SAMPLE.replace("farnarkle", "f#rnarkle").into_bytes(), 79),
    ] {
        folder.write("saved", bytes);
        let result = folder.verify("--checkpoint saved").success();
        result.stdout(took(claims)).stderr(contains("passed over"));
        folder.verify("--checkpoint saved").success().stdout(took(79));
    }
    for start in ["", "farnarkle veri", "\0\0\0\0"] {
        folder.write("saved", start);
        assert_eq!(folder.finding("--checkpoint saved"), json!([5625, true, false]));
        folder.verify("--checkpoint saved").success().stdout(took(79));
    }
}

#[test]
fn the_record_of_an_edited_certificate_does_not_count() {
    let folder = Folder::with(&with_a_false_claim());
    for flag in ["--records saved", "--checkpoint saved"] {
        folder.write("saved", SAMPLE);
        let result = folder.verify(flag).code(1);
        result.stdout(contains("Refused: line 82")).stderr(contains("passed over 3 lines"));
    }
}

#[test]
fn a_refusal_is_never_recorded_as_checked() {
    let folder = Folder::with(&with_a_false_claim());
    for _ in 0..2 {
        folder
            .verify("--checkpoint saved --threads 1")
            .code(1)
            .stdout(contains("Refused: line 82"));
        assert_eq!(folder.read("saved").lines().count(), 3);
    }
    folder.verify("--piece 1/3 --checkpoint a").success();
    folder.verify("--piece 2/3 --checkpoint b").success();
    folder.verify("--piece 3/3 --checkpoint c").code(1).stdout(contains("Refused"));
    assert_eq!(folder.finding("--records a b c saved"), json!([null, false, false]));
}

#[test]
fn pieces_prove_nothing_until_they_are_put_together() {
    let folder = Folder::with(CERTIFICATE);
    for (flags, holds) in [
        ("--piece 1/2 --checkpoint a", "Piece 1 of 2 holds, with 47 claims"),
        ("--piece 2/2 --checkpoint b", "Piece 2 of 2 holds, with 32 claims"),
        ("--piece 9/9 --checkpoint c", "Piece 9 of 9 holds, with 0 claims"),
        ("--piece 1/1 --checkpoint d", "Piece 1 of 1 holds, with 79 claims"),
    ] {
        folder.verify(flags).success().stdout(contains(holds).and(contains("optimal").not()));
    }
    assert_eq!(folder.finding("--piece 1/1 --checkpoint d"), json!([null, false, true]));
    folder.verify("--records a b c").success().stdout(took(79));
    folder.verify("--records a a").success().stdout(took(47));
    folder.write("joined", folder.read("a") + &folder.read("b"));
    folder.verify("--records joined").success().stdout(took(79)).stderr("");
}

#[test]
fn a_file_that_is_not_a_record_is_refused_and_kept() {
    let folder = Folder::with(CERTIFICATE);
    for (text, flags, reason) in [
        (SOLVERS_CHECKPOINT, "--checkpoint saved", "`verify` did not write it"),
        (SOLVERS_CHECKPOINT, "--records saved", "`verify` did not write it"),
        ("my notes", "--checkpoint saved", "its first line is not"),
        ("farnarkle verification 2\n", "--checkpoint saved", "its first line is not"),
    ] {
        folder.write("saved", text);
        folder.verify(flags).code(2).stderr(contains(reason).and(contains("saved")));
        assert_eq!(folder.read("saved"), text);
    }
    folder.write("saved", SAMPLE);
    let mut solve = cargo_bin_cmd!("farnarkle");
    solve.current_dir(&folder.0).args(["solve", "--max-tile", "2", "--out", "saved"]);
    solve.assert().success().stderr(contains("saved.previous"));
    assert_eq!(folder.read("saved.previous"), SAMPLE);
}

#[test]
fn a_wrong_call_names_its_cause() {
    let folder = Folder::with(CERTIFICATE);
    folder.write("held", SAMPLE);
    let in_use = File::open(folder.0.path().join("held")).unwrap();
    in_use.lock().unwrap();
    for (flags, reason) in [
        ("--checkpoint held", "another check is using it"),
        ("--checkpoint proof", "one of the inputs"),
        ("--checkpoint nowhere/saved", "its folder does not exist"),
        ("--records missing", "cannot read the record \"missing\""),
        ("--records .", "not a plain file"),
        ("--piece 1/2", "--checkpoint"),
        ("--checkpoint saved --piece 0/2", "K from 1 to N"),
        ("--checkpoint saved --piece 3/2", "K from 1 to N"),
        ("--checkpoint saved --piece 2", "K from 1 to N"),
    ] {
        folder.verify(flags).code(2).stdout("").stderr(contains(reason));
    }
}
