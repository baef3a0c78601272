//! The `io_test` program. The lab's own examples come first.

mod common;

use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::str::{diff, is_empty};

/// `cargo_bin_cmd!` finds the program, `write_stdin` types to it, and `assert` runs it. Each call after that
/// checks one thing. `diff` is a predicate, which shows the lines that differ if the text is wrong. What is
/// typed is not part of the output.
#[test]
fn four_tiles_are_read_and_printed() {
    let expected = "Enter sequence: Sequence read was: 4 2 7 7\n";
    cargo_bin_cmd!("io_test")
        .write_stdin("4 2 7 7\n")
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn words_are_not_tiles() {
    let expected = "Enter sequence: Could not read tiles\n";
    cargo_bin_cmd!("io_test")
        .write_stdin("1 2 three four\n")
        .assert()
        .success()
        .stdout(diff(expected))
        .stderr(is_empty());
}

#[test]
fn the_saved_transcripts_and_the_docs_are_true() {
    common::check_transcript(cargo_bin!("io_test"), "io_test.transcript");
    common::check_transcript(cargo_bin!("io_test"), "io_test_words.transcript");
    common::check_docs(cargo_bin!("io_test"));
}

#[test]
fn broken_output_never_panics() {
    common::check_broken_output(cargo_bin!("io_test"));
}

#[test]
fn a_failed_read_is_silent_and_exits_0() {
    for input in [&b""[..], b"1 2 3", b"1 2 3 9", b"\xff\xfe"] {
        let result = cargo_bin_cmd!("io_test").write_stdin(input).assert();
        result.code(0).stdout("Enter sequence: Could not read tiles\n").stderr("");
    }
}

#[test]
fn the_largest_board_works() {
    let tiles = "32 1 2 3 4 5 6 7 8 9 10 11 12 13 14 32\n";
    let mut command = cargo_bin_cmd!("io_test");
    command.args(["--tiles", "16", "--max-tile", "32"]).write_stdin(tiles);
    command.assert().success().stdout(format!("Enter sequence: Sequence read was: {tiles}"));
}

#[test]
fn impossible_boards_are_refused() {
    for (args, cause) in [
        (["--tiles", "0"], "1 to 16 tiles, not 0"),
        (["--tiles", "17"], "1 to 16 tiles, not 17"),
        (["--tiles", "-1"], "'-1'"),
        (["--tiles", "four"], "'four'"),
        (["--max-tile", "0"], "1 to 32, not 0"),
        (["--max-tile", "33"], "1 to 32, not 33"),
        (["--tilse", "4"], "'--tiles'"),
    ] {
        common::check_refusal(cargo_bin!("io_test"), &args, cause);
    }
}
