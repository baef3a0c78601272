//! A lab that carries its own compiler, libraries and sub-folders.

use std::process::Command;

use super::*;

#[test]
fn the_compiler_reaches_the_handout_and_the_cache() {
    let desk = Desk::empty();
    desk.write("answer/p.c", program(r#"printf("%d\n", SIZE);"#));
    desk.run("lab new lab --from answer --cc 'cc -DSIZE=3'").success();
    desk.run("record --lab lab lab/tests/p/t.transcript -- p").stdout("3\n");
    desk.run("init handout --lab lab").success();
    desk.copy("answer", "handout");
    desk.run("autotest handout").success();
    desk.run("autotest handout --cc 'cc -DSIZE=4'").code(1);

    desk.write("class/ada/p.c", program(r#"printf("%d\n", SIZE + SPARE);"#));
    assert_eq!(desk.marks("--lab lab"), json!([0.0]));
    desk.edit("lab/lab.toml", "-DSIZE=3", "-DSIZE=3 -DSPARE=0");
    assert_eq!(desk.marks("--lab lab"), json!([10.0]));
}

#[test]
fn a_library_is_linked_after_the_files_and_only_if_it_may_be_read() {
    let desk = Desk::empty();
    desk.write("lib/course.c", "int number(void) { return 50; }");
    let build = "cc -c course.c && ar rcs libcourse.a course.o";
    assert!(
        Command::new("sh")
            .args(["-c", build])
            .current_dir(desk.path("lib"))
            .status()
            .unwrap()
            .success()
    );
    desk.draft(r#"puts("50");"#, &[("t", "")]);
    desk.write("lab/solution/p.c", program(r#"int number(void); printf("%d\n", number());"#));
    desk.set(&format!("libraries = [\"-L{}\", \"-lcourse\"]", desk.path("lib").display()));
    desk.run("lab check lab --allow-read lib").success();
    if guards::can_test(Guard::Files, "a library out of reach") {
        desk.run("lab check lab").code(2).stderr(contains("add --allow-read"));
    }
}

/// With `src/area.c`, `src/p.c`, `include/area.h`, and a given library in `lib`.
fn desk_with_folders() -> Desk {
    let desk = Desk::empty();
    desk.write("start/lib/course.h", "int side(void);\n");
    desk.write(
        "start/lib/course.c",
        "#include \"course.h\"\nint spare;\nint side(void) { return 3; }\n",
    );
    desk.write("start/include/area.h", "int area(int side);\n");
    desk.write(
        "start/src/area.c",
        "#include \"../include/area.h\"\nint area(int side) { return side; }\n",
    );
    desk.write(
        "answer/src/area.c",
        "#include \"area.h\"\nint area(int side) { return side * side; }\n",
    );
    let main = program(r#"printf("%d\n", area(side()));"#);
    desk.write("answer/src/p.c", format!("#include <course.h>\n#include \"area.h\"\n{main}"));
    desk.run("lab new lab --from answer --starter start --cc 'cc -Iinclude -I lib'")
        .success()
        .stdout(contains("src/area.c, to finish").and(contains("They must make:\n    src/p.c")));
    for part in ["area", "p"] {
        desk.run(&format!("record --lab lab lab/tests/{part}/t.transcript -- p")).stdout("9\n");
    }
    desk
}

#[test]
fn work_in_sub_folders_is_found_however_it_is_handed_in() {
    let desk = desk_with_folders();
    desk.run("lab check lab").success();
    desk.copy("lab/solution", "class/a_whole");
    desk.copy("answer", "class/b_wrapped/project");
    desk.copy("answer/src", "class/c_flat");
    assert_eq!(desk.marks("--lab lab"), json!([22.0, 22.0, 22.0]));
    assert_eq!(desk.json("autotest class/a_whole --lab lab")["structure"]["findings"], json!([]));
}

#[test]
fn a_part_is_named_by_its_name_or_its_file() {
    let desk = desk_with_folders();
    desk.run("init handout --lab lab").success();
    desk.copy("answer", "handout");
    for word in ["area", "src/area.c", "area.c"] {
        let mut command = cargo_bin_cmd!("farnarkle");
        let result = command.current_dir(desk.path("handout")).args(["autotest", word]).assert();
        result.success().stdout(contains("Mark: 10 out of 10 (area 10/10)"));
    }
}

#[test]
fn a_given_library_is_linked_though_the_solution_does_not_use_it() {
    let desk = Desk::empty();
    desk.write("start/course.h", "int three(void);\n");
    desk.write("start/course.c", "int three(void) { return 3; }\n");
    desk.write("answer/p.c", program(r#"puts("3");"#));
    desk.run("lab new lab --from answer --starter start").success();
    desk.run("record --lab lab lab/tests/p/t.transcript -- p").success();
    desk.write(
        "work/p.c",
        format!("#include <course.h>\n{}", program(r#"printf("%d\n", three());"#)),
    );
    assert_eq!(desk.mark_of("work"), 10.0);
}
