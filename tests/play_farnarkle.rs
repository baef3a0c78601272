//! The `play_farnarkle` program. The lab's own examples come first.

mod common;

use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::str::{diff, ends_with, is_empty};

#[test]
fn the_labs_game_is_won_on_turn_6() {
    let expected = "\
Enter guess for turn 1: 0 farnarkles 1 arkles
Enter guess for turn 2: 1 farnarkles 1 arkles
Enter guess for turn 3: 1 farnarkles 2 arkles
Enter guess for turn 4: 2 farnarkles 0 arkles
Enter guess for turn 5: 3 farnarkles 0 arkles
Enter guess for turn 6: 4 farnarkles 0 arkles
You win
";
    cargo_bin_cmd!("play_farnarkle")
        .args(["--hidden", "3 5 4 5"])
        .write_stdin("2 8 6 4\n7 5 3 1\n4 4 5 5\n5 5 5 5\n8 5 4 5\n3 5 4 5\n")
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn the_saved_transcripts_and_the_docs_are_true() {
    common::check_transcript(cargo_bin!("play_farnarkle"), "play_farnarkle.transcript");
    common::check_docs(cargo_bin!("play_farnarkle"));
}

#[test]
fn broken_output_never_panics() {
    common::check_broken_output(cargo_bin!("play_farnarkle"));
}

#[test]
fn the_end_of_input_ends_the_game() {
    let result = cargo_bin_cmd!("play_farnarkle").write_stdin("").assert();
    result.code(1).stdout("Enter guess for turn 1: Could not read guess\n").stderr("");
}

#[test]
fn a_person_has_no_turn_limit() {
    let mut command = cargo_bin_cmd!("play_farnarkle");
    command.args(["--hidden", "3 5 4 5"]).write_stdin("1 1 1 1\n".repeat(500) + "3 5 4 5\n");
    command.assert().success().stdout(ends_with("turn 501: 4 farnarkles 0 arkles\nYou win\n"));
}

#[test]
fn a_secret_must_fit_the_board() {
    for (args, cause) in [
        (&["--hidden", "3 5 4"][..], "--hidden: found 3 tiles, expected 4"),
        (&["--hidden", "3 5 4 9"], r#"tile 4: found "9", expected a number from 1 to 8"#),
        (&["--hidden", ""], "found 0 tiles"),
        (&["--hidden", "3 5 4 5", "--seed", "1"], "cannot be used with"),
    ] {
        common::check_refusal(cargo_bin!("play_farnarkle"), args, cause);
    }
}
