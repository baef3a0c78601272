//! The structure verdict, `farnarkle links` and `farnarkle drill`.

use std::fs;
use std::path::Path;
use std::process::Command;

use assert_cmd::assert::Assert;
use assert_cmd::cargo_bin_cmd;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::lab::{Edit, fixture, submit};
use crate::tables::sample;

const HEADER: &str = "farnarkle.h";
const IO: &str = "farnarkle_io.c";
const FARNARKLES: &str = "count_farnarkles.c";
const ARKLES: &str = "count_arkles.c";
const PLAY: &str = "play_farnarkle.c";
const PLAYER: &str = "farnarkle_player.c";
const INCLUDE: &str = "#include \"farnarkle.h\"";
const TURNS: &str = "#define MAX_TURNS 100";

fn farnarkle(folder: &TempDir, args: &str) -> Assert {
    cargo_bin_cmd!("farnarkle").current_dir(folder).args(args.split(' ')).assert()
}

/// The starter with its exercises done, and then edited.
fn lab(edits: &[Edit]) -> TempDir {
    let folder = tempdir().unwrap();
    farnarkle(&folder, "init .").success();
    submit(folder.path(), edits);
    folder
}

/// Each error as its check and its place. The command of every finding must show something.
fn errors(folder: &TempDir) -> Vec<String> {
    let result = farnarkle(folder, "autotest --only structure --json");
    let report: Value = serde_json::from_slice(&result.get_output().stdout).unwrap();
    let findings = report["structure"]["findings"].as_array().unwrap();
    let errors: Vec<&Value> = findings.iter().filter(|it| it["severity"] == "error").collect();
    for command in errors
        .iter()
        .map(|it| it["command"].as_str().unwrap())
        .filter(|it| !it.starts_with("cargo"))
    {
        let shown = Command::new("sh").args(["-c", command]).current_dir(folder).output().unwrap();
        assert!(
            !shown.stdout.is_empty() || String::from_utf8_lossy(&shown.stderr).contains("error"),
            "{command}"
        );
    }
    assert_eq!(report["structure"]["verdict"] == "failed", !errors.is_empty());
    result.code(i32::from(!errors.is_empty()));
    errors
        .iter()
        .map(|it| format!("{} {}:{}", it["check"], it["file"], it["line"]).replace('"', ""))
        .collect()
}

#[test]
fn each_fault_of_structure_is_found_once_and_where_it_is() {
    let after = |text: &str| format!("{INCLUDE}\n{text}");
    let counts_by_itself =
        "right = 0; for (int n = 0; n < N_TILES; n++) right += secret[n] == attempt[n];";
    let faults: &[(&[Edit], &str)] = &[
        (
            &[(HEADER, TURNS, "#define MAX_TURNS 100\nint one(void) { return 1; }")],
            "defined-twice farnarkle.h:6",
        ),
        (&[(HEADER, TURNS, "#define MAX_TURNS 100\nint used[4];")], "defined-twice farnarkle.h:6"),
        (
            &[(IO, INCLUDE, &after("int n;")), (PLAY, INCLUDE, &after("int n;"))],
            "defined-twice play_farnarkle.c:3",
        ),
        (&[(PLAY, INCLUDE, "#include \"count_arkles.c\"")], "defined-twice play_farnarkle.c:2"),
        (
            &[(PLAYER, INCLUDE, &after("int main(void) { return 0; }")), ("player_test.c", "", "")],
            "defined-twice farnarkle_player.c:4",
        ),
        (
            &[(ARKLES, "return shared", "int less(void); return less() + shared")],
            "defined-nowhere count_arkles.c:12",
        ),
        (
            &[
                (IO, "void print_tiles", "void show_tiles"),
                ("io_test.c", "", ""),
                ("player_test.c", "", ""),
            ],
            "defined-nowhere farnarkle_io.c:1",
        ),
        (&[(ARKLES, INCLUDE, "#include <farnarkle.h>")], "angle-brackets count_arkles.c:1"),
        (&[(HEADER, "int read_tiles", "// int read_tiles")], "missing-prototype io_test.c:9"),
        (
            &[
                (IO, INCLUDE, &after("int one(void) { return 1; }")),
                (PLAY, INCLUDE, &after("int one(void);")),
                (PLAY, "turn = 1", "turn = one()"),
            ],
            "missing-prototype play_farnarkle.c:8",
        ),
        (
            &[(ARKLES, INCLUDE, &after("#undef MAX_TILE\n#define MAX_TILE 8"))],
            "own-constant count_arkles.c:3",
        ),
        (&[(FARNARKLES, INCLUDE, "enum { N_TILES = 4 };")], "own-constant count_farnarkles.c:1"),
        (
            &[
                (HEADER, TURNS, "#define MAX_TURNS 100\nextern int reads;"),
                (IO, INCLUDE, &after("int reads;")),
                (PLAY, "puts(", "reads++; puts("),
            ],
            "shared-variable play_farnarkle.c:13",
        ),
        (
            &[(PLAY, "right = count_farnarkles(secret, attempt);", counts_by_itself)],
            "unused-function play_farnarkle.c:4",
        ),
        (
            &[
                (PLAY, "right = count_farnarkles(secret, attempt);", counts_by_itself),
                (PLAY, INCLUDE, &after("int idle(int *a) { return count_farnarkles(a, a); }")),
            ],
            "unused-function play_farnarkle.c:5",
        ),
        (
            &[
                (IO, "    return 1;", "    return srand(7), 1;"),
                (IO, INCLUDE, &after("#include <stdlib.h>")),
                (PLAY, INCLUDE, &after("#include <stdlib.h>")),
                (
                    PLAY,
                    "if (!read_tiles(attempt)) return 1;",
                    "srand(1); int first = rand(); srand(1); if (!read_tiles(attempt) || rand() != first) return 1;",
                ),
            ],
            "fails-together farnarkle_io.c:1",
        ),
    ];
    for (edits, error) in sample(faults, 6) {
        assert_eq!(errors(&lab(edits)), [*error]);
    }
}

