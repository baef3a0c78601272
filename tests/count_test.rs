//! The `count_test` program.

mod common;

use assert_cmd::{cargo_bin, cargo_bin_cmd};

#[test]
fn transcripts_hold() {
    common::check_fixtures(cargo_bin!("count_test"), 4);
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
