//! Marks that fit the exercise: a tolerance, a mark for each line, and exact white space.

use super::*;

#[test]
fn the_nearest_tolerance_applies() {
    let desk = Desk::empty();
    desk.draft(r#"puts("9.778426 years, 3 days");"#, &[("t", "")]);
    let near = r#"puts("9.778427 years, 3 days");"#;
    assert_eq!(desk.mark_for(near), 0.0);
    desk.set("tolerance = 1e-5");
    assert_eq!(desk.mark_for(near), 10.0);
    desk.write("work/p.c", program(r#"puts("9.778427 years, 4 days");"#));
    desk.run("autotest work --lab lab").code(1).stdout(contains("expected: 9.778427·years,·3"));
    desk.set_in_part("tests.t = { tolerance = 0 }");
    assert_eq!(desk.mark_for(near), 0.0);
}

#[test]
fn each_line_earns_its_share_unless_the_run_is_unsound() {
    let desk = Desk::empty();
    desk.draft(r#"puts("a ok\nb ok\nc ok\nd ok");"#, &[("t", "")]);
    desk.set_in_part("tests.t = { judged = \"lines\" }");
    assert_eq!(desk.mark_for(r#"puts("a ok\nb wrong\nc ok\nd ok"); return 1;"#), 7.5);
    desk.run("autotest work --lab lab")
        .stdout(contains("3 of 4 lines are right").and(contains("out of order:\n    b ok\n")));
    assert_eq!(desk.mark_for(r#"puts("a ok\nb ok\nc ok\nd ok"); fflush(stdout); abort();"#), 0.0);
}

#[test]
fn exact_reaches_the_handout() {
    let desk = Desk::empty();
    desk.draft(r#"puts("a");"#, &[("t", "")]);
    assert_eq!(desk.mark_for(r#"puts("a ");"#), 10.0);
    desk.set("exact = true");
    desk.run("init work --lab lab").success();
    desk.run("autotest work").code(1).stdout(contains(r"a·\n"));
}
