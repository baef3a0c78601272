//! `lab new`, and `record` with a lab.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use super::Desk;

#[test]
fn a_draft_finds_the_parts_and_programs_and_can_mark_once_it_is_recorded() {
    let desk = Desk::with_lab();
    desk.edit("lab/solution/area.h", "int area", "extern int calls;\nint area");
    desk.edit("lab/solution/area.c", "int area", "int calls;\nint area");
    desk.edit("lab/solution/area_test.c", "return 0", "return calls");
    desk.run("lab new new --from lab/solution").success().stdout(
        contains("shapes is built from area.c shapes.c")
            .and(contains("area_test is built from area.c area_test.c")),
    );
    assert!(
        desk.read("new/lab.toml")
            .contains("file = \"area_test.c\"\nmarks = 10\njudged = \"faults\"")
    );
    assert!(!desk.read("new/starter/area.c").contains("width * height"));

    // The solution reads this file, which was left out.
    desk.run_typing("record --lab new new/tests/area/a.transcript -- shapes", "2 3\n")
        .code(2)
        .stderr(contains("Of unit.txt, copy what it needs into starter/"));
    desk.write("new/starter/unit.txt", desk.read("new/solution/unit.txt"));

    desk.copy("lab/solution", "class/ada");
    desk.run("mark class --lab new").code(2).stderr(contains("area").and(contains("record")));
    for part in ["area", "shapes"] {
        desk.run_typing(
            &format!("record --lab new new/tests/{part}/a.transcript -- shapes"),
            "2 3\n",
        )
        .success()
        .stdout(contains("6 square metres"));
    }
    desk.run("lab check new").success();
    assert_eq!(desk.marks("--lab new"), json!([33.0]));
}

#[test]
fn a_program_that_reads_the_clock_can_be_recorded() {
    let desk = Desk::empty();
    let dice = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n\
                int main(void) { srand(time(NULL)); printf(\"%d %ld\\n\", rand(), (long)time(NULL)); }\n";
    desk.write("class/ada/dice.c", dice);
    desk.run("lab new lab --from class/ada").success();
    desk.run("record --lab lab lab/tests/dice/roll.transcript -- dice").success();
    let printed = desk.read("lab/tests/dice/roll.transcript");
    let then: u64 = printed.lines().nth(3).unwrap().split(' ').nth(1).unwrap().parse().unwrap();
    let now = std::time::UNIX_EPOCH.elapsed().unwrap().as_secs();
    assert!(now.abs_diff(then) > 3600, "the clock is real");
    assert_eq!(desk.marks("--lab lab"), json!([10.0]));
}

#[test]
fn a_solution_that_does_not_work_makes_no_lab() {
    let cases = [
        ("int main(void) { return 0 }", "a.c does not compile"),
        ("int helper(void) { return 0; }", "no file has a main"),
        ("int helper(void);\nint main(void) { return helper(); }", "helper"),
    ];
    for (source, cause) in cases {
        let desk = Desk::empty();
        desk.write("answer/a.c", source);
        desk.run("lab new lab --from answer").code(2).stderr(contains(cause));
        assert!(!desk.path("lab").exists());
    }
}

#[test]
fn a_data_file_that_no_test_would_find_is_not_recorded_as_missing() {
    let desk = Desk::with_lab();
    desk.write("lab/solution/sizes.txt", "2 3\n");
    let record = "record --lab lab lab/tests/shapes/sizes.transcript -- shapes sizes.txt";
    desk.run(record).code(2).stderr(contains("copy it into lab/tests/shapes"));
    desk.write("lab/tests/shapes/sizes.txt", "2 3\n");
    desk.run(record).success();
}

#[test]
fn a_draft_replaces_no_lab() {
    let desk = Desk::with_lab();
    let before = desk.files("lab");
    desk.run("lab new lab --from lab/solution").code(2).stderr(contains("is in the way"));
    assert_eq!(desk.files("lab"), before);
}
