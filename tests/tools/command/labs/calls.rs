//! Functions that a part may not call.

use super::*;

const RIGHT: &str = r#"char s[9]; if (scanf("%8s", s) == 1) printf("hi\n");"#;

fn desk_with(rule: &str) -> Desk {
    let desk = Desk::empty();
    desk.draft(RIGHT, &[("t", "word\n")]);
    desk.set_in_part(rule);
    desk
}

/// Each case is what stands above `main`, what is added to it, and the function that is then refused.
fn check(desk: &Desk, cases: &[(&str, &str, Option<&str>)]) {
    for (top, more, refused) in cases {
        let source =
            program(&format!("{RIGHT}\n{more}\n")).replace("int main", &format!("{top}\nint main"));
        desk.write("work/p.c", &source);
        let result = desk.run("autotest work --lab lab").append_context("source", source);
        match refused {
            Some(name) => {
                result.code(1).stdout(contains(format!("calls {name},")).and(contains("Mark: 0 ")))
            }
            None => result.success(),
        };
    }
}

#[test]
fn a_call_counts_however_it_is_made() {
    let desk = desk_with("must_not_call = [\"strlen\", \"isdigit\", \"sscanf\"]");
    check(
        &desk,
        &[
            ("", "return strlen(\"\");", Some("strlen")),
            ("", "return isdigit(s[0]);", Some("isdigit")),
            ("#define DIGIT(c) isdigit(c)", "return DIGIT(s[0]);", Some("isdigit")),
            ("#define JOIN(a, b) a##b", "return !JOIN(str, len)(s);", Some("strlen")),
            ("size_t (*length)(const char *) = strlen;", "return !length(s);", Some("strlen")),
            ("", "return !__builtin_strlen(s);", Some("strlen")),
            ("", "int n; return sscanf(s, \"%d\", &n);", Some("sscanf")),
            (
                "#if defined NOT_SET\nint f(int c) { return isdigit(c); }\n#endif",
                "// strlen(s)",
                None,
            ),
            ("struct { int strlen; } it;", "return it.strlen + !\"strlen(s)\";", None),
        ],
    );
}

#[test]
fn what_a_compiler_or_a_header_adds_does_not_count() {
    let desk = desk_with("may_call = [\"scanf\", \"printf\", \"isalpha\", \"fflush\"]");
    desk.write(
        "work/helpers.c",
        "#include <stdio.h>\nint none(void) { return 0; }\nint unused(void) { return puts(\"\"); }",
    );
    check(
        &desk,
        &[
            ("#include <errno.h>", "fflush(stdout); errno = 0; return !isalpha(s[0]);", None),
            ("struct big { char a[99999]; } a, b;", "a = b; int time = 0; return time;", None),
            ("int none(void);", "return none();", None),
            ("int unused(void);", "return s[0] == '?' && unused();", Some("puts")),
            ("#include \"helpers.c\"", "return s[0] == '?' && unused();", Some("puts")),
            ("", "return atoi(s);", Some("atoi")),
        ],
    );
}

#[test]
fn a_function_that_the_starter_supplies_is_not_held_against_the_student() {
    let desk = Desk::empty();
    let file = |body: &str| {
        format!(
            "#include <stdio.h>\nint twice(int n) {{ {body} }} int main(void) {{ printf(\"%d\\n\", twice(4)); }}\n"
        )
    };
    desk.write("answer/p.c", file("return 2 * n;"));
    desk.write("start/p.c", file("return n;"));
    desk.run("lab new lab --from answer --starter start").success();
    desk.run("record --lab lab lab/tests/p/t.transcript -- p").success();
    desk.set_in_part("may_call = []");
    desk.run("lab check lab").success();
    desk.write("work/p.c", file("printf(\"%s\", \"\"); return 2 * n;"));
    desk.run("autotest work --lab lab").code(1).stdout(contains("printf is used at p.c:2"));
}
