//! `farnarkle tournament`.

#[path = "../common/lab.rs"]
mod lab;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use lab::{fixture, submit};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

const PLAYER: &str = "farnarkle_player.c";

/// A class whose players are the correct one, with some C added at the start of each turn.
fn class(entrants: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, code) in entrants {
        let edits = [
            (PLAYER, "int agreed = 0;", &*format!("{code} int agreed = 0;")),
            (PLAYER, "<stdio.h>", "<stdio.h>\n#include <stdlib.h>"),
        ];
        submit(&folder.path().join("class").join(name), &edits);
    }
    folder
}

fn add_executable(folder: &TempDir, name: &str, text: &str) {
    let path = folder.path().join("class").join(name).join("player");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, text).unwrap();
    fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
}

fn tournament(folder: &TempDir, args: &str) -> Assert {
    cargo_bin_cmd!("farnarkle")
        .current_dir(folder)
        .args(["tournament", "class"])
        .args(args.split(' '))
        .assert()
}

/// The JSON results, less the one thing that varies.
fn results(folder: &TempDir, args: &str) -> Value {
    let result = tournament(folder, &format!("--json {args}")).success();
    let mut results: Value = serde_json::from_slice(&result.get_output().stdout).unwrap();
    results["standings"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|row| row["cpu_seconds"] = Value::Null);
    results
}

fn row<'a>(results: &'a Value, name: &str) -> &'a Value {
    let rows =
        ["standings", "unranked"].into_iter().flat_map(|list| results[list].as_array().unwrap());
    rows.into_iter().find(|row| row["entrant"] == name).unwrap()
}

#[test]
fn every_secret_gives_the_known_totals() {
    let results = results(&class(&[("sample", "")]), "--all-secrets --with best,naive");
    assert_eq!(
        ["best", "naive", "sample"].map(|name| &row(&results, name)["total"]),
        [20471, 29544, 29544]
    );
    assert_eq!(
        (&row(&results, "best")["rank"], &row(&results, "best")["above_optimum"]),
        (&Value::Null, &json!(0.0))
    );
    assert_eq!(
        (&row(&results, "sample")["rank"], &row(&results, "sample")["worst"]),
        (&json!(1), &json!(11))
    );
    assert_eq!(row(&results, "sample")["lab_pair"], json!(["z1234567", "z5555555"]));
}

#[test]
fn each_foul_loses_its_game_and_nothing_fools_the_referee() {
    let fouls = [
        ("crash", "abort();"),
        ("no guess", "puts(\"Player took 1 turns to guess code.\"); exit(0);"),
        ("flood", "for (;;) puts(\"4 farnarkles 0 arkles, and a good deal more besides\");"),
        ("invalid guess", "guess[0] = 9; return;"),
        ("too much memory", "for (volatile char *p = malloc(1 << 30);; p += 4096) *p = 1;"),
        ("too many turns", "return;"),
    ];
    let honest = [
        ("honest", ""),
        ("chatty", "puts(\"1 2 3 4\\nYou win\"); fputs(\"1 2 3 4\\n\", stderr); getchar();"),
        (
            "fresh",
            "static int calls; if (++calls != turn || past[turn][0] || arkles[turn] || getenv(\"FARNARKLE_SECRET\")) abort();",
        ),
    ];
    let folder = class(
        &[&fouls[..], &honest, &[("hang", "for (volatile int i = 1; i;) {}"), ("typo", "oops")]]
            .concat(),
    );
    let class = folder.path().join("class");
    submit(
        &class.join("liar"),
        &[
            ("count_farnarkles.c", "return total;", "return N_TILES;"),
            (PLAYER, "agreed < turn - 1", "0"),
        ],
    );
    submit(
        &class.join("own main"),
        &[
            (PLAYER, "void advance", "int main(void) { return 0; }\nvoid advance"),
            ("count_arkles.c", "return", "oops"),
        ],
    );
    submit(
        &class.join("own counts"),
        &[("count_arkles.c", "return shared", "return *(volatile int *)0 + shared")],
    );
    add_executable(&folder, "no interpreter", "#!/usr/bin/env no-such-language\n");
    let results =
        results(&folder, "--rounds 5 --seed 1 --cpu-limit 1 --memory-limit 64 --output-limit 1");

    for (name, _) in fouls {
        assert_eq!(
            row(&results, name)["losses"],
            json!([{ "reason": name, "rounds": [1, 2, 3, 4, 5] }])
        );
        assert_eq!(
            (&row(&results, name)["mean"], &row(&results, name)["rank"]),
            (&json!(33.0), &Value::Null)
        );
    }
    assert_eq!(
        row(&results, "hang")["losses"],
        json!([{ "reason": "timeout", "rounds": [1, 2, 3] }, { "reason": "retired", "rounds": [4, 5] }])
    );
    assert_eq!(row(&results, "liar")["failures"], 5);
    assert_eq!(row(&results, "own counts")["losses"][0]["reason"], "crash");
    for name in ["honest", "chatty", "fresh", "own main"] {
        let row = row(&results, name);
        assert_eq!(
            (&row["rank"], &row["tied"], &row["failures"]),
            (&json!(1), &json!(true), &json!(0)),
            "{name}"
        );
    }
    assert_eq!(row(&results, "typo")["reason"], "did not build: does not compile");
    assert!(
        row(&results, "no interpreter")["reason"].as_str().unwrap().starts_with("did not start")
    );
}

