//! `farnarkle links` on the shapes that real programs have. `cc` is the judge of each.

use std::fs;
use std::path::Path;
use std::process::Command;

use assert_cmd::cargo_bin_cmd;
use tempfile::{TempDir, tempdir};

use crate::tables::sample;

const TWICE: (&str, &str) = ("twice.c", "int twice(int n) { return 2 * n; }");
const MAIN: (&str, &str) = ("main.c", "int twice(int);\nint main(void) { return twice(0); }");

fn folder_of(files: &[(impl AsRef<Path>, impl AsRef<str>)]) -> TempDir {
    let folder = tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{}\n", text.as_ref())).unwrap();
    }
    folder
}

/// What `links` says. Its verdict must be that of `cc` on the `line`, and each command in it must show something.
fn links(files: &[(&str, &str)], line: &str) -> String {
    let folder = folder_of(files);
    let shell = |command: &str| {
        Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap()
    };
    let result = cargo_bin_cmd!("farnarkle").arg("links").current_dir(&folder).assert();
    let result = result.code(i32::from(!shell(&format!("cc -w {line}")).status.success()));
    let said = String::from_utf8(result.get_output().stdout.clone()).unwrap();
    for rest in said.split("To see it for yourself:\n").skip(1) {
        let command = rest.lines().next().unwrap();
        let shown = shell(command);
        assert!(shown.status.success() && !shown.stdout.is_empty(), "{command}: {shown:?}");
    }
    said
}

#[test]
fn a_header_named_like_the_systems_does_not_hide_it() {
    let main = "#include <math.h>\n#include \"math.h\"\nint main(void) { return M_PI < THREE; }";
    for (header, line) in [("math.h", "main.c"), ("lib/math.h", "-iquote lib main.c")] {
        let said = links(&[(header, "#define THREE 3"), ("main.c", main)], line);
        assert!(!said.contains("Error"), "{said}");
    }
}

#[test]
fn an_old_copy_in_a_sub_folder_is_another_program() {
    let said = links(&[MAIN, TWICE, ("v1/main.c", MAIN.1), ("v1/twice.c", TWICE.1)], "*.c");
    assert!(said.contains("    main.c, twice.c\n    v1/main.c, v1/twice.c\n"), "{said}");
    assert!(said.contains("◀── main.c\n") && said.contains("◀── v1/main.c\n"), "{said}");
    let said = links(&[MAIN, TWICE, ("v1/twice.c", TWICE.1)], "*.c");
    assert!(said.contains("v1/twice.c\n├─ no program needs this file"), "{said}");
    let private =
        ("twice.c", "static int twice(int n) { return n; } int other(void) { return twice(1); }");
    let said = links(&[MAIN, private, ("v1/twice.c", TWICE.1)], "*.c");
    assert!(said.contains("✗ missing") && said.contains("static, which keeps"), "{said}");
}

#[test]
fn a_name_is_doubled_only_in_a_program() {
    let (other, copy) = (("other.c", "int main(void) { return 0; }"), ("copy.c", TWICE.1));
    let said = links(&[("main.c", other.1), TWICE, copy], "main.c");
    assert_eq!(said.matches("no program needs this file").count(), 2, "{said}");
    assert!(links(&[MAIN, other, TWICE, copy], "main.c twice.c").contains("link only one"));
    assert!(links(&[MAIN, TWICE, copy], "*.c").contains("doubled"));
    let test = ("check.c", "#include \"twice.c\"\nint main(void) { return twice(0); }");
    assert!(!links(&[MAIN, TWICE, test], "check.c").contains("doubled"));
}

#[test]
fn the_uses_of_a_file_that_does_not_compile_are_unknown() {
    let said = links(&[("main.c", "int main(void) { return twice(0) }"), TWICE], "*.c");
    assert!(said.contains("perhaps used by main.c") && !said.contains("no program"), "{said}");
}

