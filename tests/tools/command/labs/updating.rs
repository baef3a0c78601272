//! A lab that changes after it has been recorded or handed out.

use super::*;

const DOUBLES: &str =
    r#"int n; printf("Nmber: "); if (scanf("%d", &n) == 1) printf("%d\n", 2 * n);"#;

#[test]
fn every_test_is_recorded_again_with_its_input_and_comments() {
    let desk = Desk::empty();
    desk.draft(DOUBLES, &[("t", "4\n"), ("hidden/h", "5\n")]);
    desk.run("lab update lab").success().stdout("Ran 2 tests, and updated 0.\n");
    desk.edit("lab/tests/p/t.transcript", "$ p", "# Why.\n$ p");
    desk.edit("lab/solution/p.c", "Nmber", "Number");
    desk.run("lab update lab").success().stdout(contains("Nmber").and(ends_with("updated 2.\n")));
    let new = desk.read("lab/tests/p/t.transcript");
    assert!(new.contains("# Why.\n") && new.contains("Number: <<4>>\n8\n"), "{new}");
    desk.run("lab check lab").success();
}

#[test]
fn a_broken_solution_loses_nothing() {
    let desk = Desk::empty();
    desk.draft(DOUBLES, &[("a", "4\n"), ("b", "5\n")]);
    let before = desk.files("lab/tests");
    desk.edit("lab/solution/p.c", "2 * n)", "n == 5 ? (abort(), 0) : n)");
    desk.run("lab update lab").code(2).stderr(contains("b.transcript"));
    assert_eq!(desk.files("lab/tests"), before);

    desk.write("lab/solution/p.c", program("puts(\"reads nothing\");"));
    desk.run("lab update lab").success();
    desk.write("lab/solution/p.c", program(DOUBLES));
    desk.run("lab update lab").success();
    assert_eq!(desk.files("lab/tests"), before);
}

#[test]
fn a_second_init_names_what_is_out_of_date() {
    let desk = Desk::with_lab();
    desk.run("init handout --lab lab").success();
    desk.edit("handout/area.c", "#include", "// Mine.\n#include");
    desk.run("init handout --lab lab").stdout(contains("area.c\n").and(contains(", which").not()));
    desk.edit("lab/starter/area.h", "int area", "// Mended.\nint area");
    desk.run("init handout --lab lab").stdout(contains("Kept your area.h, which is out of date"));
    desk.run("init handout --lab lab").stdout(contains("area.h, which differs from the lab's"));
}

#[test]
fn a_mistaken_key_is_shown_as_it_should_be_written() {
    let desk = Desk::empty();
    desk.draft(DOUBLES, &[]);
    let right = desk.read("lab/lab.toml");
    for (top, end, advice) in [
        (
            "libraries = \"-lm\"",
            "",
            "write libraries = [\"-L/opt/course\", \"-lcourse\"] at the top",
        ),
        ("", "exact = true", "write exact = true at the top"),
        ("tolerence = 0.1", "", "write tolerance = 1e-5"),
        ("tolerance = -1", "", "such as 1e-5"),
        ("must_not_call = [\"strlen\"]", "", "under a [[part]]"),
        ("compiler = \"-O2\"", "", "such as \"cc -std=c11\""),
        ("libraries = [\"-Llib\"]", "", "must be source"),
        ("", "[[part]]\nfiles = [\"p.c\"]\nmarks = 1", "both name = "),
    ] {
        desk.write("lab/lab.toml", format!("{top}\n{right}{end}\n"));
        desk.run("lab check lab").code(2).stderr(contains(advice));
    }
}
