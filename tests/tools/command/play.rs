//! `farnarkle play` and `farnarkle hint`, through pipes and on a terminal.

use std::path::Path;
use std::process::Command;

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::contains;
use rexpect::session::{PtySession, spawn_command};
use serde_json::{Value, json};

fn piped(args: &str, input: &str) -> Assert {
    cargo_bin_cmd!("farnarkle")
        .env_remove("CLICOLOR_FORCE")
        .args(args.split(' '))
        .write_stdin(input)
        .assert()
}

fn stdout(result: Assert) -> String {
    String::from_utf8(result.get_output().stdout.clone()).unwrap()
}

/// Runs a shell command on a terminal, with `$0` as the program.
fn terminal(script: &str) -> PtySession {
    let mut command = Command::new("sh");
    command
        .args(["-c", script])
        .arg(cargo_bin!("farnarkle"))
        .env("TERM", "xterm-256color")
        .env_remove("NO_COLOR");
    spawn_command(command, Some(60_000)).unwrap()
}

fn converse(terminal: &mut PtySession, steps: &[(&str, &str)]) {
    for (prompt, typed) in steps {
        terminal.exp_string(prompt).unwrap();
        terminal.send(typed).unwrap();
        terminal.flush().unwrap();
    }
}

#[test]
fn slips_cost_no_turn_and_the_game_is_reviewed() {
    let text = stdout(
        piped("play --hidden 3545", "1299\n12\n\nhelp\n1,1,1,1\nUNDO\n1 2 3 4\nhint\n3545\n")
            .success(),
    );
    for wanted in [
        "tile 3: found \"9\"",
        "found 2 tiles",
        "Took back 1 1 1 1.",
        "   1   [1] [2] [3] [4]   ○○··   0 farnarkles 2 arkles\n",
        "936 secrets fit.",
        "You win in 2 turns.",
        "4096 → 936    as good as any",
        "more turns expected than",
    ] {
        assert!(text.contains(wanted), "{wanted}\n{text}");
    }
    assert!(!text.contains('\x1b'));
}

#[test]
fn the_printed_command_replays_the_game() {
    let first = stdout(
        piped("play --tiles 5 --max-tile 12 --no-repeats", "1 2 3 4 12\ngive  up\n").success(),
    );
    let command = first.lines().last().unwrap().split_once("farnarkle ").unwrap().1;
    assert_eq!(stdout(piped(command, "1 2 3 4 12\ngive  up\n").success()), first);
    assert!(first.contains("The secret was ") || first.contains("You win"));
    piped("play", "").code(1);
    piped("play --tiles 16", "").code(2).stdout("").stderr(contains("too big"));
}

#[test]
fn a_terminal_has_colour_and_editing_and_is_left_as_it_was() {
    for key in ["\x03", "\x04"] {
        let mut game = terminal(
            "before=$(stty -g); \"$0\" play --hidden 3545; [ \"$(stty -g)\" = \"$before\" ] && echo restored",
        );
        // The left arrow goes back to put in the tile that was missed.
        converse(
            &mut game,
            &[
                ("Turn 1: ", "445\x1b[D5\r"),
                ("\x1b[48;5;", ""),
                ("1 farnarkles 2 arkles", ""),
                ("Turn 2: ", key),
            ],
        );
        converse(&mut game, &[("The secret was 3 5 4 5", ""), ("restored", "")]);
    }
    let mut game = terminal("NO_COLOR=1 \"$0\" play --hidden 3545");
    converse(
        &mut game,
        &[("Turn 1: ", "1122\r3545\r"), ("[3] [5] [4] [5]", ""), ("You win in 2", "")],
    );
}

#[test]
fn the_computer_lets_a_mistyped_score_be_corrected() {
    let mut game = terminal("\"$0\" play --computer --tiles 2 --max-tile 2; echo status $?");
    converse(
        &mut game,
        &[
            ("is it 1 1?", "0 3\r"),
            ("That is not a score", ""),
            ("is it 1 1?", "0 0\r"),
            ("is it 2 2?", "0 0\r"),
            ("turn 1: 1 1 scored", ""),
            ("turn 2: 2 2 scored", ""),
            ("or undo: ", "fix 1 1 0\r"),
            ("Turn 2 was probably mistyped, and scored 1 farnarkles", ""),
            ("or undo: ", "yes\r"),
            ("is it 1 2?", "0 2\r"),
            ("is it 2 1?", "2 0\r"),
            ("The computer wins in 4 turns", ""),
            ("status 0", ""),
        ],
    );
}

#[test]
fn the_computer_takes_back_scores_and_doubts_an_impossible_win() {
    piped("play --computer", "0 0\nundo\n4 0\n").success().stdout(contains("wins in 1 turn."));
    piped("play --computer", "0 0\nfix 1 4 0\n").success().stdout(contains("wins in 1 turn."));
    piped("play --computer", "3 0\n4 0\n")
        .code(1)
        .stdout(contains("No secret fits").and(contains("wins").not()));
}

