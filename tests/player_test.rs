//! The `player_test` program. The lab's own examples come first.

mod common;

use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::{contains, diff, ends_with, is_empty};

#[test]
fn the_labs_player_wins_on_turn_6() {
    let expected = "\
Hidden guess is: 3 5 4 5
Player guess for turn 1: 2 8 6 4
0 farnarkles 1 arkles
Player guess for turn 2: 7 5 3 1
1 farnarkles 1 arkles
Player guess for turn 3: 4 4 5 5
1 farnarkles 2 arkles
Player guess for turn 4: 5 5 5 5
2 farnarkles 0 arkles
Player guess for turn 5: 8 5 4 5
3 farnarkles 0 arkles
Player guess for turn 6: 3 5 4 5
4 farnarkles 0 arkles
Player took 6 turns to guess code.
";
    cargo_bin_cmd!("player_test")
        .args([
            "--hidden",
            "3 5 4 5",
            "--guesses",
            "2 8 6 4,7 5 3 1,4 4 5 5,5 5 5 5,8 5 4 5,3 5 4 5",
        ])
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn the_saved_transcripts_and_the_docs_are_true() {
    common::check_transcript(cargo_bin!("player_test"), "player_test.transcript");
    common::check_docs(cargo_bin!("player_test"));
}

#[test]
fn broken_output_never_panics() {
    common::check_broken_output(cargo_bin!("player_test"));
}

#[test]
fn a_seed_repeats_a_game_and_no_seed_does_not() {
    let game = |args: &[&str]| cargo_bin_cmd!("player_test").args(args).unwrap().stdout;
    assert_eq!(game(&["--seed", "7"]), game(&["--seed", "7"]));
    let first = game(&[]);
    assert!((0..8).any(|_| game(&[]) != first));
}

#[test]
fn opening_moves_are_really_scored_and_the_player_takes_over() {
    let mut command = cargo_bin_cmd!("player_test");
    command.args(["--hidden", "2 8 4 6", "--guesses", "2 8 6 4"]);
    let opening = contains("turn 1: 2 8 6 4\n2 farnarkles 2 arkles\n");
    command.assert().success().stdout(opening.and(contains(": 2 8 4 6\n4 farnarkles")));
}

#[test]
fn the_hundredth_turn_is_the_last() {
    let game = |wrong_guesses| {
        let guesses = "1 1 1 1,".repeat(wrong_guesses) + "3 5 4 5";
        cargo_bin_cmd!("player_test").args(["--hidden", "3 5 4 5", "--guesses", &guesses]).assert()
    };
    game(99).code(0).stdout(ends_with("Player took 100 turns to guess code.\n"));
    game(100).code(1).stdout(ends_with("Player did not guess code in 100 turns.\n"));
}

#[test]
fn wrong_calls_are_refused() {
    for (args, cause) in [
        (&["--guesses", "1 2 3 4,1 2"][..], r#"--guesses "1 2": found 2 tiles"#),
        (&["--strategy", "psychic"], "choose from"),
        (&["--strategy", "naive", "--tiles", "16", "--max-tile", "32"], "too big a board"),
    ] {
        common::check_refusal(cargo_bin!("player_test"), args, cause);
    }
}
