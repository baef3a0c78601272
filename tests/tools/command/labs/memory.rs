//! Programs that print the right thing, and may still be unsound.

use std::os::unix::fs::PermissionsExt;

use super::*;

const RIGHT: &str = "char s[9];\nif (scanf(\"%8s\", s) == 1) puts(s);";
const FREES: &str = "char *s = malloc(9);\nif (scanf(\"%8s\", s) == 1) puts(s);\nfree(s);";

/// Its `one` is a 1 that the compiler cannot see, and its last line may end in a comment.
fn program(body: &str) -> String {
    super::program(&format!("volatile int one = 1; (void)one;\n{body}\n"))
}

/// With a lab of one test, and the student's `work`.
fn desk_with(solution: &str, work: &str) -> Desk {
    let desk = Desk::empty();
    desk.draft(solution, &[("t", "hello\n")]);
    desk.write("work/p.c", work);
    desk
}

/// The place of the line that has this comment.
fn place_of(comment: &str, source: &str) -> String {
    format!("p.c:{}", 1 + source.lines().position(|line| line.ends_with(comment)).unwrap())
}

/// With the compiler that `.ci/compilers` names, if it names one.
fn autotest(desk: &Desk) -> Assert {
    let mut command = cargo_bin_cmd!("farnarkle");
    command.current_dir(&desk.0).args(["autotest", "work", "--lab", "lab"]);
    if let (Ok(cc), Ok(folder)) = (std::env::var("TEST_CC"), std::env::var("TEST_CC_FOLDER")) {
        command.args(["--cc", &cc, "--allow-read", &folder]);
    }
    command.assert()
}

#[test]
fn a_memory_error_fails_at_its_line_though_the_output_is_right_with_each_compiler() {
    let desk = desk_with(RIGHT, "");
    let global = "char kept[5];\n";
    let dangling = "char *local(void) { char s[9] = \"hello\", *p = s; return p; }\n";
    for (top, body, words) in [
        ("", "char s[5];\nscanf(\"%s\", s); // here\nputs(s);", "writes outside the 5 bytes of s"),
        (global, "strcpy(kept, \"hello\"); // here\nputs(kept);", "the 5 bytes of kept"),
        ("", "char *s = malloc(5);\nscanf(\"%s\", s); // here\nputs(s);", "a block of 5 bytes"),
        (
            "",
            "int *n = calloc(1, 4);\nfree(n);\nif (*n != 1) // here\nputs(\"hello\");",
            "been freed",
        ),
        ("", "int *n = malloc(4);\nfree(n);\nfree(n); // here", "frees the same memory twice"),
        (
            dangling,
            "if (local()[0] != 1) // here\nputs(\"hello\");",
            "a function that has returned",
        ),
        ("", "int n = 2147483647;\nn += one; // here\nputs(\"hello\");", "signed integer overflow"),
    ] {
        let source = format!("{top}{}", program(body));
        desk.write("work/p.c", &source);
        let place = format!("It went wrong at {}", place_of("// here", &source));
        let result = autotest(&desk).code(1).stdout(contains(words).and(contains(place)));
        result.stdout(contains("indexes").not().and(contains("Sanitizer").not()));
    }
}

#[test]
fn a_report_has_the_calls_and_the_free_that_led_to_the_line_with_each_compiler() {
    let helpers =
        "void drop(int *n) { free(n); } // freed\nint get(int *n) { return *n; } // read\n";
    let body = "int *n = malloc(4); // made\ndrop(n);\nreturn get(n); // called";
    let source = format!("#include <stdlib.h>\n{helpers}{}", program(body));
    let mut result = autotest(&desk_with(RIGHT, &source)).code(1);
    for (words, comment) in [
        ("went wrong at", "// read"),
        ("was called from", "// called"),
        ("was freed at", "// freed"),
        ("was allocated at", "// made"),
    ] {
        result = result.stdout(contains(format!("{words} {}", place_of(comment, &source))));
    }
}

#[test]
fn a_leak_fails_only_where_the_lab_or_the_compiler_says_so() {
    let source = program("char *s = malloc(9); // here\nstrcpy(s, \"hello\");\nputs(s);");
    let line = contains(format!("allocated at {} is never freed", place_of("// here", &source)));
    let desk = desk_with(FREES, &source);
    desk.run("lab check lab").success().stdout(contains("and leaks nothing"));
    desk.run("autotest work --lab lab").code(1).stdout(line.clone());
    desk.run("init handout --lab lab").success();
    desk.write("handout/p.c", &source);
    desk.run("autotest handout").code(1).stdout(line.clone());

    desk.edit("lab/lab.toml", "leaks = \"fail\"", "leaks = \"report\"");
    desk.run("autotest work --lab lab").success().stdout(line.clone().and(contains("Warning")));
    let mut asked = cargo_bin_cmd!("farnarkle");
    asked.current_dir(&desk.0).args(["autotest", "work", "--lab", "lab"]);
    asked.args(["--cc", "cc -fsanitize=leak"]).assert().code(1).stdout(line);
}

