//! `farnarkle solve --checkpoint`.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::contains;
use tempfile::tempdir;

const SAMPLE: &str = include_str!("../../../fixtures/formats/4x7-v1.checkpoint");
const WITH_CLAIMS: &str = include_str!("../../../fixtures/formats/4x7-claims-v1.checkpoint");

fn solve(folder: impl AsRef<Path>, flags: &str) -> Assert {
    let mut command = cargo_bin_cmd!("farnarkle");
    command
        .current_dir(folder)
        .args(["solve", "--checkpoint", "saved"])
        .args(flags.split(' '))
        .assert()
}

fn results(text: &str) -> usize {
    text.lines().filter(|line| line.contains("= ")).count()
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_killed_search_goes_on_to_the_same_strategy_and_a_sound_proof() {
    let folder = tempdir().unwrap();
    let saved = || results(&fs::read_to_string(folder.path().join("saved")).unwrap_or_default());
    let mut search = Command::new(cargo_bin!("farnarkle"));
    search.current_dir(&folder).args(["solve", "--checkpoint", "saved", "--threads", "1"]);
    let mut search = search.stdout(Stdio::null()).spawn().unwrap();
    while saved() < 3 && search.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(5));
    }
    search.kill().unwrap();
    search.wait().unwrap();

    let note = format!("Going on from {} saved results", saved());
    solve(&folder, "--out best --proof proof").success().stderr(contains(note));
    let shipped =
        include_str!("../../../crates/tools/farnarkle-strategies/strategies/4x8.strategy");
    assert!(fs::read_to_string(folder.path().join("best")).unwrap() == shipped);
    let mut verify = cargo_bin_cmd!("farnarkle");
    verify.current_dir(&folder).args(["verify", "best", "--proof", "proof"]).assert().success();
}

/// What a kill leaves is the start of the file, so each cut is one moment at which it might come.
#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_certificate_goes_on_from_the_claims_that_were_saved() {
    let folder = tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let prove = |saved: &str| {
        fs::write(folder.path().join("saved"), saved).unwrap();
        solve(&folder, "--max-tile 7 --out best --proof proof").success();
        let mut verify = cargo_bin_cmd!("farnarkle");
        verify.current_dir(&folder).args(["verify", "best", "--proof", "proof"]).assert().success();
        read("saved").matches("claims ").count() - saved.matches("claims ").count()
    };
    let batches: Vec<usize> =
        WITH_CLAIMS.match_indices("claims ").map(|(start, _)| start).collect();
    assert_eq!(prove(WITH_CLAIMS), 0);

    let whole = read("proof");
    let cut = &WITH_CLAIMS[..batches[2] + 30];
    assert!(prove(cut) > 0);
    let (resumed, saved) = (read("proof"), read("saved"));
    let n_lines = 3 + cut
        .lines()
        .filter_map(|it| it.split_once('#'))
        .map(|(lines, _)| lines.split('|').count())
        .sum::<usize>();
    assert!(n_lines > 5 && resumed.lines().take(n_lines).eq(whole.lines().take(n_lines)));
    assert_eq!((prove(&saved), read("proof")), (0, resumed));

    // Nothing after a damaged batch can be used.
    assert!(prove(&WITH_CLAIMS.replacen("11228;", "11229;", 1)) >= 3);
}

/// The search saves the whole board's result only if it had to work that out.
#[test]
fn a_stored_checkpoint_is_used_however_it_was_saved() {
    let folder = tempdir().unwrap();
    for text in [SAMPLE.to_owned(), format!("\u{feff}{}", SAMPLE.trim_end().replace('\n', " \r\n"))]
    {
        fs::write(folder.path().join("saved"), text).unwrap();
        solve(&folder, "--max-tile 7")
            .stdout(contains("11228"))
            .stderr(contains(format!("from {} saved", results(SAMPLE))));
        let after = fs::read_to_string(folder.path().join("saved")).unwrap();
        assert_eq!(after.matches(" 2401 = 11228 ").count(), 1);
    }
}

#[test]
fn a_damaged_line_is_passed_over() {
    let folder = tempdir().unwrap();
    let cut = SAMPLE[..SAMPLE.len() - 4].to_owned();
    for text in [SAMPLE.replace("= 11228", "= 11229"), cut.clone(), cut + &"\0".repeat(5000)] {
        fs::write(folder.path().join("saved"), text).unwrap();
        solve(&folder, "--max-tile 7")
            .stdout(contains("11228"))
            .stderr(contains(format!("from {} saved", results(SAMPLE) - 1)));
    }
}

#[test]
fn a_file_that_is_not_this_searchs_is_refused_and_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("saved");
    let another = "it was saved for \"board 4 7\", and this search is for";
    for (text, flags, reason) in [
        (SAMPLE, "--max-tile 6", another),
        (SAMPLE, "--max-tile 7 --no-repeats", another),
        (SAMPLE, "--max-tile 7 --max-turns 6", another),
        (SAMPLE, "--max-tile 7 --width 3", another),
        (SAMPLE, "--max-tile 7 --out saved", "a saved checkpoint"),
        ("my notes\n", "--max-tile 7", "its first line is not"),
        ("farnarkle checkpoint 2\nboard 4 7\n", "--max-tile 7", "its first line is not"),
    ] {
        fs::write(&path, text).unwrap();
        solve(&folder, flags).code(2).stderr(contains(reason).and(contains("saved")));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
    let in_use = File::open(&path).unwrap();
    in_use.lock().unwrap();
    solve(&folder, "--max-tile 7").code(2).stderr(contains("another search is using it"));
}
