//! The Moo lab, whose student's tests are judged by the faults that they catch.

use predicates::prelude::*;
use predicates::str::contains;

use super::{Desk, in_project};

const SOLUTION: &str = "crates/tools/farnarkle-lab/labs/moo/solution";

#[test]
fn a_finished_handout_earns_full_marks() {
    let desk = Desk::empty();
    desk.run("init work --lab moo").success().stdout(contains("STEPS.md"));
    assert_eq!(desk.json("autotest work")["mark"], 0.0);
    desk.copy(in_project(SOLUTION), "work");
    desk.run("autotest work").success().stdout(contains("100 out of 100"));
}

#[test]
fn seeding_every_secret_from_the_clock_fails() {
    let desk = Desk::empty();
    desk.copy(in_project(SOLUTION), "work");
    desk.edit("work/secret.c", "#include", "#include <time.h>\n#include");
    desk.edit("work/secret.c", "{\n", "{\n    srand(time(NULL));\n");
    desk.run("autotest work --lab moo --only secret")
        .code(1)
        .stdout(contains("leave srand to main"));
}

#[test]
fn a_fault_that_gets_past_is_told_without_an_input() {
    let desk = Desk::empty();
    desk.run("init work --lab moo").success();
    let one_test = "#include <assert.h>\n#include \"moo.h\"\n\
                    int main(void) { char a[] = \"7132\", b[] = \"7132\"; assert(count_bulls(a, b) == 4); }\n";
    desk.write("work/moo_test.c", one_test);
    desk.run("autotest work moo_test.c").code(1).stdout(
        contains("catches_misses_the_last_bull (./moo_test, with a fault) - passed")
            .and(contains("count_cows crosses digits out of the guess, but not out of the secret."))
            .and(predicate::str::is_match(r"\d{4}").unwrap().not()),
    );
}
