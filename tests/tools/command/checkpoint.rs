//! `farnarkle solve --checkpoint`.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::thread::sleep;
use std::time::Duration;

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::contains;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::tempdir;

const SAMPLE: &str = include_str!("../../../fixtures/formats/4x7-v1.checkpoint");
/// Some of its bounds are marked as needing only one claim.
const MARKED: &str = include_str!("../../../fixtures/formats/4x7-marked-v1.checkpoint");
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
    text.lines().filter(|line| line.split_whitespace().count() == 5).count()
}

/// Starts a command in `folder`, and sends it the signal once the file `saved` there `is_ready`.
fn stopped(
    folder: &Path,
    args: &str,
    is_ready: impl Fn(&str) -> bool,
    signal: Signal,
) -> ExitStatus {
    let saved = || fs::read_to_string(folder.join("saved")).unwrap_or_default();
    let mut command = Command::new(cargo_bin!("farnarkle"));
    command.current_dir(folder).args(args.split(' ')).stdout(Stdio::null()).stderr(Stdio::null());
    let mut running = command.spawn().unwrap();
    while !is_ready(&saved()) {
        assert_eq!(running.try_wait().unwrap(), None, "it ended before it could be stopped");
        sleep(Duration::from_millis(2));
    }
    kill_process(Pid::from_child(&running), signal).unwrap();
    running.wait().unwrap()
}

/// Only a signal that is not caught shows in the status. Such a signal cannot be kept waiting.
#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_signal_ends_any_stage_and_leaves_only_the_checkpoint() {
    let folder = tempdir().unwrap();
    let stop = |sign: &str, count: usize, signal: Signal| {
        let args = "solve --max-tile 9 --threads 1 --checkpoint saved --proof proof";
        let status = stopped(folder.path(), args, |it| it.matches(sign).count() >= count, signal);
        assert_eq!(status.signal(), Some(signal.as_raw()));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    };
    stop(" >= ", 10, Signal::TERM);
    stop("claims ", 1, Signal::TERM);
    stop("claims ", 3, Signal::KILL);
    stop("claims ", 20, Signal::TERM);

    solve(&folder, "--max-tile 9 --out best --proof proof").success();
    fs::remove_file(folder.path().join("saved")).unwrap();
    let args = "verify best --proof proof --threads 1 --checkpoint saved";
    let status = stopped(folder.path(), args, |it| it.lines().count() > 2, Signal::TERM);
    assert_eq!(status.signal(), Some(Signal::TERM.as_raw()));
    let mut verify = cargo_bin_cmd!("farnarkle");
    verify.current_dir(&folder).args(args.split(' ')).assert().success().stdout(contains("34666"));
}

#[test]
fn a_certificate_can_go_to_a_pipe() {
    let folder = tempdir().unwrap();
    solve(&folder, "--tiles 3 --max-tile 4 --proof /dev/stdout").success().stdout(
        contains("farnarkle certificate 2\nboard 3 4\nbound 206\n").and(contains("\nend\n")),
    );
}

#[test]
fn a_bounds_mark_is_read_and_is_covered_by_its_check() {
    let folder = tempdir().unwrap();
    for (text, lost) in [
        (MARKED.to_owned(), 0),
        (MARKED.replacen(" >=1 ", " >= ", 1), 1),
        (MARKED.replacen(" >=1 ", " >=0 ", 1), 1),
        (MARKED.replacen(" >= ", " >=1 ", 1), 1),
    ] {
        fs::write(folder.path().join("saved"), text).unwrap();
        solve(&folder, "--max-tile 7")
            .stdout(contains("11228"))
            .stderr(contains(format!("from {} saved", results(MARKED) - lost)));
    }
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
        (SAMPLE, "--max-tile 7 --out saved", "two different outputs"),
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
