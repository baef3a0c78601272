//! What `init --lab` gives a student, and how little of it is believed afterwards.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use super::{Desk, column, in_project};

#[test]
fn a_handout_gives_nothing_away() {
    let desk = Desk::with_lab();
    desk.run("init handout --lab lab").success();
    let files = desk.files("handout");
    assert!(files.iter().any(|(name, _)| name.ends_with("square.transcript")));
    for (name, bytes) in files {
        let text = format!("{name:?} {}", String::from_utf8_lossy(&bytes));
        let solutions = ["width * height", "fscanf", "assert("];
        let faults = ["width + height", "adds_the_sides", "wrong operator"];
        let hidden = ["oblong", "17 31", "sides differ"];
        for secret in [solutions, faults, hidden].concat() {
            assert!(!text.contains(secret), "{name:?} has {secret:?}");
        }
    }
}

#[test]
fn a_stored_handout_tests_the_students_own_files_together() {
    let desk = Desk::with_lab();
    desk.copy(in_project("fixtures/formats/v1.handout"), "work");
    let verdicts = || column(&desk.json("autotest work")["exercises"], "verdict");
    assert_eq!(verdicts(), json!(["not-attempted", "not-attempted", "not-attempted"]));

    desk.write("work/area.c", desk.read("lab/solution/area.c"));
    desk.run("autotest work").code(1).stdout(contains("needs shapes.c too"));
    desk.copy("lab/solution", "work");
    desk.run("autotest work")
        .success()
        .stdout(contains("the handout's tests").and(contains("oblong").not()));
}

#[test]
fn mark_believes_nothing_in_a_students_folder() {
    let desk = Desk::with_lab();
    desk.run("init class/ada --lab lab").success();
    desk.copy("lab/solution", "class/ada");
    desk.edit("class/ada/area.c", "width * height", "width * width");
    desk.edit("class/ada/.farnarkle/lab.toml", "marks = 6", "marks = 600");
    desk.write("class/ada/lab.toml", desk.read("class/ada/.farnarkle/lab.toml"));
    assert_eq!(desk.marks("--lab lab"), json!([9.0]));

    let unnamed = desk.json("mark class");
    assert_eq!(unnamed["students"][0]["out_of"], 100.0);
    desk.run("mark class --lab class/ada").code(2);
    desk.run("mark class --lab class/ada/.farnarkle").code(2).stderr(contains("names a handout"));
}

#[test]
fn a_new_handout_replaces_the_tests_and_keeps_the_work() {
    let desk = Desk::with_lab();
    desk.run("init work --lab lab").success();
    desk.write("work/area.c", "// Mine.\n");
    desk.write(
        "lab/tests/shapes/hidden/three.transcript",
        desk.read("lab/tests/shapes/three.transcript"),
    );
    std::fs::remove_file(desk.path("lab/tests/shapes/three.transcript")).unwrap();
    desk.run("init work --lab lab").success().stdout(contains("Kept your area.c"));
    assert_eq!(desk.read("work/area.c"), "// Mine.\n");
    assert!(!desk.path("work/.farnarkle/tests/shapes/three.transcript").exists());
    desk.run("init work --lab moo").code(2).stderr(contains("another lab"));
}
