//! A starter builds, and holds no answer.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;

use super::{Desk, program};

#[test]
fn a_draft_hands_out_only_stubs_and_declarations() {
    let desk = Desk::empty();
    let main = r#"#include "area.h"
#include "inline.h"
#include "made.h"
#include "old_style.h"
#ifdef _WIN32
#include <windows.h>
#endif
#include <stdio.h>
static const int table[] = {
#include "table.h"
};
int main(void) {
#include "body.inc"
    printf("%d %s\n", area(table[0]) + twice(1) + made() + old(1), "report.txt");
}
"#;
    let files = [
        ("p.c", main),
        (
            "area.h",
            "#include \"inner/side.h\"\n#define DEFINE(f, n) static int f(void) { return n; }\nint area(Side side);\n",
        ),
        ("inner/side.h", "#include \"more.h\"\ntypedef int Side;\n"),
        ("inner/more.h", "#pragma once\nstatic int more(void) { return 7771; }\n"),
        ("area.c", "#include \"area.h\"\nint area(Side side) { return side * 7772; }\n"),
        ("inline.h", "static inline int twice(int n) { return n * 7773; }\n"),
        ("made.h", "DEFINE(made, 7774)\n"),
        ("old_style.h", "static int old(n) int n; { return 7775; }\n"),
        ("table.h", "7776, 2\n"),
        ("body.inc", "puts(\"7777\");\n"),
        ("report.txt", "7778\n"),
        ("never_included.h", "#define ANSWER 7779\n"),
        ("spare.c", "int spare(void) { return 7770; }\n"),
        (
            "prime_test.c",
            &program(r#"int n = 7770; scanf("%d", &n); assert(n); printf("%d\n", n);"#),
        ),
    ];
    files.iter().for_each(|(name, text)| desk.write(format!("answer/{name}"), text));
    let drafted = desk.run("lab new lab --from answer").success();
    let listing = String::from_utf8_lossy(&drafted.get_output().stdout);
    let (given, left_out) =
        listing.split_once("Students get:").unwrap().1.split_once("left out").unwrap();
    for (name, _) in files {
        let is_given = name.ends_with(".c") || ["area.h", "inner/side.h"].contains(&name);
        assert_eq!(desk.path(format!("lab/starter/{name}")).exists(), is_given, "{name}");
        assert!(
            if is_given { given } else { left_out }.contains(&format!("    {name}")),
            "{listing}"
        );
    }

    for (part, program) in [("area", "p"), ("p", "p"), ("prime_test", "prime_test")] {
        desk.run(&format!("record --lab lab lab/tests/{part}/hidden/a.transcript -- {program}"))
            .success();
    }
    desk.run("lab check lab").success();
    desk.run("init handout --lab lab").success();
    for (name, bytes) in desk.files("handout") {
        assert!(!String::from_utf8_lossy(&bytes).contains("777"), "{name:?}");
    }
}

#[test]
fn own_tests_are_known_by_what_they_do() {
    let desk = Desk::empty();
    desk.write("answer/twice.c", "#include <stdio.h>\nint twice(int n) { return 2 * n; }\nint ask(void) { return getchar(); }\n");
    desk.write("answer/checks.c", program("int twice(int); assert(twice(2) == 4);"));
    desk.write("answer/game_test.c", program("int ask(void); assert(ask() != 0);"));
    desk.run("lab new lab --from answer").success().stdout(
        contains("checks.c, emptied, for their own tests").and(contains("game_test.c, emptied\n")),
    );
}

#[test]
fn a_starter_that_does_not_build_is_a_problem() {
    let cases = [
        (
            "area.c",
            "#include \"forgotten.h\"\nint area(int w, int h) { return 0; }\n",
            "forgotten.h",
        ),
        ("area.c", "#include \"forgotten.h\"\n", "forgotten.h"),
        (
            "area.c",
            "int area(int width, int height) { return 0; }\n",
            "undefined reference to framed",
        ),
    ];
    for (name, text, cause) in cases {
        let desk = Desk::with_lab();
        desk.write(format!("lab/starter/{name}"), text);
        desk.run("lab check lab").code(1).stdout(contains("does not build").and(contains(cause)));
    }

    let desk = Desk::with_lab();
    desk.write("lab/starter/area.c", "#include \"area.h\"\n// Write both functions here.\n");
    desk.run("lab check lab").success().stdout(contains("area is for the student to make"));
}

#[test]
fn an_answer_is_found_in_any_file_and_is_not_handed_out() {
    let answer = "return width * height;";
    let cases = [
        ("notes.txt", format!("Try {answer}")),
        ("extra.h", format!("static int other(int width, int height) {{ {answer} }}")),
        ("area.c", format!("// {answer}\n")),
        ("shapes.c", "/*\n * return width\n *     * height;\n */\n".to_owned()),
    ];
    for (name, text) in cases {
        let (desk, path) = (Desk::with_lab(), format!("lab/starter/{name}"));
        desk.write(&path, text + &fs::read_to_string(desk.path(&path)).unwrap_or_default());
        let says_so = || contains(format!("starter/{name} holds the code of area"));
        desk.run("lab check lab").code(1).stdout(says_so());
        desk.run("init handout --lab lab").code(2).stderr(says_so());
    }
}

#[test]
fn an_answer_in_other_words_is_found_by_trying_it() {
    let desk = Desk::with_lab();
    let answer = "#include \"area.h\"\nstatic inline int area(int w, int h) { return h * w; }\n\
                  static inline int framed(int w, int h) { return (2 * BORDER + w) * (2 * BORDER + h); }\n";
    for mark in ["", "\u{feff}"] {
        desk.write("lab/starter/old.h", format!("{mark}{answer}"));
        desk.run("lab check lab")
            .code(1)
            .stdout(contains("starter/old.h passes every test of area"));
    }
    desk.edit("lab/starter/old.h", "h * w", "h + w + 1");
    desk.run("lab check lab").success();
}

#[test]
fn a_header_with_a_function_is_handed_out_only_on_purpose() {
    let desk = Desk::with_lab();
    desk.write("lab/solution/help.h", "static inline int help(int n) { return n + 1; }\n");
    desk.edit("lab/starter/area.c", "#include", "#include \"help.h\"\n#include");
    desk.run("init handout --lab lab").code(2).stderr(contains("solution/help.h"));
    desk.write("lab/starter/help.h", desk.read("lab/solution/help.h"));
    desk.run("init handout --lab lab").success();
}