#[test]
fn a_command_finds_the_headers_and_keeps_files_of_one_name_apart() {
    let main =
        "#include \"deep/a.h\"\n#include <b.h>\nint main(void) { return a() + b() + gone(); }";
    let files = [
        ("my include/deep/a.h", "int a(void), gone(void);"),
        ("lib/b.h", "int b(void);"),
        ("src/main.c", main),
        ("src/a/util.c", "int n; int a(void) { return n; }"),
        ("src/b/util.c", "int n = 1; int b(void) { return n; }"),
    ];
    let said = links(&files, "-I 'my include' -I lib src/main.c src/*/util.c");
    assert_eq!(said.matches("To see it").count(), 2, "{said}");
}

#[test]
fn a_name_from_another_library_is_not_missing() {
    let main = "#include <utmp.h>\n#include <resolv.h>\nint main(int n, char **v) { return ns_get16((void *)v); }";
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        assert!(links(&[("main.c", main)], "main.c -lresolv").contains("needs a -l flag"));
    }
}

#[test]
fn two_files_that_disagree_on_a_type_get_a_warning() {
    let warning = |used: &str, defined: &str| {
        let main =
            format!("{used};\nint main(void) {{ void *volatile p = (void *)&x; return !p; }}");
        let said = links(&[("main.c", &main), ("x.c", defined)], "*.c").replace('\n', " ");
        said.contains("types-disagree").then_some(said)
    };
    let cases = [
        ("int x(int)", "double x(double n) { return n; }"),
        ("int x(int, int)", "int x(int n) { return n; }"),
        ("extern int *x", "int x[2][3];"),
        ("void x(int (*)[4])", "void x(int n[][5]) {}"),
        ("extern struct a { int n; } x", "struct b { int n; } x;"),
    ];
    for (used, defined) in sample(cases, 4) {
        let said = warning(used, defined).unwrap_or_default();
        let declared = used.trim_start_matches("extern ").replace("{ int n; } ", "");
        assert!(said.contains(&format!("main.c:1 declares `{declared}`")), "{used}: {said}");
    }
    let cases = [
        (
            "typedef int number; number x(const char *, int[])",
            "int x(char *s, int *const n) { return 0; }",
        ),
        ("extern int x[]", "int x[3];"),
        ("int x(int)", "enum e { A }; int x(enum e n) { return n; }"),
        ("int x(void)", "int x() { return 0; }"),
    ];
    for (used, defined) in sample(cases, 4) {
        assert_eq!(warning(used, defined), None);
    }
}

#[test]
fn a_static_variable_that_two_files_use_gets_a_warning() {
    let with = |header: &str, result: &str| {
        let main = format!("#include \"a.h\"\nint main(void) {{ return get() + {result}; }}");
        let files = [
            ("a.h", header),
            ("get.c", "#include \"a.h\"\nint get(void) { return n; }"),
            ("main.c", &main),
        ];
        links(&files, "*.c").contains("(static-in-header): n, at a.h:1")
    };
    assert!(with("static int n; int get(void);", "n"));
    assert!(!with("static int n; int get(void);", "0"));
    assert!(!with("static const int n = 1; int get(void);", "n"));
}

#[test]
fn a_picture_of_many_files_names_their_users_in_columns() {
    let file = |n: usize| {
        (
            format!("f{n}.c"),
            format!("int f{0}(void);\nint f{n}(void) {{ return f{0}(); }}", (n + 1) % 13),
        )
    };
    let folder = folder_of(&(0..13).map(file).collect::<Vec<_>>());
    cargo_bin_cmd!("farnarkle")
        .args(["links", "--svg", "a.svg"])
        .current_dir(&folder)
        .assert()
        .success();
    let picture = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(picture.contains("◀ f12.c") && !picture.contains("<circle"), "{picture}");
    assert!(picture.matches("<rect x=\"12\"").count() < 13);
}

