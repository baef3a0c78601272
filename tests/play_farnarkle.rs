//! The `play_farnarkle` program.

mod common;

use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::str::ends_with;

#[test]
fn transcripts_hold() {
    common::check_fixtures(cargo_bin!("play_farnarkle"), 1);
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