#[test]
fn a_pointer_that_is_left_on_the_stack_hides_no_leak_with_each_compiler() {
    let desk = desk_with(FREES, "");
    let from_the_library =
        "char *s = NULL; size_t n = 0;\ngetline(&s, &n, stdin); // here\nfputs(s, stdout);";
    let list = "void **head = NULL;\nfor (int i = 0; i < 3; i++) {\n\
        void **node = malloc(8); // here\n*node = head;\nhead = node;\n}\nputs(\"hello\");";
    let unused = "char *s = malloc(9); // here\ns[0] = 1;";
    for work in [from_the_library, list, &format!("puts(\"hello\");\n{unused}")] {
        let helper = format!("void leak(void) {{\n{work}\n}}\n");
        let headers = "#include <stdio.h>\n#include <stdlib.h>\n";
        let callers = ["leak();", "leak();\nexit(0);"].map(program);
        let in_a_helper = callers.map(|main| format!("{headers}{helper}{main}"));
        for source in in_a_helper.into_iter().chain([program(work)]) {
            desk.write("work/p.c", &source);
            let place = place_of("// here", &source);
            autotest(&desk).code(1).stdout(contains(format!("at {place} is never freed")));
        }
    }
}

#[test]
fn only_memory_that_is_lost_is_a_leak_with_each_compiler() {
    let desk = desk_with(FREES, "");
    let quits = "char *s = strdup(\"hello\");\nputs(s);\nif (one) exit(0);\nfree(s);";
    let forks = "int status;\nif (fork() == 0) return 0;\nwait(&status);\nputs(status ? \"?\" : \"hello\");";
    let asks_too_much = "char *s = malloc((size_t)one << 60);\nputs(s ? \"?\" : \"hello\");";
    for body in [quits, forks, asks_too_much] {
        desk.write(
            "work/p.c",
            format!("#include <sys/wait.h>\n#include <unistd.h>\n{}", program(body)),
        );
        autotest(&desk).success();
    }
}

#[test]
fn a_solution_that_leaks_is_not_ready() {
    let desk = desk_with(&format!("{FREES}\ns = malloc(3);"), "");
    desk.run("lab check lab").code(1).stdout(contains("never freed"));
}

#[test]
fn the_clock_is_ours_with_each_compiler() {
    let source = program("if (time(NULL) == 1500000001) puts(\"hello\");");
    autotest(&desk_with(RIGHT, &source)).success();
}

#[test]
fn a_plain_build_decides_where_the_sanitized_one_runs_short() {
    let desk = desk_with(RIGHT, "");
    // An optimiser drops the loop, and makes the calls a loop.
    let slow =
        "unsigned n = 0;\nfor (long i = 0; i < 1L << 40; i++) n++;\nif (!n) puts(\"hello\");";
    let down = "int down(int n) { return n ? down(n - 1) : 1; }\n";
    let deep = format!("{down}{}", program("if (down(9000000)) puts(\"hello\");"));
    for source in [program(slow), deep] {
        desk.write("work/p.c", source);
        desk.run("autotest work --lab lab --cpu-limit 1").success();
    }
    let endless = "int down(int n) { return down(n); } // here\n";
    desk.write("work/p.c", format!("{endless}{}", program("down(1);")));
    desk.run("autotest work --lab lab --cpu-limit 1").code(1).stdout(contains("too deeply"));
}

#[test]
fn work_that_passes_is_shown_its_warnings_once() {
    let source = program("int n = 1;\nif (n = one) // here\nputs(\"hello\");");
    let desk = desk_with(RIGHT, &source);
    let warning = format!("{}:", place_of("// here", &source));
    desk.run("autotest work --lab lab").success().stdout(contains(&warning).count(1));
    let warnings = &desk.json("autotest work --lab lab")["exercises"][0]["warnings"];
    assert!(warnings[0].as_str().unwrap().contains(&warning), "{warnings}");
}

#[test]
fn without_sanitizers_a_student_is_told_and_nobody_is_marked() {
    let desk = desk_with(RIGHT, &program(RIGHT));
    desk.copy("work", "class/a");
    let script = "#!/bin/sh\ncase \"$*\" in *=address*) echo 'cannot find -lasan'; exit 1;; esac\nexec cc \"$@\"\n";
    desk.write("bare", script);
    fs::set_permissions(desk.path("bare"), fs::Permissions::from_mode(0o755)).unwrap();
    let result = desk.run("autotest work --lab lab --cc ./bare");
    result.success().stdout(contains("Note: memory was not checked"));
    for call in
        ["mark class --lab lab", "lab check lab", "autotest work --lab lab --gradescope r.json"]
    {
        let result = desk.run(&format!("{call} --cc ./bare")).code(2);
        result.stderr(contains("libasan").and(contains("cannot find -lasan")));
    }
    let mut chosen = cargo_bin_cmd!("farnarkle");
    chosen.current_dir(&desk.0).env("XDG_CACHE_HOME", desk.path("cache"));
    chosen
        .args(["mark", "class", "--lab", "lab", "--cc", "./bare -fno-sanitize=all"])
        .assert()
        .success();
}
