//! A lecturer's mistakes are found before anyone is marked.

use predicates::prelude::*;
use predicates::str::contains;

use super::Desk;

const DESCRIPTION: &str = "lab/lab.toml";
const SQUARE: &str = "lab/tests/area/square.transcript";

#[test]
fn a_mistake_in_a_lab_is_refused_with_its_file_and_line() {
    // The file, a change to it, and the cause that must be named at the line that changed.
    let mistakes = [
        (DESCRIPTION, "version = 1", "version = 2", "version 1"),
        (DESCRIPTION, "marks = 6", "mark = 6", "unknown field `mark`"),
        (DESCRIPTION, "marks = 6", "marks = -6", "from 0 to"),
        (DESCRIPTION, "marks = 6", "marks = nan", "from 0 to"),
        (DESCRIPTION, "marks = 6", "marks = \"six\"", "six"),
        (DESCRIPTION, "marks = 6", "cpu_limit = 0\nmarks = 6", "from 0.1 to 3600 seconds"),
        (DESCRIPTION, "version = 1", "wall_limit = nan\nversion = 1", "from 0.1 to 3600 seconds"),
        (DESCRIPTION, "file = \"area.c\"", "file = \"aera.c\"", "no solution/aera.c"),
        (DESCRIPTION, "file = \"shapes.c\"", "file = \"area.c\"", "another part"),
        (DESCRIPTION, "\"area.c\", \"shapes.c\"", "\"area.c\", \"../shapes.c\"", "no solution/"),
        (DESCRIPTION, "name = \"area_test\"", "name = \"shapes\"", "another program"),
        (DESCRIPTION, "BORDER = 1", "BORDER = 2", "does not define BORDER as 2"),
        (DESCRIPTION, "{ BORDER = 5 }", "{ EDGE = 5 }", "EDGE is not listed"),
        (DESCRIPTION, "variant = \"wide\"", "variant = \"tall\"", "no \"tall\""),
        (DESCRIPTION, "hint = \"paper\"", "hint = \"pencil\"", "no \"pencil\""),
        (DESCRIPTION, "oblong =", "oblnog =", "no tests/area/oblnog.transcript"),
        (DESCRIPTION, "judged = \"faults\"", "judged = \"fault\"", "unknown variant"),
        (DESCRIPTION, "no_border =", "no_frame =", "no files in faults/no_frame"),
        (SQUARE, "$ shapes", "$ shape", "expected one of the programs"),
        (SQUARE, "[exit 0]", "[exit zero]", "exit"),
    ];
    for (file, old, new, cause) in mistakes {
        let desk = Desk::with_lab();
        let line = desk.read(file).split(old).next().unwrap().matches('\n').count() + 1;
        desk.edit(file, old, new);
        desk.copy("lab/solution", "class/ada");
        for call in ["lab check lab", "mark class --lab lab"] {
            let place = contains(format!("{file}:{line}:"));
            desk.run(call).code(2).stdout("").stderr(place.and(contains(cause)));
        }
    }
}

#[test]
fn a_test_that_would_not_count_is_refused() {
    let places = [
        ("lab/tests/area/extra.transcript", "extra has no weight"),
        ("lab/tests/aera/extra.transcript", "belongs in tests/PART"),
        ("lab/tests/area/more/extra.transcript", "belongs in tests/PART"),
        ("lab/tests/area/extra.txt", "must end with .transcript"),
        ("lab/tests/area_test/extra.transcript", "is not built from area_test.c"),
    ];
    for (path, cause) in places {
        let desk = Desk::with_lab();
        desk.write(path, desk.read(SQUARE));
        desk.run("lab check lab").code(2).stderr(contains(cause));
    }
}

#[test]
fn a_copy_of_the_solution_is_never_handed_out() {
    for name in ["area.c", "area.c.bak", "old/answer.txt"] {
        let desk = Desk::with_lab();
        desk.write(format!("lab/starter/{name}"), desk.read("lab/solution/area.c"));
        desk.run("init handout --lab lab")
            .code(2)
            .stderr(contains(format!("starter/{name} has the same code")));
    }
}

#[test]
fn lab_check_names_what_the_tests_get_wrong() {
    let desk = Desk::with_lab();
    desk.write(
        "lab/starter/area.c",
        desk.read("lab/solution/area.c").replace("width * height", "height * width"),
    );
    let rare = desk
        .read("lab/solution/area.c")
        .replace("return width *", "return width == 99 ? 0 : width *");
    desk.write("lab/faults/only_99/area.c", rare);
    desk.edit("lab/solution/area_test.c", "return 0", "return area(99, 1) != 99");
    desk.run("lab check lab").code(1).stdout(
        contains("PROBLEM starter area passes")
            .and(contains("PROBLEM fault only_99 is not caught"))
            .and(contains("The lab has 2 problems.")),
    );
}

#[test]
fn nobody_is_marked_by_a_test_that_the_solution_fails() {
    let desk = Desk::with_lab();
    desk.edit(SQUARE, "4 square", "5 square");
    desk.copy("lab/solution", "class/ada");
    desk.run("lab check lab").code(1).stdout(contains("PROBLEM solution area fails"));
    for call in ["mark class --lab lab --csv marks.csv", "autotest class/ada --lab lab"] {
        desk.run(call).code(2).stderr(contains("nobody was marked").and(contains(SQUARE)));
    }
    assert!(!desk.path("marks.csv").exists());
}

#[test]
fn a_description_saved_by_any_editor_means_the_same() {
    let desk = Desk::with_lab();
    let scheme = || desk.run("mark --print-scheme --lab lab").success().get_output().stdout.clone();
    let (expected, text) =
        (scheme(), format!("\u{feff}{}", desk.read(DESCRIPTION).replace('\n', "\r\n")));
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        desk.write(DESCRIPTION, bytes);
        assert_eq!(scheme(), expected);
    }
}
