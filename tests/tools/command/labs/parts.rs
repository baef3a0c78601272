//! What a part can be: a file with its own `main`, or several files with helpers of the student's choice.

use super::*;

const AREA: &str = "int product(int, int);\nint area(int side) { return product(side, side); }\n";
const PRODUCT: &str = "int product(int a, int b) { return a * b; }\n";

fn driver() -> String {
    format!("#include \"area.h\"\n{}", program(r#"printf("%d\n", area(3));"#))
}

#[test]
fn a_function_is_tested_in_a_file_that_has_its_own_main() {
    let desk = Desk::empty();
    let file = |value: &str| {
        format!(
            "static int zero(void) {{ return 0; }}\nint area(int side) {{ return {value}; }}\nint main(void) {{ return zero(); }}\n"
        )
    };
    desk.write("start/area.h", "int area(int side);\n");
    desk.write(
        "start/try.c",
        driver()
            .replace("area(3)", "check()")
            .replace("int main", "int check(void) { return area(3); }\nint main"),
    );
    desk.write("start/area.c", file("side"));
    desk.write("answer/area.c", "int area(int side) { return side * side; }");
    // The driver has a `check` too.
    desk.write("work/area.c", file("side * side") + "int check(void) { return 0; }");
    desk.run("lab new lab --from answer --starter start --cc 'cc -Wall -Werror'")
        .stdout(contains("lab/tests/area/first.transcript -- try"));
    desk.run("record --lab lab lab/tests/area/t.transcript -- try").stdout("9\n");
    desk.write("lab/lab.toml", desk.read("lab/lab.toml") + "[structure]\nmarks = 1\n");
    desk.run("lab check lab").success();
    assert_eq!(desk.mark_of("work"), 11.0);

    desk.run("init handout --lab lab").success();
    desk.write("handout/area.c", file("side + side"));
    desk.run("autotest handout").code(1).stdout(contains("incorrect output"));
    desk.copy("work", "handout");
    desk.run("autotest handout").success();
}

#[test]
fn a_students_helpers_are_their_own_business() {
    let desk = Desk::empty();
    desk.write("start/area.h", "int area(int side);\n");
    desk.write("answer/area.h", "int area(int side);\nint product(int, int);\n");
    desk.write("answer/area.c", AREA);
    desk.write("answer/utils.c", format!("#include \"area.h\"\n{PRODUCT}"));
    desk.write("answer/p.c", driver());
    desk.run("lab new lab --from answer --starter start").success();
    assert!(
        desk.read("lab/lab.toml").contains("name = \"area\"\nfiles = [\"area.c\", \"utils.c\"]")
    );
    for part in ["area", "p"] {
        desk.run(&format!("record --lab lab lab/tests/{part}/t.transcript -- p")).success();
    }
    desk.run("lab check lab").success();

    let renamed = |text: &str| text.replace("product", "multiply");
    let write = |student: &str, files: &[(&str, String)]| {
        desk.write(format!("class/{student}/area.h"), renamed(&desk.read("answer/area.h")));
        desk.write(format!("class/{student}/p.c"), driver());
        for (name, text) in files {
            desk.write(format!("class/{student}/{name}"), format!("#include \"area.h\"\n{text}"));
        }
    };
    write("a_renamed", &[("area.c", renamed(AREA)), ("utils.c", renamed(PRODUCT))]);
    write("b_elsewhere", &[("area.c", renamed(AREA)), ("mine.c", renamed(PRODUCT))]);
    write("c_swapped", &[("area.c", renamed(PRODUCT)), ("utils.c", renamed(AREA))]);
    // Its own `product` means something else, and must not replace the solution's.
    let other = format!("int product(void) {{ return 0; }}\n{}", driver());
    write("d_same_name", &[("area.c", renamed(&[PRODUCT, AREA].concat())), ("p.c", other)]);
    assert_eq!(desk.marks("--lab lab"), json!([22.0, 22.0, 22.0, 22.0]));

    write(
        "e_twice",
        &[("area.c", renamed(&[PRODUCT, AREA].concat())), ("utils.c", renamed(PRODUCT))],
    );
    desk.run("autotest class/e_twice --lab lab")
        .stdout(contains("multiply is defined twice").and(contains("Look in area.c and utils.c")));
}

#[test]
fn a_header_that_students_write_may_have_other_types() {
    let desk = Desk::empty();
    desk.write("start/area.h", "// Declare area here.\n");
    desk.write(
        "start/p.c",
        format!("#include \"area.h\"\n{}", program(r#"printf("%g\n", (double)area(3));"#)),
    );
    for (folder, number) in [("answer", "int"), ("work", "double")] {
        desk.write(format!("{folder}/area.h"), format!("{number} area({number} side);\n"));
        desk.write(
            format!("{folder}/area.c"),
            format!("{number} area({number} side) {{ return side * side; }}\n"),
        );
    }
    desk.run("lab new lab --from answer --starter start").success();
    desk.run("record --lab lab lab/tests/area/t.transcript -- p").success();
    assert_eq!(desk.mark_of("work"), 10.0);
    desk.run("init work --lab lab").success();
    desk.run("autotest work").success();
}

#[test]
fn a_shape_that_cannot_be_marked_is_never_ready() {
    let desk = Desk::empty();
    let header =
        |value| format!("int area(int side);\nstatic inline int one(void) {{ return {value}; }}\n");
    desk.write("start/area.h", header(0));
    desk.write("start/p.c", driver());
    desk.write("answer/area.h", header(1));
    desk.write("answer/area.c", [PRODUCT, AREA].concat());
    desk.write("answer/half.c", "int half(int n) { return n / 2; }\n");
    desk.write("answer/.notes", "");
    desk.run("lab new lab --from answer --starter start")
        .stdout(contains("half.c").and(contains("not copied:\n    answer/.notes")));
    desk.run("record --lab lab lab/tests/area/t.transcript -- p").success();
    desk.run("lab check lab").code(1).stdout(
        contains("starter area.h has code that no test would mark")
            .and(contains("half.c is in no program")),
    );

    desk.write("lab/starter/area.h", header(1));
    desk.run("lab check lab").success();
    desk.edit("lab/solution/p.c", "#include \"area.h\"", "#include \"area.c\"");
    desk.run("lab check lab").code(1).stdout(contains("p.c includes area.c"));
}

#[test]
fn a_macro_that_students_write_is_marked() {
    let desk = Desk::empty();
    desk.write(
        "start/p.c",
        format!("#include \"area.h\"\n{}", program(r#"printf("%d\n", SQUARE(1 + 2) + area(1));"#)),
    );
    for (folder, value) in
        [("start", "0"), ("answer", "((a) * (a))"), ("wrong", "a * a"), ("right", "(a) * (a)")]
    {
        desk.write(
            format!("{folder}/area.h"),
            format!("#define SQUARE(a) {value}\nint area(int side);\n"),
        );
        desk.write(format!("{folder}/area.c"), [PRODUCT, AREA].concat());
    }
    desk.write("start/area.c", "");
    desk.run("lab new lab --from answer --starter start").success();
    desk.run("record --lab lab lab/tests/area/t.transcript -- p").success();
    assert_eq!([desk.mark_of("wrong"), desk.mark_of("right")], [0.0, 10.0]);
}
