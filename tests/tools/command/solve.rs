//! `farnarkle solve`, `verify` and `evaluate`.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo_bin_cmd;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::tempdir;

fn farnarkle(folder: impl AsRef<Path>, args: &str) -> Assert {
    cargo_bin_cmd!("farnarkle").current_dir(folder).args(args.split(' ')).assert()
}

fn report(result: Assert) -> Value {
    serde_json::from_slice(&result.get_output().stdout).unwrap()
}

#[test]
fn optimal_is_said_only_when_the_strategy_and_the_proof_meet() {
    let folder = tempdir().unwrap();
    let solved =
        report(farnarkle(&folder, "solve --max-tile 6 --out best --proof proof --json").success());
    assert_eq!((&solved["total"], &solved["worst"]), (&json!(5625), &json!(6)));
    farnarkle(&folder, "solve --max-tile 6 --max-turns 5 --out five")
        .success()
        .stdout(contains("5626"));
    farnarkle(&folder, "solve --max-tile 3 --out other").success();

    farnarkle(&folder, "verify best --proof proof").success().stdout(contains("optimal"));
    farnarkle(&folder, "verify best")
        .success()
        .stdout(contains("5625").and(contains("optimal").not()));
    farnarkle(&folder, "verify five --proof proof").code(1).stdout(contains("optimal").not());
    assert_eq!(
        report(farnarkle(&folder, "verify other --proof proof --json").code(1))["optimal"],
        false
    );
    farnarkle(&folder, "verify proof")
        .code(2)
        .stderr(contains("proof: line 1: expected \"farnarkle strategy 1\""));
}

#[test]
fn a_bound_and_the_whole_proof_can_share_a_checkpoint() {
    let folder = tempdir().unwrap();
    let solve =
        |flags| farnarkle(&folder, &format!("solve --max-tile 6 --checkpoint saved {flags}"));
    let bound = || solve("--at-least 5600 --proof part --json").success();
    assert_eq!(report(bound()), json!({ "bound": 5600 }));
    solve("--out best --proof whole").success();
    bound();

    farnarkle(&folder, "verify best --proof whole").success().stdout(contains("optimal"));
    farnarkle(&folder, "verify best --proof part")
        .code(1)
        .stdout(contains("only that no strategy totals under 5600"));
}

#[test]
fn the_strategy_is_the_same_at_any_thread_count() {
    let folder = tempdir().unwrap();
    let shipped = fs::read(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../farnarkle-strategies/strategies/4x6.strategy"
    ))
    .unwrap();
    let solve = |flags: &str, threads| {
        farnarkle(&folder, &format!("solve --max-tile 6 --out file --threads {threads}{flags}"))
            .success();
        fs::read(folder.path().join("file")).unwrap()
    };
    for threads in [1, 2, 7] {
        assert!(solve("", threads) == shipped);
    }
    for flags in [" --max-turns 5", " --width 4 --book 10"] {
        assert!(solve(flags, 1) == solve(flags, 7));
    }
}

#[test]
fn what_cannot_be_done_is_reported_and_writes_nothing() {
    let folder = tempdir().unwrap();
    farnarkle(&folder, "solve --max-tile 6 --max-turns 4 --out file")
        .code(1)
        .stdout(contains("cannot be met"));
    farnarkle(&folder, "solve --max-tile 6 --at-least 5700 --proof file")
        .code(1)
        .stdout(contains("a strategy totals only 5625"));
    farnarkle(&folder, "solve --tiles 8 --max-tile 8 --out file")
        .code(2)
        .stderr(contains("needs about 256 TB"));
    farnarkle(&folder, "solve --tiles 5 --memory-limit 500")
        .code(2)
        .stderr(contains("needs about 1056 MB"));
    farnarkle(&folder, "solve --tiles 5 --out file --proof proof")
        .code(2)
        .stderr(contains("needs about 4962 MB"));
    farnarkle(&folder, "solve --tiles 2 --out file --proof ./file")
        .code(2)
        .stderr(contains("two different outputs"));
    farnarkle(&folder, "evaluate --tiles 8").code(2).stderr(contains("--games"));
    farnarkle(&folder, "evaluate --tiles 8 --games 5 --strategy knuth")
        .code(2)
        .stderr(contains("too big"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn evaluate_reports_totals_and_a_standard_error() {
    let all = report(farnarkle(".", "evaluate --strategy knuth --max-tile 6 --json").success());
    assert_eq!(
        (&all["games"], &all["total"], &all["worst"]),
        (&json!(1296), &json!(5801), &json!(5))
    );
    assert_eq!(all["histogram"], json!([1, 6, 62, 533, 694]));

    // On 1x2 a game takes 1 turn or 2, evenly, so the standard deviation is a half.
    let drawn =
        report(farnarkle(".", "evaluate --tiles 1 --max-tile 2 --games 10000 --json").success());
    assert!((drawn["standard_error"].as_f64().unwrap() - 0.005).abs() < 1e-5);
    farnarkle(".", "evaluate").success().stdout(contains("total 20471").and(contains("█")));
}