#[test]
fn sound_designs_raise_no_alarm() {
    let after = |text: &str| format!("{INCLUDE}\n{text}");
    let both = fs::read_to_string(fixture("submissions/correct").join(FARNARKLES)).unwrap();
    let helper = after("static int one(void) { return 1; }");
    let designs: &[&[Edit]] = &[
        &[],
        &[(HEADER, "", "")],
        &[
            (FARNARKLES, INCLUDE, &helper),
            (ARKLES, INCLUDE, &helper),
            (HEADER, TURNS, "#define MAX_TURNS 100\nstatic inline int two(void) { return 2; }"),
        ],
        &[
            (HEADER, "#define N_TILES 4\n#define MAX_TILE 8", "#include \"board.h\""),
            ("board.h", "", "#ifndef B\n#define B\n#define N_TILES 4\n#define MAX_TILE 8\n#endif"),
        ],
        &[(
            ARKLES,
            INCLUDE,
            &after("#ifndef N_TILES\n#define N_TILES 4\n#endif\n// #define MAX_TILE 8"),
        )],
        &[
            ("turn.h", "", "int ask(int *tiles);"),
            (
                "turn.c",
                "",
                &after(
                    "#include \"turn.h\"\nstatic int (*reader)(int *) = read_tiles;\nint ask(int *tiles) { return reader(tiles); }",
                ),
            ),
            (PLAY, INCLUDE, &after("#include \"turn.h\"")),
            (PLAY, "read_tiles(", "ask("),
        ],
        &[(PLAY, INCLUDE, &after("int calls;\nvoid advance(void) { calls++; }"))],
        &[(
            "count_arkles_old.c",
            "",
            "int count_arkles(void) { return 0; }\nint main(void) { oops",
        )],
        &[(FARNARKLES, "", ""), (ARKLES, "int count_arkles", &format!("{both}int count_arkles"))],
        &[(ARKLES, "", ""), (HEADER, "int count_arkles", "// int count_arkles")],
        &[(FARNARKLES, "return total;", "return total"), (PLAY, "#include <stdio.h>", "")],
        &[(ARKLES, "stock[right[n]]--;", "")],
    ];
    for edits in sample(designs, 5) {
        assert_eq!(errors(&lab(edits)), [""; 0], "{edits:?}");
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_structure_stands_beside_the_exercises() {
    let folder = lab(&[(HEADER, TURNS, "#define MAX_TURNS 100\nint used[4];")]);
    let verdicts = contains("farnarkle_player  passed\nstructure         failed (defined-twice)\n");
    farnarkle(&folder, "autotest")
        .code(1)
        .stdout(verdicts.and(contains("Warning (could-be-static): advance")));
    let mut command = cargo_bin_cmd!("farnarkle");
    let result = command
        .args(["autotest", "--only", "structure"])
        .arg(fixture("submissions/one-file"))
        .assert();
    result.code(1).stdout(contains("not-attempted (the one-file edition"));
}

#[test]
fn the_structure_verdict_has_both_warnings_and_still_passes() {
    let edits = [
        ("both.h", "", "static int calls;"),
        (
            IO,
            "int read_tiles(int tiles[N_TILES]) {",
            "#include \"both.h\"\nconst long most = 1;\nint read_tiles(int tiles[N_TILES]) { calls++;",
        ),
        (
            PLAY,
            "int main(void) {",
            "#include \"both.h\"\nextern const int most;\nint main(void) { calls += most;",
        ),
    ];
    let both = contains("Warning (types-disagree)").and(contains("Warning (static-in-header)"));
    farnarkle(&lab(&edits), "autotest --only structure").success().stdout(both);
}

#[test]
fn rust_gets_the_checks_that_suit_it() {
    let folder = tempdir().unwrap();
    farnarkle(&folder, "init . --lang rust").success();
    let (io, game) = ("crates/farnarkle-io/src/lib.rs", "crates/play_farnarkle/src/main.rs");
    for (solution, place) in [("io.rs", io), ("play_farnarkle.rs", game)] {
        fs::copy(fixture("submissions/rust").join(solution), folder.path().join(place)).unwrap();
    }
    assert_eq!(errors(&folder), [""; 0]);
    for (name, old, new) in [
        ("crates/play_farnarkle/Cargo.toml", "farnarkle-io", "# farnarkle-io"),
        (
            io,
            "MAX_TILE, N_TILES, Tiles};",
            "N_TILES, Tiles};\nconst MAX_TILE: u8 = 8;\npub static mut READS: u32 = 0;",
        ),
        (game, "count_arkles(&secret, &guess)", "unsafe { farnarkle_io::READS }"),
    ] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name), text.replacen(old, new, 1)).unwrap();
    }
    let expected = [
        format!("own-constant {io}:4"),
        "missing-dependency crates/play_farnarkle/Cargo.toml:1".to_owned(),
        format!("shared-variable {game}:9"),
        format!("unused-function {game}:4"),
    ];
    assert_eq!(errors(&folder), expected);
}

