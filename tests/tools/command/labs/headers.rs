//! A student may change a header, though the solution's files were compiled with the lab's own.

use predicates::str::contains;
use serde_json::json;

use super::Desk;

/// A lab out of 22, in which `add.c` and `show.c` share a struct, and `tally_test.c` is given finished.
fn tally_lab() -> Desk {
    let desk = Desk::empty();
    let header = "#define NAME 8\nstruct tally { char name[NAME]; int count, total; };\n\
                  void add(struct tally *t, int n);\nvoid show(struct tally *t);\n";
    let files = [
        ("add.c", "void add(struct tally *t, int n) { t->count++; t->total += n; }"),
        (
            "show.c",
            "void show(struct tally *t) { printf(\"%s %d %d\\n\", t->name, t->count, t->total); }",
        ),
        (
            "tally_test.c",
            "int main(void) { struct tally t[2] = {{\"a\"}, {\"b\"}}; add(t + 1, 7); show(t + 1); }",
        ),
    ];
    desk.write("answer/tally.h", header);
    for (name, code) in files {
        desk.write(
            format!("answer/{name}"),
            format!("#include <stdio.h>\n#include \"tally.h\"\n{code}\n"),
        );
    }
    desk.run("lab new lab --from answer").success();
    desk.edit("lab/lab.toml", "[[part]]\nfile = \"tally_test.c\"\nmarks = 10\n", "");
    desk.edit("lab/lab.toml", "marks = 3", "marks = 2");
    desk.write("lab/starter/tally_test.c", desk.read("answer/tally_test.c"));
    for part in ["add", "show"] {
        desk.run(&format!("record --lab lab lab/tests/{part}/{part}.transcript -- tally_test"))
            .success();
    }
    desk
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn right_work_with_a_changed_header_earns_full_marks() {
    let desk = tally_lab();
    for student in ["a_longer", "b_swapped", "c_new_field", "d_wrong_too"] {
        desk.copy("answer", &format!("class/{student}"));
    }
    desk.edit("class/a_longer/tally.h", "NAME 8", "NAME 32");
    desk.edit("class/b_swapped/tally.h", "count, total", "total, count");
    desk.edit("class/c_new_field/tally.h", "int count,", "int last, count,");
    desk.edit("class/c_new_field/add.c", "+= n", "+= t->last = n");
    desk.edit("class/d_wrong_too/tally.h", "NAME 8", "NAME 32");
    desk.edit("class/d_wrong_too/add.c", "+= n", "-= n");
    assert_eq!(desk.marks("--lab lab"), json!([22.0, 22.0, 22.0, 12.0]));
    desk.run("autotest class/b_swapped --lab lab").stdout(contains("tally.h changes struct tally"));

    desk.run("init class/c_new_field --lab lab").success();
    desk.run("autotest class/c_new_field").success();
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_header_that_students_must_write_is_not_filled_in_for_them() {
    let desk = tally_lab();
    desk.edit("lab/starter/tally.h", "char name[NAME]; int count, total;", "int todo;");
    desk.run("lab check lab")
        .success()
        .stdout(contains("differs from the solution's in struct tally"));
    for student in ["a_own_order", "b_unwritten"] {
        desk.copy("answer", &format!("class/{student}"));
    }
    desk.edit("class/a_own_order/tally.h", "count, total", "total, count");
    desk.write("class/b_unwritten/tally.h", desk.read("lab/starter/tally.h"));
    assert_eq!(desk.marks("--lab lab"), json!([22.0, 0.0]));
}
