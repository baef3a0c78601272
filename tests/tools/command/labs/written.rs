//! Programs that write files.

use super::*;

const RECORD: &str = "record --lab lab lab/tests/p/t.transcript -- p";

/// Writes `size` bytes of a string of C.
fn writes(name: &str, text: &str, size: usize) -> String {
    format!(
        "{{ FILE *f = fopen(\"{name}\", \"w\"); fwrite(\"{text}\", 1, {size}, f); fclose(f); }}"
    )
}

fn report_for(desk: &Desk, body: &str) -> Assert {
    desk.write("work/p.c", program(body));
    desk.run("autotest work --lab lab")
}

#[test]
fn a_text_file_gets_a_difference() {
    let desk = Desk::empty();
    desk.draft(&writes(".scores", r"a\nright\n", 8), &[("t", "")]);
    assert_eq!(desk.read("lab/tests/p/t.out/.scores"), "a\nright\n");
    desk.run("lab check lab").success();
    report_for(&desk, &writes(".scores", r"a\nright \n", 9)).code(1).stdout(
        contains("incorrect file .scores").and(contains("line 2")).and(contains(r"right·\n")),
    );
    // The right file is not in the program's folder as data.
    let copies = "return system(\"cp t.out/.scores . 2>/dev/null; true\");";
    report_for(&desk, copies).code(1).stdout(contains("did not write .scores"));
    report_for(&desk, &(writes(".scores", r"a\nright\n", 8) + &writes("more", "x", 1))).success();
}

#[test]
fn a_binary_file_gets_its_size_and_first_wrong_byte() {
    let desk = Desk::empty();
    desk.draft(&writes("out.bin", r"\0\1\2\3", 4), &[("t", "")]);
    report_for(&desk, &writes("out.bin", r"\0\1\7", 3)).code(1).stdout(
        contains("has 3 bytes, and the right one has 4")
            .and(contains("at byte 2"))
            .and(contains("expected: 0x02\n    found:    0x07")),
    );
}

#[test]
fn a_link_is_not_followed() {
    let desk = Desk::empty();
    desk.draft(&writes("out", "secret", 6), &[("t", "")]);
    let right = desk.path("lab/tests/p/t.out/out");
    let links =
        format!("int symlink(const char *, const char *); return symlink({right:?}, \"out\");");
    report_for(&desk, &links).code(1).stdout(contains("did not write out"));
}

#[test]
fn a_near_miss_with_a_wrong_file_earns_nothing() {
    let desk = Desk::empty();
    desk.draft(&format!("puts(\"Done\"); {}", writes("out", "a", 1)), &[("t", "")]);
    desk.set("near_miss = 0.5");
    assert_eq!(desk.mark_for(&format!("puts(\"done\"); {}", writes("out", "a", 1))), 5.0);
    assert_eq!(desk.mark_for(&format!("puts(\"done\"); {}", writes("out", "b", 1))), 0.0);
}

#[test]
fn data_is_compared_only_if_the_solution_writes_to_it() {
    let desk = Desk::empty();
    desk.draft(&writes("same", "a", 1), &[]);
    desk.write("lab/tests/p/same", "a");
    desk.write("lab/tests/p/only_read", "a");
    desk.run(RECORD).success();
    assert_eq!(desk.files("lab/tests/p/t.out"), [("same".into(), b"a".to_vec())]);
    desk.run("lab check lab").code(1).stdout(contains("start with the right same"));
}

#[test]
fn a_hidden_tests_file_stays_hidden() {
    let desk = Desk::empty();
    let body = "FILE *f = fopen(\"out\", \"w\"); for (int c; (c = getchar()) != EOF;) fputc(c, f); fclose(f);";
    desk.draft(body, &[("t", "open\n"), ("hidden/h", "marker\n")]);
    desk.run("init handout --lab lab").success();
    let handed_out = desk.files("handout");
    assert!(handed_out.iter().any(|(path, _)| path.ends_with("t.out/out")));
    assert!(handed_out.iter().all(|(_, bytes)| !bytes.starts_with(b"marker")));
    desk.write("work/p.c", program(&writes("out", r"open\n", 5)));
    let report = desk.json("autotest work --lab lab").to_string();
    assert!(report.contains("incorrect output") && !report.contains("marker"), "{report}");

    fs::rename(desk.path("lab/tests/p/t.transcript"), desk.path("lab/tests/p/u.transcript"))
        .unwrap();
    desk.run("init handout --lab lab").code(2).stderr(contains("t.out/ has no transcript"));
}

#[test]
fn a_lab_is_not_ready_while_a_file_is_not_compared() {
    let desk = Desk::empty();
    desk.draft(&format!("puts(\"ok\"); {}", writes("out", "a", 1)), &[("t", "")]);
    fs::remove_dir_all(desk.path("lab/tests/p/t.out")).unwrap();
    desk.run("lab check lab").code(1).stdout(contains("farnarkle lab update"));
    desk.run("lab update lab").success().stdout(contains("It now writes out."));
    desk.run("lab check lab").success();

    desk.write("lab/tests/p/old", "a");
    desk.edit("lab/solution/p.c", "puts(", "remove(\"old\"); puts(");
    desk.run("lab check lab").code(1).stdout(contains("removes old"));
}

#[test]
fn files_past_the_limit_are_refused() {
    let desk = Desk::empty();
    let body = "for (char name[] = \"a\"; *name < 'c'; ++*name) { \
                FILE *f = fopen(name, \"w\"); fseek(f, 9 << 20, SEEK_SET); fputc(1, f); fclose(f); }";
    desk.draft(body, &[]);
    desk.run(RECORD).code(2).stderr(contains("16 MB in all"));
    assert!(desk.files("lab/tests").is_empty());
}