#[test]
fn players_in_other_languages_can_enter() {
    let folder = class(&[("c", "")]);
    let rust = folder.path().join("class/rust");
    cargo_bin_cmd!("farnarkle").arg("init").arg(&rust).args(["--lang", "rust"]).assert().success();
    fs::copy(
        fixture("submissions/rust/player.rs"),
        rust.join("crates/farnarkle-player/src/lib.rs"),
    )
    .unwrap();
    let has_python = Path::new("/usr/bin/python3").exists();
    add_executable(
        &folder,
        "python",
        &fs::read_to_string(fixture("submissions/python/player.py")).unwrap(),
    );
    let results = results(&folder, "--all-secrets --tiles 2 --max-tile 4");
    assert_eq!(row(&results, "rust")["failures"], 0);
    // Counting from the other end is the same strategy in a mirror.
    assert!(!has_python || row(&results, "python")["total"] == row(&results, "c")["total"]);
}

#[test]
fn a_seed_gives_the_same_random_boards_at_any_thread_count() {
    let folder = class(&[
        ("a", ""),
        ("b", "if (turn == 1) { guess[0] = 2; return; }"),
        ("c", "typedef char only_four[N_TILES == 4 ? 1 : -1];"),
    ]);
    let results = |threads| {
        results(&folder, &format!("--random-boards --rounds 4 --seed 2 --threads {threads}"))
    };
    let one = results(1);
    assert_eq!(one, results(4));
    assert_eq!(row(&one, "a")["total"], 29);
    assert_eq!(row(&one, "c")["losses"][0]["reason"], "could not play the board");
}

