//! `farnarkle tournament`.

mod saved;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::assert::Assert;
use assert_cmd::{cargo_bin, cargo_bin_cmd};
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

use crate::lab::{fixture, submit};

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
#[ignore = "slow, so .ci/run runs it"]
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
    let folder = class(&[&fouls[..], &honest, &[("typo", "oops")]].concat());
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
#[ignore = "slow, so .ci/run runs it"]
fn a_player_that_hangs_three_times_is_retired() {
    let folder = class(&[("hang", "for (volatile int i = 1; i;) {}")]);
    assert_eq!(
        row(&results(&folder, "--rounds 5 --cpu-limit 1"), "hang")["losses"],
        json!([{ "reason": "timeout", "rounds": [1, 2, 3] }, { "reason": "retired", "rounds": [4, 5] }])
    );
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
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
#[ignore = "slow, so .ci/run runs it"]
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
#[ignore = "slow, so .ci/run runs it"]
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
