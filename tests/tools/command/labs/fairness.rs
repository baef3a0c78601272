//! A test's verdict rests only on that test, and only a lab can forgive a slip.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use super::{Desk, program};

const ECHO: &str = r#"int n; scanf("%d", &n); printf("%d\n", n);"#;

/// It never ends for a negative number, and otherwise computes for that many milliseconds.
fn slow_echo() -> String {
    let work = "while (n < 0 || clock() < n * (CLOCKS_PER_SEC / 1000)) {}";
    program(&format!("{ECHO} {work}"))
}

#[test]
fn an_endless_loop_in_one_test_takes_no_time_from_the_others() {
    let desk = Desk::empty();
    desk.draft(ECHO, &[("a", "300\n"), ("b", "-1\n"), ("c", "300\n"), ("d", "-2\n")]);
    desk.edit("lab/lab.toml", "marks = 10", "marks = 10\ncpu_limit = 0.6");
    desk.write("work/p.c", slow_echo());
    desk.run("autotest work --lab lab").code(1).stdout(
        contains("Test c (./p) - passed")
            .and(contains("Test d (./p) - failed (used over 0.6 s of CPU time"))
            .and(contains("Mark: 5 out of 10")),
    );
}

#[test]
fn a_limit_comes_from_the_flag_or_the_test_or_the_part_or_the_lab() {
    let desk = Desk::empty();
    desk.draft(ECHO, &[("a", "300\n")]);
    desk.write("class/ada/p.c", slow_echo());
    desk.edit("lab/lab.toml", "version = 1", "version = 1\ncpu_limit = 0.1");
    assert_eq!(desk.marks("--lab lab"), json!([0.0]));
    desk.edit("lab/lab.toml", "marks = 10", "marks = 10\ncpu_limit = 2");
    assert_eq!(desk.marks("--lab lab"), json!([10.0]));
    desk.edit("lab/lab.toml", "marks = 10", "marks = 10\ntests.a = { cpu_limit = 0.1 }");
    assert_eq!(desk.marks("--lab lab"), json!([0.0]));
    assert_eq!(desk.marks("--lab lab --cpu-limit 5"), json!([10.0]));
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_program_that_waits_meets_the_wall_limit() {
    let desk = Desk::empty();
    desk.draft(ECHO, &[("a", "600\n")]);
    desk.edit("lab/lab.toml", "marks = 10", "marks = 10\nwall_limit = 0.3");
    desk.write("class/a_computes/p.c", slow_echo());
    desk.write("class/b_waits/p.c", program(&format!("{ECHO} poll(0, 0, -1);")));
    assert_eq!(desk.marks("--lab lab"), json!([10.0, 0.0]));
}

#[test]
fn a_near_miss_earns_nothing_unless_the_lab_says_so() {
    let desk = Desk::empty();
    let copy = "for (int c; (c = getchar()) != EOF;) putchar(c);";
    desk.draft(&copy.replace("(c);", "(toupper(c));"), &[("a", "hello world\n")]);
    desk.write("class/ada/p.c", program(copy));
    assert_eq!(desk.marks("--lab lab"), json!([0.0]));
    desk.edit("lab/lab.toml", "# near_miss", "near_miss");
    assert_eq!(desk.marks("--lab lab"), json!([7.5]));
}