#[test]
fn after_a_kill_resuming_reaches_the_same_standings() {
    let folder = class(&[("a", ""), ("b", "if (turn == 7) abort();")]);
    let state = folder.path().join("class.tournament");
    let mut run = Command::new(cargo_bin!("farnarkle"));
    run.args(["tournament", "class", "--rounds", "300", "--seed", "5"])
        .current_dir(&folder)
        .env("TMPDIR", folder.path());
    let mut run = run.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while fs::read_to_string(&state).map_or(0, |text| text.lines().count()) < 20 {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    let text = fs::read_to_string(&state).unwrap();
    fs::write(folder.path().join("cut"), &text[..text.len() - 9]).unwrap();

    tournament(&folder, "--resume --state cut --seed 6").code(2).stderr(contains("on its seed"));
    let resumed = results(&folder, "--resume --state cut");
    assert_eq!(resumed, results(&folder, "--rounds 300 --seed 5 --state whole"));
    assert_eq!(fs::read_to_string(folder.path().join("cut")).unwrap().lines().count(), 601);

    submit(&folder.path().join("class/b"), &[]);
    tournament(&folder, "--resume --state cut")
        .success()
        .stderr(contains("\"b\" has changed"))
        .stdout(contains("crash").not());
}

#[test]
fn a_stored_state_still_opens_and_another_file_is_never_replaced() {
    let folder = tempdir().unwrap();
    submit(&folder.path().join("class/sample"), &[]);
    fs::copy(fixture("formats/v1.tournament"), folder.path().join("class.tournament")).unwrap();
    tournament(&folder, "--resume")
        .success()
        .stderr(contains("changed").not())
        .stdout(contains("3 rounds on 4x8, seed 1"));
    assert_eq!(
        fs::read(folder.path().join("class.tournament")).unwrap(),
        fs::read(fixture("formats/v1.tournament")).unwrap()
    );

    tournament(&folder, "--rounds 1").success().stderr(contains("The seed is "));
    assert!(folder.path().join("class.tournament.previous").exists());
    tournament(&folder, "--rounds 2").success();
    let oldest = fs::read(folder.path().join("class.tournament.previous.1")).unwrap();
    assert_eq!(oldest, fs::read(fixture("formats/v1.tournament")).unwrap());
    fs::write(folder.path().join("notes"), "mine").unwrap();
    tournament(&folder, "--state notes").code(2).stderr(contains("not a tournament's state file"));
}

#[test]
fn names_stay_text_and_can_be_hidden() {
    let folder =
        class(&[("=1+1", ""), ("<script>alert(1)\u{202e}\x07", ""), ("zoe", "zoes_helper();")]);
    submit(&folder.path().join("class/near"), &[(PLAYER, "z1234567  ", "z1234567 ")]);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    tournament(&folder, "--rounds 3 --seed 1 --csv csv --html html")
        .success()
        .stderr(contains("near: \"// lab pair: z1234567 z5555555\" is not"));
    assert!(
        read("csv").contains(",'=1+1,")
            && !read("html").contains("<script")
            && read("html").contains("script&#62;alert(1)")
    );

    assert!(!(read("csv") + &read("html")).contains(['\u{202e}', '\x07']));

    let shown = results(&folder, "--resume --anonymous --csv csv --html html").to_string()
        + &read("csv")
        + &read("html");
    assert!(
        ["1+1", "alert", "zoe", "near", "z1234567"].iter().all(|name| !shown.contains(name))
            && shown.contains("player-004")
    );
    let key = read("class.key.csv");
    assert!(key.contains(",zoe,z1234567 z5555555\n"));
    submit(&folder.path().join("class/late"), &[]);
    tournament(&folder, "--resume --anonymous").success();
    assert_eq!(read("class.key.csv.previous"), key);
}

#[test]
fn any_game_can_be_replayed_with_its_debug_output() {
    let folder = class(&[
        ("a", "printf(\"thinking about turn %d\\n\", turn);"),
        ("b", "if (turn == 2) puts(\"uh oh\"), abort();"),
    ]);
    let saved = results(&folder, "--rounds 9");
    let (worst, round) = (&row(&saved, "a")["worst"], &row(&saved, "a")["worst_round"]);
    tournament(&folder, &format!("--replay a --round {round}"))
        .stdout(ends_with(format!("Player took {worst} turns to guess code.\n")));
    tournament(&folder, "--replay a --round 2 --all-secrets").success().stdout(contains(
        "Hidden guess is: 1 1 1 2\n| thinking about turn 1\nPlayer guess for turn 1: 1 1 1 1\n3 farnarkles 0 arkles\n| thinking about turn 2\n",
    ));
    tournament(&folder, "--replay b --round 2 --all-secrets")
        .code(1)
        .stdout(contains("| uh oh\nPlayer lost on 4x8: crashed"));
    tournament(&folder, "--replay a --round 10").code(2).stderr(contains("from 1 to 9"));
}

#[test]
fn a_state_file_survives_an_editor() {
    let folder = class(&[("a", "")]);
    let whole = results(&folder, "--rounds 3");
    let path = folder.path().join("class.tournament");
    let text = fs::read_to_string(&path).unwrap();
    let edited = format!("\u{feff}{}", text.trim_end().replace('\n', " \r\n\r\n"));
    fs::write(&path, &edited).unwrap();
    assert_eq!(results(&folder, "--resume"), whole);
    assert_eq!(fs::read_to_string(&path).unwrap(), edited + "\n");
}

#[test]
fn resuming_notices_a_new_mode_or_helper_and_replaying_notices_another_game() {
    let folder = class(&[]);
    let script = "#!/bin/sh\nwhile read -r word rest; do [ $word = guess ] && cat \"${0%/*}/move\" >&3; done";
    add_executable(&folder, "shell", script);
    let [player, helper] =
        ["player", "move"].map(|name| folder.path().join("class/shell").join(name));
    fs::write(&helper, "1\n").unwrap();
    fs::set_permissions(&player, PermissionsExt::from_mode(0o644)).unwrap();
    let first = results(&folder, "--all-secrets --tiles 1 --max-tile 2");
    assert!(row(&first, "shell")["reason"].as_str().unwrap().contains("chmod +x"));

    fs::set_permissions(&player, PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(row(&results(&folder, "--resume"), "shell")["losses"][0]["rounds"], json!([2]));
    tournament(&folder, "--replay shell --round 1").success().stderr(contains("saved").not());
    fs::write(&helper, "2\n").unwrap();
    tournament(&folder, "--replay shell --round 1")
        .stderr(contains("has changed since the saved game"));
    assert_eq!(row(&results(&folder, "--resume"), "shell")["losses"][0]["rounds"], json!([1]));

    let dice =
        "if (turn == 1) { guess[0] = 1 + getpid() % 8; guess[1] = 1 + getpid() / 8 % 8; return; }";
    let folder = class(&[("dice", &format!("int getpid(void); {dice}"))]);
    tournament(&folder, "--rounds 1").success();
    let differs = || {
        let result = tournament(&folder, "--replay dice --round 1");
        String::from_utf8_lossy(&result.get_output().stderr)
            .contains("a different game from the saved one")
    };
    assert!((0..5).any(|_| differs()));
}

#[test]
fn those_who_skipped_share_a_line_and_the_table_has_the_pair() {
    let folder = class(&[("a", "")]);
    for name in ["b", "c"] {
        submit(&folder.path().join("class").join(name), &[(PLAYER, "", "")]);
    }
    let idle = "#include \"farnarkle.h\"\nvoid farnarkle_player(int turn) { int i, j, k; }";
    submit(&folder.path().join("class/d"), &[(PLAYER, "", idle)]);
    let lines = contains("\n3 skipped the challenge: b, c, d\n").and(contains("z1234567 z5555555"));
    tournament(&folder, "--rounds 1").success().stdout(lines.and(contains("not ranked").not()));
}
