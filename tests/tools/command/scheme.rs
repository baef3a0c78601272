//! Marks, and the scheme that they come from.

use std::fs;
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo_bin_cmd;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::lab;
use crate::tables::sample;

fn farnarkle(folder: &Path, args: &str) -> Assert {
    cargo_bin_cmd!("farnarkle").current_dir(folder).args(args.split(' ')).assert()
}

fn report(folder: &Path, args: &str) -> Value {
    serde_json::from_slice(
        &farnarkle(folder, &format!("autotest --json {args}")).get_output().stdout,
    )
    .unwrap()
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_printed_scheme_gives_marks_for_every_test_and_a_correct_lab_gets_them_all() {
    let folder = tempdir().unwrap();
    lab::submit(folder.path(), &[]);
    let printed =
        farnarkle(folder.path(), "mark --print-scheme").success().get_output().stdout.clone();
    let scheme: toml::Table = toml::from_slice(&printed).unwrap();
    fs::write(folder.path().join("scheme.toml"), printed).unwrap();
    let marks = report(folder.path(), "--scheme scheme.toml --gradescope results.json");
    assert_eq!([&marks["mark"], &marks["out_of"]], [100.0, 100.0]);
    for part in &farnarkle_lab::Lab::farnarkle().parts {
        let labels: Vec<&String> = part.tests.iter().map(|test| &test.label).collect();
        let weighted = scheme[&part.name]["tests"].as_table().unwrap().keys();
        assert_eq!(weighted.collect::<Vec<_>>(), labels);
        let mut exercises = marks["exercises"].as_array().unwrap().iter();
        let tests =
            exercises.find(|it| it["name"] == part.name).unwrap()["tests"].as_array().unwrap();
        assert!(tests.iter().map(|test| test["label"].as_str().unwrap()).eq(labels), "{tests:?}");
    }

    let results: Value =
        serde_json::from_slice(&fs::read(folder.path().join("results.json")).unwrap()).unwrap();
    let scores =
        results["tests"].as_array().unwrap().iter().map(|it| it["score"].as_f64().unwrap());
    assert_eq!((scores.sum::<f64>(), &results["score"]), (100.0, &json!(100.0)));
}

#[test]
fn a_small_flaw_costs_little_and_code_that_does_not_compile_gets_nothing() {
    let cases = [
        (("farnarkle_io.c", "< 1", "< 0"), 0.7..1.0),
        (
            (
                "farnarkle_player.c",
                "#include",
                "#include \"farnarkle.h\"\nint only[N_TILES == 4 ? 1 : -1];\n#include",
            ),
            0.5..1.0,
        ),
        (("count_arkles.c", "return", "retrun 1 +"), 0.0..0.001),
    ];
    for (edit, share) in sample(cases, 3) {
        let folder = tempdir().unwrap();
        lab::submit(folder.path(), &[edit]);
        let marks = &report(folder.path(), edit.0)["exercises"][0];
        let earned = marks["mark"].as_f64().unwrap() / marks["out_of"].as_f64().unwrap();
        assert!(share.contains(&earned), "{edit:?} earned {earned}");
    }
}

#[test]
fn the_first_version_of_the_format_reweights_drops_and_adds() {
    let folder = tempdir().unwrap();
    lab::submit(folder.path(), &[("farnarkle_io.c", "< 1", "< 0")]);
    for name in ["v1.scheme.toml", "v1.scheme.transcript"] {
        fs::copy(lab::fixture("formats").join(name), folder.path().join(name)).unwrap();
    }
    let marks = report(folder.path(), "--scheme v1.scheme.toml");
    assert_eq!([&marks["mark"], &marks["out_of"]], [5.0, 4.0]);
    let outcomes =
        marks["exercises"][0]["tests"].as_array().unwrap().iter().map(|it| &it["outcome"]);
    assert_eq!(outcomes.collect::<Vec<_>>(), ["passed", "failed", "passed"]);
}

#[test]
fn a_mistake_is_refused_with_its_line_before_any_marking() {
    let folder = tempdir().unwrap();
    for (text, why) in [
        ("version = 2", "line 1"),
        ("version = 1\n[count_arkles]\nmarks = -1", "line 3"),
        ("version = 1\n[count_arkles]\nmarks = nan", "line 3"),
        ("version = 1\n\n[count_arkle]\nmarks = 1", "line 3"),
        ("version = 1\n[count_arkles]\nmarks = 1\n[count_arkles.tests]\nio_lowest = 1", "line 5"),
        (
            "version = 1\n[farnarkle_io]\nmarks = 1\n[[transcripts]]\nfile = 'gone'\nexercise = 'farnarkle_io'\nweight = 1",
            "line 5",
        ),
    ] {
        fs::write(folder.path().join("scheme.toml"), text).unwrap();
        farnarkle(folder.path(), "mark nowhere --scheme scheme.toml")
            .code(2)
            .stderr(contains(why).and(contains("nowhere").not()));
    }
}

#[cfg(not(target_feature = "crt-static"))]
#[test]
fn an_autograder_needs_a_static_program() {
    let folder = tempdir().unwrap();
    farnarkle(folder.path(), "autotest --export-gradescope up.zip")
        .code(2)
        .stderr(contains("+crt-static"));
    assert!(!folder.path().join("up.zip").exists());
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn the_one_file_edition_is_marked_over_the_parts_that_it_has() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let whole = fs::read_to_string(lab::fixture("submissions/one-file/farnarkle.c")).unwrap();
    fs::write(folder.join("farnarkle.c"), &whole).unwrap();
    farnarkle(folder, "autotest").success().stdout(
        contains("Mark: 100 out of 100")
            .and(contains("70 of 70, which was scaled to be out of 100")),
    );

    let total = |args: &str| {
        let marks = report(folder, args);
        for field in ["mark", "out_of"].into_iter().filter(|_| !args.contains("bonus")) {
            let parts = marks["exercises"].as_array().unwrap().iter().chain([&marks["structure"]]);
            let sum: f64 = parts.filter_map(|part| part[field].as_f64()).sum();
            assert!((sum - marks[field].as_f64().unwrap()).abs() < 1e-9, "{marks}");
        }
        ["mark", "out_of"].map(|field| marks[field].as_f64().unwrap())
    };
    assert_eq!(total("--test count_arkles_example_0"), [3.0, 3.0]);
    assert_eq!(total("--only farnarkle_io"), [0.0, 20.0]);
    assert_eq!(total("--only farnarkle_io --only count_farnarkles"), [35.0, 35.0]);
    let scheme = "version = 1\nfarnarkle_io.marks = 7\ncount_farnarkles.marks = 3\n\
                  play_farnarkle = { marks = 2, bonus = true }";
    fs::write(folder.join("bonus.toml"), scheme).unwrap();
    assert_eq!(total("--scheme bonus.toml"), [12.0, 10.0]);

    // Without the player it earns 55 of 70.
    fs::write(folder.join("farnarkle.c"), whole.replace("guess[n] = 1;", "oops")).unwrap();
    assert_eq!(total("--gradescope results.json"), [78.57, 100.0]);
    let results: Value =
        serde_json::from_slice(&fs::read(folder.join("results.json")).unwrap()).unwrap();
    let tests = results["tests"].as_array().unwrap();
    let worth: Vec<&Value> = tests.iter().map(|test| &test["max_score"]).collect();
    assert_eq!(worth, [21.43, 28.57, 28.57, 21.43]);
}

#[test]
fn a_near_miss_keeps_the_share_that_the_scheme_gives_and_a_saved_scheme_gives_none() {
    let folder = tempdir().unwrap();
    lab::submit(folder.path(), &[("play_farnarkle.c", "%d: ", "%d:")]);
    let saved = "version = 1\n[play_farnarkle]\nmarks = 20\n";
    fs::write(folder.path().join("saved.toml"), saved).unwrap();
    fs::write(folder.path().join("half.toml"), format!("near_miss = 0.5\n{saved}")).unwrap();
    let share = |scheme: &str| {
        let game = &report(folder.path(), &format!("--test play_example{scheme}"))["exercises"][0];
        assert_eq!(game["verdict"], "failed");
        (100.0 * game["mark"].as_f64().unwrap() / game["out_of"].as_f64().unwrap()).round()
    };
    assert_eq!(["", " --scheme half.toml", " --scheme saved.toml"].map(share), [75.0, 50.0, 0.0]);
}

#[test]
fn a_bonus_that_is_skipped_is_no_failure() {
    let folder = tempdir().unwrap();
    lab::submit(folder.path(), &[("farnarkle_player.c", "", "")]);
    let call = "autotest --only farnarkle_io --only farnarkle_player --scheme scheme.toml";
    for (is_bonus, status) in [(true, 0), (false, 1)] {
        let scheme = format!(
            "version = 1\n[farnarkle_io]\nmarks = 5\n[farnarkle_player]\nmarks = 1\nbonus = {is_bonus}\n"
        );
        fs::write(folder.path().join("scheme.toml"), scheme).unwrap();
        farnarkle(folder.path(), call).code(status);
    }
}