#[test]
fn links_draws_any_folder_of_c_and_marks_what_is_wrong() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("include")).unwrap();
    for (name, text) in [
        ("include/a.h", "int a(void), gone(void), half(void);"),
        (
            "main.c",
            "#include \"a.h\"\nint puts(const char *);\nint main(void) { puts(\"\"); return a() + gone() + half(); }",
        ),
        ("<a>.c", "static int b(void) { return 1; }\nint a(void) { return b(); }\nint n;"),
        ("twin.c", "int n;"),
        ("half.c", "int half(void) { oops }"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let drawn = [
        "main.c  (includes a.h)",
        "gone   ✗ missing",
        "C library: puts",
        "b()    static",
        "a()    ◀── main.c",
        "doubled: also in twin.c",
        "✗ does not compile",
        "half() ◀── main.c",
    ];
    let result = farnarkle(&folder, "links --svg picture.svg").code(1);
    drawn.into_iter().fold(result, |result, text| result.stdout(contains(text)));
    let picture = fs::read_to_string(folder.path().join("picture.svg")).unwrap();
    assert!(
        picture.contains("&#60;a&#62;.c")
            && !picture.contains("<a>")
            && picture.contains("✗ missing")
    );
    farnarkle(&folder, "links include").code(2).stderr(contains("no .c file"));
}

/// `UPDATE_PICTURE=1 cargo test -p farnarkle picture` draws the picture afresh.
#[test]
fn the_readmes_picture_is_a_real_drawing() {
    let folder = lab(&[PLAYER, "player_test.c", "count_test.c"].map(|name| (name, "", "")));
    farnarkle(&folder, "links --svg links.svg").success();
    let picture = fs::read_to_string(folder.path().join("links.svg")).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../docs/links.svg");
    if std::env::var_os("UPDATE_PICTURE").is_some() {
        fs::write(&path, &picture).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == picture);
}

#[test]
fn drills_come_one_at_a_time_and_work_is_never_replaced() {
    let folder = tempdir().unwrap();
    let first = contains("Wrote 15")
        .and(contains("Drill 1 of 15"))
        .and(contains("area"))
        .and(contains("--hint"));
    farnarkle(&folder, "drill drills").code(1).stdout(first);
    let script = folder.path().join("drills/c01_compile_line/build.sh");
    let mended = fs::read_to_string(&script).unwrap().replace("main.c", "main.c area.c");
    fs::write(&script, &mended).unwrap();
    let second =
        contains("Wrote").not().and(contains("Drill 2 of 15")).and(contains("Hint: A prototype"));
    farnarkle(&folder, "drill drills --hint").code(1).stdout(second);
    assert_eq!(fs::read_to_string(&script).unwrap(), mended);
    assert!(!script.with_file_name("program").exists());
}
