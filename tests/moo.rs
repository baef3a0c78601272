//! The `moo` program.

mod common;

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::{contains, ends_with, starts_with};

const PROMPT: &str = "Type in a guess at the four digit number\n";

fn moo(args: &[&str], input: impl Into<Vec<u8>>) -> Assert {
    cargo_bin_cmd!("moo").args(args).write_stdin(input).assert()
}

#[test]
fn the_saved_transcripts_and_the_docs_are_true() {
    common::check_transcript(cargo_bin!("moo"), "moo.transcript");
    common::check_docs(cargo_bin!("moo"));
}

#[test]
fn broken_output_never_panics() {
    common::check_broken_output(cargo_bin!("moo"));
}

#[test]
fn known_scores() {
    for (secret, guess, bulls, cows) in [
        ("7132", "8125", 1, 1),
        ("7132", "8191", 1, 0),
        ("7132", "8151", 1, 0),
        ("7132", "5555", 0, 0),
        ("7132", "5535", 1, 0),
        ("7132", "7535", 2, 0),
        ("7132", "5553", 0, 1),
        ("7132", "5753", 0, 2),
        ("7132", "1723", 0, 4),
        ("7132", "5151", 1, 0),
        ("7132", "1551", 0, 1),
        ("7111", "1555", 0, 1),
        ("7111", "5515", 1, 0),
        ("7111", "1511", 2, 1),
        ("0022", "0241", 1, 1),
        ("0022", "2021", 2, 1),
        ("0022", "8182", 1, 0),
    ] {
        let scores = format!("Your scores are: bulls {bulls}, cows {cows}\n");
        moo(&["--hidden", secret], format!("{guess}\n{secret}\n"))
            .success()
            .stdout(format!("{PROMPT}{scores}{PROMPT}You got it in 2 guesses\n"));
    }
}

#[test]
fn a_bad_guess_is_explained_and_costs_no_turn() {
    let endless = [b"7132".as_slice(), &[b' '; 5000], b"9"].concat();
    for (guess, reason) in [
        (&b"71325"[..], "too long"),
        (&endless, "too long"),
        (b"713", "too short"),
        (b"", "too short"),
        (b"71x2", "'x' is not a digit"),
        (b"71\xff2", "is not a digit"),
        (b"7133", "'3' appears twice"),
    ] {
        moo(&["--hidden", "7132", "--no-repeats"], [guess, b"\r\n 7132"].concat())
            .success()
            .stdout(contains(reason).and(ends_with(format!("{PROMPT}You got it in 1 guess\n"))));
    }
}

#[test]
fn a_seed_always_gives_the_same_secret_and_no_input_exits_1() {
    for (args, secret) in
        [(&["--seed", "42"][..], "8397"), (&["--seed", "1", "--no-repeats"], "8715")]
    {
        let reveal = format!("For testing only, the secret is: {secret}\n{PROMPT}");
        moo(&[args, &["--reveal"]].concat(), "").code(1).stdout(starts_with(reveal));
    }
}

#[test]
fn a_word_list_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.txt");
    let words = ["--words", path.to_str().unwrap()];
    for list in ["tusk\n", "\u{feff}TUSK\r\n", "narwhal\rTusk \rit's\r\rcafé"] {
        std::fs::write(&path, list).unwrap();
        let wanted = contains("bulls 1, cows 2").and(ends_with("You got it in 2 guesses\n"));
        moo(&words, "Suit\ntusK\n").success().stdout(wanted);
    }
    std::fs::write(&path, "noon\n").unwrap();
    common::check_refusal(
        cargo_bin!("moo"),
        &[&words[..], &["--no-repeats"]].concat(),
        "no line is",
    );
    std::fs::File::create(&path).unwrap().set_len(17 << 20).unwrap();
    common::check_refusal(cargo_bin!("moo"), &words, "at most 16 MB");
}

#[test]
fn a_guess_may_have_spaces_in_it() {
    moo(&["--hidden", "5678"], "5 6 8 7\n5\t6 78\n")
        .success()
        .stdout(contains("bulls 2, cows 2").and(ends_with("You got it in 2 guesses\n")));
}

#[test]
fn a_list_with_no_four_letter_word_sets_the_length() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("words.txt");
    for (list, secret, length) in
        [("ox\nWHALE\nwhale\nt u s k", "whale", "five"), ("cod", "cod", "three")]
    {
        std::fs::write(&path, list).unwrap();
        moo(&["--words", path.to_str().unwrap()], format!("tusk\n{secret}\n"))
            .success()
            .stdout(contains(format!("{length} letter word")).and(ends_with("in 1 guess\n")));
    }
}

#[test]
fn wrong_calls_are_refused() {
    common::check_refusal(cargo_bin!("moo"), &["--hidden", "528"], "--hidden: too short");
    common::check_refusal(cargo_bin!("moo"), &["--hidden", "0022", "--no-repeats"], "twice");
    common::check_refusal(cargo_bin!("moo"), &["--words", "no-such-file"], "no-such-file");
}
