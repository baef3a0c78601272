//! The starters that `farnarkle init` writes.

use super::*;

fn init(folder: &Path, language: &str) -> Assert {
    cargo_bin_cmd!("farnarkle")
        .arg("init")
        .arg(folder)
        .args(["--lang", language])
        .assert()
        .success()
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_c_starter_compiles_is_not_attempted_and_overwrites_nothing() {
    let folder = tempdir().unwrap();
    init(folder.path(), "c");
    let steps = fs::read_to_string(folder.path().join("STEPS.md")).unwrap();
    let builds: Vec<&str> =
        steps.lines().filter_map(|line| line.trim().strip_prefix("dcc ")).collect();
    assert_eq!(builds.len(), 5);
    for build in builds {
        Command::new("cc").args(build.split(' ')).current_dir(&folder).assert().success();
    }
    assert_eq!(verdicts(folder.path()), "nnnnn");
    for name in [IO, FARNARKLES, ARKLES, PLAY, PLAYER] {
        let text = fs::read_to_string(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name), text.replace(") {", ") { int i, j = 0, k[N_TILES];"))
            .unwrap();
    }
    assert_eq!(verdicts(folder.path()), "nnnnn");
    submit(folder.path(), &[]);
    init(folder.path(), "c").stdout(contains("Wrote 0 files"));
    init(folder.path(), "rust");
    assert_eq!(verdicts(folder.path()), "ppppp");
}

fn finish_in_rust(folder: &Path) {
    let crates = folder.join("crates");
    for (solution, place) in [
        ("io.rs", "farnarkle-io/src/lib.rs"),
        ("count_farnarkles.rs", "farnarkle-score/src/count_farnarkles.rs"),
        ("count_arkles.rs", "farnarkle-score/src/count_arkles.rs"),
        ("play_farnarkle.rs", "play_farnarkle/src/main.rs"),
        ("player.rs", "farnarkle-player/src/lib.rs"),
    ] {
        fs::copy(fixture("submissions/rust").join(solution), crates.join(place)).unwrap();
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_rust_starters_own_tests_and_ours_agree() {
    let folder = tempdir().unwrap();
    init(folder.path(), "rust");
    let cargo = |args: &str| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(args.split(' ')).args(["--offline", "--target-dir", "target"]);
        cargo.env_remove("RUSTFLAGS").current_dir(&folder).assert()
    };
    cargo("test --tests --no-fail-fast").failure().stdout(contains("FAILED").count(10));
    assert_eq!(verdicts(folder.path()), "nnnnn");
    finish_in_rust(folder.path());
    assert_eq!(verdicts(folder.path()), "ppppp");
    cargo("test --tests").success();
}

#[test]
fn a_rust_panic_is_explained_and_a_typo_costs_one_exercise() {
    let folder = tempdir().unwrap();
    init(folder.path(), "rust");
    finish_in_rust(folder.path());
    let crates = folder.path().join("crates");
    let io = crates.join("farnarkle-io/src/lib.rs");
    let sixth =
        "let mut words = line.split_whitespace();\n[0; N_TILES][words.clone().count().max(1) - 1];";
    let text = fs::read_to_string(&io).unwrap();
    fs::write(&io, text.replace("let mut words = line.split_whitespace();", sixth)).unwrap();
    let mut command = cargo_bin_cmd!("farnarkle");
    let result = command.args(["autotest", "--test", "io_too_many"]).current_dir(&folder).assert();
    result
        .code(1)
        .stdout(contains("panicked: index out of bounds").and(contains("indexes 0 to n - 1")));

    fs::write(crates.join("farnarkle-score/src/count_farnarkles.rs"), "pub fn count_farnarkles(")
        .unwrap();
    for (label, status) in [("count_farnarkles_example_0", 1), ("count_arkles_example_0", 0)] {
        cargo_bin_cmd!("farnarkle")
            .arg("autotest")
            .arg(folder.path())
            .args(["--test", label])
            .assert()
            .code(status);
    }
}