#[test]
fn hint_counts_lists_and_explains() {
    let lab = "2864 0 1\n7531 1 1\n4455 1 2\n5555 2 0\n8545 3 0\n";
    let report: Value = serde_json::from_str(&stdout(piped("hint --json", lab).success())).unwrap();
    assert_eq!(
        (&report["candidates"], &report["secrets"]),
        (&json!(2), &json!([[1, 5, 4, 5], [3, 5, 4, 5]]))
    );
    assert_eq!(report["guess"], json!([1, 5, 4, 5]));
    piped("hint", "1234 3 0\n")
        .success()
        .stdout(contains("28 secrets fit").and(contains("cannot be the secret")));
    piped("hint --tiles 8 --max-tile 16", "").success().stdout(contains("4294967296 secrets fit"));
    piped("hint", "1234 3\n").code(2).stderr(contains("line 1: "));

    let transcript = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../../fixtures/transcripts/play_farnarkle.transcript"
    );
    cargo_bin_cmd!("farnarkle")
        .args(["hint", transcript])
        .assert()
        .success()
        .stdout("This game is won: the secret is 3 5 4 5.\n");
}

#[test]
fn hint_answers_after_each_row_on_a_terminal() {
    let mut hint = terminal("\"$0\" hint --tiles 2 --symbols RG; echo status $?");
    converse(
        &mut hint,
        &[
            ("4 secrets fit", ""),
            ("> ", "rr 1B\r"),
            ("could be farnarkles or arkles", ""),
            ("> ", "rr none\r"),
            ("Best guess: GG", ""),
            ("> ", "fix 1 rg 2 cows\r"),
            ("Best guess: GR", ""),
            ("> ", "gg 0 0\r"),
            ("turn 2: GG scored", ""),
            ("> ", "undo\r"),
            ("Best guess: GR", ""),
            ("> ", "gg 0 0\r"),
            ("Type yes", ""),
            ("> ", "\x04"),
            ("status 1", ""),
        ],
    );
}

#[test]
fn hint_reads_what_play_prints_in_any_symbols() {
    for (flags, moves, best) in [
        ("--max-tile 4", "1111 oops hint 2222 undo 1223 help 2413 2341", "3 1 4 2"),
        ("--symbols 0123", "0000 0112 1302 1230", "2031"),
        ("--symbols red,green,blue,tan", "rrrr rggb gtrb gbtr", "blue red tan green"),
    ] {
        let hidden = best.replace(' ', ",");
        let moves = moves.replace(' ', "\n") + "\ngive up\n";
        let game = stdout(piped(&format!("play {flags} --hidden {hidden}"), &moves).success());
        assert!(game.contains(&format!("The secret was {best}.")), "{game}");
        piped(&format!("hint {flags}"), &game)
            .success()
            .stdout(format!("1 secret fits.\nBest guess: {best}\n"));
        piped("hint", &game).code(2).stderr(contains("give the same"));
    }
}

#[test]
fn hint_passes_over_all_else_that_play_says() {
    // With these symbols, many of play's own words are guesses.
    let flags = "--tiles 2 --symbols abdefghinostu";
    for (role, moves, left) in [
        ("--hidden ab", "undo;help;ba;oops;to 1 0;;hint;de;undo;hint;give up", "1 secret fits"),
        ("--hidden ab", "ab", "This game is won"),
        ("--computer", "help;x;hint;0 2;0 0;no;fix 9;fix 1 0 2;undo;give up", "1 secret fits"),
    ] {
        let game =
            stdout(piped(&format!("play {flags} {role}"), &(moves.replace(';', "\n") + "\n")));
        piped(&format!("hint {flags}"), &game)
            .append_context("game", game.clone())
            .success()
            .stdout(contains(left));
    }
}

#[test]
fn hint_helps_with_moo() {
    let prompt = "Type in a guess at the four digit number\n";
    let game = format!(
        "$ moo\n{prompt}52x8\nThat guess doesn't count: 'x'\n{prompt}0 5 8 2\nYour scores are: bulls 2, cows 2\n{prompt}"
    );
    piped("hint", &game).code(2).stderr(contains("give --symbols 0123456789"));
    piped("hint --symbols 0123456789", &game)
        .success()
        .stdout(contains("6 secrets fit:\n  0285\n  0528\n"));
    let won = game + "0528\nYou got it in 2 guesses\n";
    let json = stdout(piped("hint --symbols 0123456789 --json", &won).success());
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["guess"],
        serde_json::json!(["0", "5", "2", "8"])
    );
    piped("hint --symbols 0123456789 --max-tile 8", "").code(2).stderr(contains("names 10 tiles"));
}

/// `UPDATE_PICTURE=1 cargo test -p farnarkle --test play` draws the picture afresh.
#[test]
fn the_readmes_picture_is_a_real_game() {
    let mut command = cargo_bin_cmd!("farnarkle");
    command.args(["play", "--seed", "1511"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
    let text = stdout(command.write_stdin("1122\n3456\n2436\nhint\n3516\n").assert().success());
    // On a terminal, each row takes the place of the line that was typed.
    let screen: Vec<&str> =
        text.lines().filter(|line| !line.starts_with("Turn ") || line.ends_with("hint")).collect();
    let picture = anstyle_svg::Term::new().render_svg(&screen.join("\n"));
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/game.svg");
    if std::env::var_os("UPDATE_PICTURE").is_some() {
        std::fs::write(&path, &picture).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == picture);
}
