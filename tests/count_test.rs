//! The `count_test` program. The lab's own examples come first.

mod common;

use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::str::{diff, is_empty};

#[test]
fn no_tile_in_its_place_is_0_farnarkles() {
    let expected = "Enter hidden sequence: Enter guess: 0 farnarkles\n";
    cargo_bin_cmd!("count_test")
        .args(["--farnarkles-only"])
        .write_stdin("6 3 6 1\n1 2 3 4\n")
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn two_tiles_in_their_places_are_2_farnarkles() {
    let expected = "Enter hidden sequence: Enter guess: 2 farnarkles\n";
    cargo_bin_cmd!("count_test")
        .args(["--farnarkles-only"])
        .write_stdin("6 3 6 1\n6 1 1 1\n")
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn two_tiles_in_other_places_are_2_arkles() {
    let expected = "\
Enter hidden sequence: Enter guess: 0 farnarkles
2 arkles
";
    cargo_bin_cmd!("count_test")
        .write_stdin("6 3 6 1\n1 2 3 4\n")
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn a_farnarkle_is_not_an_arkle_too() {
    let expected = "\
Enter hidden sequence: Enter guess: 1 farnarkles
1 arkles
";
    cargo_bin_cmd!("count_test")
        .write_stdin("6 3 6 1\n1 3 4 5\n")
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn the_saved_transcripts_and_the_docs_are_true() {
    common::check_transcript(cargo_bin!("count_test"), "count_farnarkles_0.transcript");
    common::check_transcript(cargo_bin!("count_test"), "count_farnarkles_2.transcript");
    common::check_transcript(cargo_bin!("count_test"), "count_arkles_2.transcript");
    common::check_transcript(cargo_bin!("count_test"), "count_arkles_1.transcript");
    common::check_docs(cargo_bin!("count_test"));
}

#[test]
fn broken_output_never_panics() {
    common::check_broken_output(cargo_bin!("count_test"));
}

#[test]
fn each_read_takes_up_where_the_last_one_stopped() {
    for (input, output, status) in [
        ("6 3 6 1 1 2\n3 4", "Enter guess: 0 farnarkles\n2 arkles\n", 0),
        ("6 3 6 1+6+1+1+1x", "Enter guess: 2 farnarkles\n0 arkles\n", 0),
        ("6 3 6 1x 1 2 3 4", "Enter guess: Could not read guess\n", 1),
        ("6 3 6 1\n", "Enter guess: Could not read guess\n", 1),
        ("6 3 0 1\n1 2 3 4\n", "Could not read hidden sequence\n", 1),
    ] {
        let result = cargo_bin_cmd!("count_test").write_stdin(input).assert();
        result.code(status).stdout(format!("Enter hidden sequence: {output}")).stderr("");
    }
}

#[test]
fn impossible_boards_are_refused() {
    common::check_refusal(cargo_bin!("count_test"), &["--tiles", "0"], "1 to 16");
}