#[test]
fn headers_that_include_each_other_or_share_a_guard_are_named() {
    let cat =
        ("cat.h", "#pragma once\n#include \"owner.h\"\ntypedef struct { Owner *owner; } Cat;");
    let owner =
        ("owner.h", "#pragma once\n#include \"cat.h\"\ntypedef struct { Cat *cat; } Owner;");
    let said = links(
        &[cat, owner, ("main.c", "#include \"cat.h\"\nint main(void) { return 0; }")],
        "main.c",
    );
    assert!(said.contains("cat.h and owner.h include each other"), "{said}");

    let a = ("a.h", "#ifndef UTIL_H\n#define UTIL_H\n#define A 0\n#endif");
    let b = ("b.h", "#ifndef UTIL_H\n#define UTIL_H\n#define B 0\n#endif");
    let both = ("main.c", "#include \"a.h\"\n#include \"b.h\"\nint main(void) { return A + B; }");
    assert!(links(&[a, b, both], "main.c").contains("both have the guard UTIL_H"));
    let one = ("main.c", "#include \"a.h\"\nint main(void) { return A; }");
    assert!(!links(&[a, b, one], "main.c").contains("guard"));
}

#[test]
fn a_name_is_not_missing_while_a_file_is_unread() {
    let folder = folder_of(&[MAIN]);
    let text = format!("\u{feff}{}", TWICE.1);
    fs::write(
        folder.path().join(TWICE.0),
        Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)),
    )
    .unwrap();
    let result = cargo_bin_cmd!("farnarkle").arg("links").current_dir(&folder).assert().code(1);
    let said = String::from_utf8_lossy(&result.get_output().stdout);
    assert!(said.contains("perhaps defined in twice.c") && !said.contains("nowhere"), "{said}");
}

#[test]
fn a_compile_error_is_traced_to_the_split_that_caused_it() {
    let main = |includes: &str, body: &str| format!("{includes}\nint main(void) {{ {body} }}");
    let (point, shape) = ("struct point { int x; };", "#include \"point.h\"");
    let mistyped = format!("#ifndef POINT_H\n#define PIONT_H\n{point}\n#endif");
    let twice = main("#include \"point.h\"\n#include \"shape.h\"", "return 0;");
    for (header, main, cause) in [
        (point, twice.clone(), "point.h has no guard"),
        (&mistyped, twice, "tests POINT_H, and then defines PIONT_H"),
        ("int area(int side)", main(shape, "return 0;"), "A ; is missing at the end of point.h:1"),
        ("int area(int side)", main(&format!("\u{feff}{shape}"), "return 0;"), "A ; is missing"),
        (point, main("#include \"Point.h\"", "return 0;"), "no Point.h, but there is point.h"),
        (
            "typedef int Length;",
            main("", "Length n = 0; return n;"),
            "Length is defined in point.h",
        ),
    ] {
        let said = links(&[("point.h", header), ("shape.h", shape), ("main.c", &main)], "main.c");
        assert!(said.contains(cause) && said.matches("Warning").count() == 1, "{said}");
    }
}

#[test]
fn copies_of_a_type_or_a_constant_are_named_only_if_they_differ_and_are_shared() {
    let said = |ours: &str, theirs: &str| {
        let main = format!("{ours}\n{}", MAIN.1);
        let twice = format!("{theirs}\n{}", TWICE.1);
        links(&[(MAIN.0, &main), (TWICE.0, &twice)], "main.c twice.c")
    };
    let (pair, swapped) = ("struct pair { int a, b; };", "struct pair { int b, a; };");
    let first = "int first(struct pair p) { return p.a; }";
    assert!(said(pair, &format!("{swapped}{first}")).contains("define struct pair differently"));
    assert!(!said(pair, &format!("{pair}{first}")).contains("Warning"));
    assert!(!said(pair, swapped).contains("Warning"));
    let last = "#define SIZE 10\nint last(int a[]) { return a[SIZE - 1]; }";
    assert!(said("#define SIZE 5", last).contains("define SIZE differently"));
}

#[test]
fn a_call_between_files_with_no_prototype_is_named() {
    let folder = folder_of(&[TWICE, ("main.c", "int main(void) { return twice(); }")]);
    let result = cargo_bin_cmd!("farnarkle").arg("links").current_dir(&folder).assert().success();
    result.stdout(predicates::str::contains("twice is called at main.c:1 before it is declared"));
}
