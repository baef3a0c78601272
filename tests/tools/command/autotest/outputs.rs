//! The forms that a report takes: at a terminal, on each save, and for a CI system.

use rexpect::session::PtySession;
use serde_json::Value;

use super::*;

const ZERO_IS_A_TILE: Edit = (IO, "value < 1", "value < 0");

fn at_a_terminal(folder: &Path, args: &[&str]) -> PtySession {
    let mut command = Command::new(cargo_bin!("farnarkle"));
    command.arg("autotest").args(args).current_dir(folder);
    rexpect::session::spawn_command(command, Some(120_000)).unwrap()
}

#[test]
fn a_terminal_gets_one_line_for_the_tests_that_passed() {
    let folder = tempdir().unwrap();
    submit(folder.path(), &[ZERO_IS_A_TILE]);
    let shown = at_a_terminal(folder.path(), &["--only", IO]).exp_eof().unwrap();
    assert!(shown.contains("farnarkle_io: ") && !shown.contains(" - passed"), "{shown}");
    assert_eq!(shown.matches("not from 1 to MAX_TILE").count(), 1, "{shown}");
}

#[test]
fn watching_shows_the_next_step_after_each_save() {
    let folder = tempdir().unwrap();
    let mut terminal = at_a_terminal(folder.path(), &["--watch"]);
    terminal.exp_string("Next: write farnarkle_io").unwrap();
    fs::write(folder.path().join(IO), correct(IO).replace("value < 1", "value < 0")).unwrap();
    terminal.exp_string("Testing...").unwrap();
    let shown = terminal.exp_string("Next: mend farnarkle_io").unwrap();
    assert_eq!(shown.matches("Test ").count(), 1, "{shown}");
    fs::write(folder.path().join(IO), correct(IO)).unwrap();
    terminal.exp_string("Next: write count_farnarkles").unwrap();
}

