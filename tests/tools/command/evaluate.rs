//! `farnarkle evaluate DIR`.

use std::fs;

use assert_cmd::assert::Assert;
use assert_cmd::cargo_bin_cmd;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::lab::{Edit, fixture, submit};

const PLAYER: &str = "farnarkle_player.c";
const FIRST_LINE: &str = "for (int n = 0; n < N_TILES; n++) guess[n] = 1;";

fn with_player(edits: &[Edit]) -> TempDir {
    let folder = tempdir().unwrap();
    submit(folder.path(), edits);
    folder
}

fn farnarkle(folder: &TempDir, args: &str) -> Assert {
    cargo_bin_cmd!("farnarkle").current_dir(folder).args(args.split(' ')).assert()
}

fn json_of(result: Assert) -> Value {
    serde_json::from_slice(&result.get_output().stdout).unwrap()
}

fn check_the_sample(folder: &TempDir, board: &str, total: u64, optimum: u64) {
    let report =
        json_of(farnarkle(folder, &format!("evaluate . --json --out mine {board}")).success());
    assert_eq!([&report["total"], &report["optimal_total"]], [total, optimum]);
    let losses = report["lost_by_turn"].as_array().unwrap().iter();
    assert_eq!(losses.map(|lost| lost.as_u64().unwrap()).sum::<u64>(), total - optimum);
    let worst = &report["worst_positions"][0];
    assert_eq!([&worst["history"], &worst["played"]], [&json!([]), &json!([1, 1, 1, 1])]);
    assert_eq!(worst["lost"], report["lost_by_turn"][0]);
    farnarkle(folder, "verify mine").success().stdout(contains(total.to_string()));
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_labs_sample_loses_9073_guesses() {
    check_the_sample(&with_player(&[]), "--max-tile 8", 29544, 20471);
}

#[test]
fn the_losses_add_up_to_the_gap_in_c_and_in_rust() {
    let board = "--max-tile 3";
    let naive = json_of(farnarkle(
        &tempdir().unwrap(),
        &format!("evaluate --strategy naive --json {board}"),
    ));
    let total = naive["total"].as_u64().unwrap();
    check_the_sample(&with_player(&[]), board, total, 246);

    let folder = tempdir().unwrap();
    farnarkle(&folder, "init . --lang rust").success();
    let player = folder.path().join("crates/farnarkle-player/src/lib.rs");
    fs::copy(fixture("../crates/tools/farnarkle-lab/labs/farnarkle/rust/player.rs"), player)
        .unwrap();
    check_the_sample(&folder, board, total, 246);
}

#[test]
fn an_optimal_player_is_shown_how_to_prove_it() {
    let folder = with_player(&[]);
    let result = farnarkle(&folder, "evaluate . --tiles 1 --max-tile 3 --out mine").success();
    let said = String::from_utf8(result.get_output().stdout.clone()).unwrap();
    let commands: Vec<&str> =
        said.lines().filter_map(|line| line.strip_prefix("    farnarkle ")).collect();
    assert_eq!(commands.len(), 2, "{said}");
    farnarkle(&folder, commands[0]).success();
    farnarkle(&folder, commands[1]).success().stdout(contains("optimal"));
}

#[test]
fn a_player_that_is_random_or_keeps_state_is_measured_and_has_no_strategy() {
    let random =
        "srand(time(NULL)); for (int n = 0; n < N_TILES; n++) guess[n] = rand() % MAX_TILE + 1;";
    let forgetful = "static int calls; if (++calls != turn) return; \
                     for (int n = 0; n < N_TILES; n++) guess[n] = 1;";
    for (start, why, has_losses) in
        [(random, "it is random", false), (forgetful, "keeps state", true)]
    {
        let headers = (PLAYER, "<stdio.h>", "<stdlib.h>\n#include <time.h>");
        let folder = with_player(&[(PLAYER, FIRST_LINE, start), headers]);
        let report = json_of(
            farnarkle(&folder, "evaluate . --tiles 3 --max-tile 3 --json --out mine").code(1),
        );
        assert_eq!(report["games"], 27);
        assert!(report["no_strategy"].as_str().unwrap().contains(why), "{report}");
        assert_eq!(report["lost_by_turn"].is_array(), has_losses);
        assert!(!folder.path().join("mine").exists());
    }
}

#[test]
fn a_lost_game_is_shown_and_a_missing_player_is_named() {
    let stuck = (PLAYER, "int agreed = 0;", "int agreed = turn;");
    farnarkle(&with_player(&[stuck]), "evaluate .")
        .code(1)
        .stdout(contains("did not win in 100 turns"));
    farnarkle(&tempdir().unwrap(), "evaluate .").code(2).stderr(contains("no farnarkle_player.c"));
}