#[test]
fn a_save_cancels_a_run_that_would_take_an_hour() {
    let folder = tempdir().unwrap();
    submit(folder.path(), &[(IO, "return 1;", "for (;;) {}")]);
    let args = ["--watch", "--test", "io_example_0", "--cpu-limit", "3600", "--wall-limit", "3600"];
    let mut terminal = at_a_terminal(folder.path(), &args);
    terminal.exp_string("Testing...").unwrap();
    std::thread::sleep(std::time::Duration::from_millis(500));
    fs::write(folder.path().join(IO), correct(IO)).unwrap();
    let shown = terminal.exp_string("everything passes").unwrap();
    assert!(!shown.contains("failed"), "{shown}");
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_part_that_passed_is_tested_again_when_a_file_that_it_reaches_is_saved() {
    let folder = tempdir().unwrap();
    let edits = [
        (IO, "value < 1", "value < lowest() + LOWER"),
        (IO, "int read_tiles", "int lowest(void);\nint read_tiles"),
        (PLAYER, "void advance", "int lowest(void) { return 1; }\nvoid advance"),
    ];
    submit(folder.path(), &edits);
    cargo_bin_cmd!("farnarkle").arg("init").arg(folder.path()).assert().success();
    let replace = |name: &str, old: &str, new: &str| {
        let path = folder.path().join(name);
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap();
    };
    replace("farnarkle.h", "#define MAX_TURNS", "#define LOWER 0\n#define MAX_TURNS");
    let mut terminal = at_a_terminal(folder.path(), &["--watch", "--test", "io_zero_first"]);
    for (name, old, new) in
        [(PLAYER, "return 1;", "return 0;"), ("farnarkle.h", "LOWER 0", "LOWER -1")]
    {
        terminal.exp_string("everything passes").unwrap();
        replace(name, old, new);
        terminal.exp_string("Next: mend farnarkle_io").unwrap();
        replace(name, new, old);
    }
}

#[test]
fn watching_the_structure_follows_a_header_and_a_file() {
    let folder = tempdir().unwrap();
    submit(
        folder.path(),
        &[
            (PLAYER, "", ""),
            ("more.h", "", "\n"),
            (IO, "int read", "#include \"more.h\"\nint read"),
        ],
    );
    let mut terminal = at_a_terminal(folder.path(), &["--watch", "--only", "structure"]);
    terminal.exp_string("everything passes").unwrap();
    fs::write(folder.path().join("more.h"), "int main(void) { return 0; }\n").unwrap();
    terminal.exp_string("defined-twice").unwrap();
    fs::write(folder.path().join(IO), correct(IO)).unwrap();
    terminal.exp_string("everything passes").unwrap();
}

#[test]
fn each_failure_has_its_message_in_the_json_and_the_junit() {
    let folder = tempdir().unwrap();
    submit(
        folder.path(),
        &[(IO, "printf(\"\\n\")", "printf(\"<&\\1\u{ffff}]]>\\n\")"), (PLAYER, "", "")],
    );
    let mut command = cargo_bin_cmd!("farnarkle");
    let args = ["autotest", "--only", IO, "--only", PLAYER, "--json", "--junit", "junit.xml"];
    let result = command.args(args).current_dir(&folder).assert().code(1);
    let report: Value = serde_json::from_slice(&result.get_output().stdout).unwrap();
    let tests = report["exercises"][0]["tests"].as_array().unwrap();
    assert!(tests[0]["message"].as_str().unwrap().contains("4 2 7 7<&"));
    assert!(tests.iter().all(|test| test["message"].is_string() == (test["outcome"] == "failed")));

    let xml = fs::read_to_string(folder.path().join("junit.xml")).unwrap();
    let failed = tests.iter().filter(|test| test["outcome"] == "failed").count();
    assert_eq!(xml.matches("<failure ").count(), failed, "{xml}");
    assert!(xml.contains("4 2 7 7&lt;&amp;") && !xml.contains(['\u{1}', '\u{ffff}']), "{xml}");
    assert!(xml.contains("<skipped message=\"there is no farnarkle_player.c\""), "{xml}");
}

#[test]
fn two_files_that_do_not_compile_each_get_their_own_error() {
    let edits =
        [(FARNARKLES, "return total", "return totl"), (ARKLES, "stock[right", "stok[right")];
    let said = contains("totl").and(contains("stok")).and(contains("same as").not());
    autotest(&edits, &["--only", FARNARKLES, "--only", ARKLES]).code(1).stdout(said);
}

#[test]
fn a_player_that_reads_a_turn_that_is_still_to_come_is_warned() {
    let ahead = (
        PLAYER,
        "guess[n] = 1;",
        "guess[n] = 1;\nif (farnarkles[turn - 1] != 0) { guess[0] = 2; return; }",
    );
    let warning = contains("reads turns that have not been played");
    autotest(&[ahead], &["--test", "player_games"]).success().stdout(warning.clone());
    autotest(&[], &["--test", "player_games"]).success().stdout(warning.not());
}

#[test]
fn a_difference_has_the_line_of_the_run_as_it_is_shown() {
    let difference =
        "on line 2 (· is a space):\n    expected: Could·not·read·tiles\n    found:    Sequence";
    autotest(&[ZERO_IS_A_TILE], &["--test", "io_zero_first"]).code(1).stdout(contains(difference));
}

#[test]
fn a_variable_that_hides_another_is_pointed_out() {
    let hides = (IO, "tiles[n] = value;", "{ int tiles[N_TILES]; tiles[n] = value; }");
    autotest(&[hides], &["--test", "io_example_0"]).code(1).stdout(contains("[-Wshadow]"));
}

#[test]
fn a_command_for_the_student_keeps_exact() {
    let folder = tempdir().unwrap();
    let results = folder.path().join("results.json");
    let args = ["--exact", "--test", "io_example_0", "--gradescope", results.to_str().unwrap()];
    autotest(&[(IO, r#"printf("\n")"#, r#"printf("  \n")"#)], &args).code(1);
    assert!(fs::read_to_string(&results).unwrap().contains("autotest --test io_example_0 --exact"));
}
