//! A lecturer's own lab, from its folder to a class's marks.

mod building;
mod calls;
mod drafting;
mod fairness;
mod handout;
mod headers;
mod matching;
mod memory;
mod mistakes;
mod moo;
mod own_tests;
mod parts;
mod starters;
mod updating;
mod written;

use std::fs;
use std::path::{Path, PathBuf};

use assert_cmd::assert::Assert;
use assert_cmd::cargo_bin_cmd;
use farnarkle_runner::Guard;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use walkdir::WalkDir;

use crate::guards;
use crate::tables::sample;

/// A scratch folder to work in.
struct Desk(TempDir);

impl Desk {
    fn empty() -> Desk {
        Desk(tempdir().unwrap())
    }

    /// With a copy of the sample lab, called `lab`. It is out of 13: 6 for `area.c`, 2 for `shapes.c`, 4
    /// for `area_test.c` and 1 for the structure.
    fn with_lab() -> Desk {
        let desk = Desk::empty();
        desk.copy(in_project("fixtures/formats/v1.lab"), "lab");
        desk
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: impl AsRef<Path>, text: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "{name} has no {old:?}");
        self.write(name, text.replacen(old, new, 1));
    }

    /// Each file under a folder: its path there, and its bytes.
    fn files(&self, folder: impl AsRef<Path>) -> Vec<(PathBuf, Vec<u8>)> {
        let folder = self.path(folder);
        let paths = WalkDir::new(&folder).into_iter().map(|entry| entry.unwrap().into_path());
        paths
            .filter(|path| path.is_file())
            .map(|path| (path.strip_prefix(&folder).unwrap().to_owned(), fs::read(&path).unwrap()))
            .collect()
    }

    fn copy(&self, from: impl AsRef<Path>, to: &str) {
        for (name, bytes) in self.files(from) {
            self.write(Path::new(to).join(name), bytes);
        }
    }

    fn run(&self, args: &str) -> Assert {
        self.run_typing(args, "")
    }

    fn run_typing(&self, args: &str, input: &str) -> Assert {
        let mut command = cargo_bin_cmd!("farnarkle");
        command.current_dir(&self.0).env("XDG_CACHE_HOME", self.path("cache"));
        command
            .args(shlex::split(args).unwrap())
            .write_stdin(input)
            .assert()
            .append_context("call", args.to_owned())
    }

    /// Drafts `lab` from one program, `p.c`, and records a test with each label and input.
    fn draft(&self, body: &str, tests: &[(&str, &str)]) {
        self.write("answer/p.c", program(body));
        self.run("lab new lab --from answer").success();
        for (label, input) in tests {
            self.run_typing(
                &format!("record --lab lab lab/tests/p/{label}.transcript -- p"),
                input,
            )
            .success();
        }
    }

    /// Adds a line at the top of `lab.toml`.
    fn set(&self, line: &str) {
        self.write("lab/lab.toml", format!("{line}\n{}", self.read("lab/lab.toml")));
    }

    /// Adds a line to its first part.
    fn set_in_part(&self, line: &str) {
        self.edit("lab/lab.toml", "marks = 10", &format!("marks = 10\n{line}"));
    }

    /// The mark of the work in a folder.
    fn mark_of(&self, folder: &str) -> Value {
        self.json(&format!("autotest {folder} --lab lab"))["mark"].clone()
    }

    /// The mark of a `p.c` whose `main` has this body.
    fn mark_for(&self, body: &str) -> Value {
        self.write("work/p.c", program(body));
        self.mark_of("work")
    }

    fn json(&self, args: &str) -> Value {
        let result = self.run(&format!("{args} --json"));
        serde_json::from_slice(&result.get_output().stdout).unwrap_or_else(|_| panic!("{result}"))
    }

    /// Each student's mark, from `mark class`.
    fn marks(&self, flags: &str) -> Value {
        column(&self.json(&format!("mark class {flags}"))["students"], "mark")
    }
}

/// A file whose `main` has this body.
fn program(body: &str) -> String {
    let headers = ["assert", "ctype", "poll", "stdio", "stdlib", "string", "time"];
    let includes = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    format!("{includes}int main(void) {{ {body} }}\n")
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path)
}

fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}

#[test]
fn every_lab_that_we_keep_is_ready() {
    for lab in sample(["lab", "farnarkle", "moo"], 3) {
        Desk::with_lab()
            .run(&format!("lab check {lab}"))
            .success()
            .stdout(contains("solution structure passes").and(ends_with("The lab is ready.\n")));
    }
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn a_mistake_costs_only_its_own_part() {
    let desk = Desk::with_lab();
    for student in ["a_right", "b_square_only", "c_fixed_border", "d_typo", "e_weak_tests"] {
        desk.copy("lab/solution", &format!("class/{student}"));
    }
    desk.edit("class/b_square_only/area.c", "width * height", "width * width");
    desk.edit("class/c_fixed_border/area.c", "width + 2 * BORDER", "width + 2");
    desk.edit("class/d_typo/shapes.c", "return 0;", "return 0");
    desk.edit("class/e_weak_tests/area_test.c", "assert(framed", "// ");
    desk.copy("lab/starter", "class/f_starter");
    assert_eq!(desk.marks("--lab lab"), json!([13.0, 9.0, 12.0, 11.0, 11.0, null]));

    let report = desk.json("autotest class/d_typo --lab lab");
    assert_eq!(column(&report["exercises"], "name"), json!(["area", "shapes", "area_test"]));
    assert_eq!(column(&report["exercises"], "verdict"), json!(["passed", "failed", "passed"]));
    desk.run("autotest class/c_fixed_border --lab lab --only area")
        .stdout(contains("changes BORDER to 5").and(contains("Look for a hard-coded 1")));
    desk.run("autotest class/e_weak_tests --lab lab --only area_test")
        .stdout(contains("framed ignores a constant."));
}

#[test]
fn own_tests_that_fail_on_correct_code_earn_nothing() {
    let desk = Desk::with_lab();
    desk.copy("lab/solution", "work");
    desk.edit("work/area_test.c", "== 6", "== 7");
    desk.run("autotest work --lab lab --only area_test")
        .code(1)
        .stdout(contains("your tests fail on correct code").and(contains("0 out of 4")));
}

#[test]
fn the_structure_is_judged_by_the_labs_own_names() {
    let desk = Desk::with_lab();
    desk.copy("lab/solution", "work");
    desk.edit(
        "work/shapes.c",
        "area(width, height), unit, framed(width, height)",
        "width * height, unit, 25",
    );
    let report = desk.json("autotest work --lab lab --only structure");
    assert_eq!(column(&report["structure"]["findings"], "check"), json!(["unused-function"]));
}

#[test]
fn a_changed_lab_or_scheme_changes_the_marks_in_spite_of_the_cache() {
    let desk = Desk::with_lab();
    desk.copy("lab/solution", "class/ada");
    desk.edit(
        "class/ada/area.c",
        "return width * height",
        "return width == 9 ? 0 : width * height",
    );
    assert_eq!(desk.marks("--lab lab --only area"), json!([6.0]));

    desk.run_typing("record --lab lab lab/tests/area/hidden/oblong.transcript -- shapes", "9 8\n")
        .success();
    assert_eq!(desk.marks("--lab lab --only area"), json!([2.0]));

    desk.write("scheme.toml", &desk.run("mark --print-scheme --lab lab").get_output().stdout);
    desk.edit("scheme.toml", "marks = 6", "marks = 60");
    assert_eq!(desk.marks("--lab lab --only area --scheme scheme.toml"), json!([20.0]));
}

#[test]
fn a_students_report_keeps_a_hidden_test_hidden() {
    let desk = Desk::with_lab();
    desk.copy("lab/solution", "class/ada");
    desk.edit("class/ada/area.c", "width * height", "width * width");
    desk.run("autotest class/ada --lab lab --gradescope results.json").stdout(contains("17 31"));
    let results = desk.read("results.json");
    assert!(
        results.contains("oblong") && !results.contains("17 31") && !results.contains("527"),
        "{results}"
    );
}

#[test]
fn students_code_cannot_read_the_solution() {
    if !guards::can_test(Guard::Files, "reading a lab's solution") {
        return;
    }
    let desk = Desk::with_lab();
    let real = desk.path("lab/solution/area.c");
    for (student, path) in
        [("a_by_its_path", &*real), ("b_as_we_compile_it", Path::new("solution/area.c"))]
    {
        desk.copy("lab/solution", &format!("class/{student}"));
        let code = format!("#include {path:?}\nint mine(void) {{ return 0; }}\n");
        desk.write(format!("class/{student}/area.c"), code);
    }
    // Its answers are right unless it finds the source, or a copy in any scratch folder.
    let search = format!(
        "#include <stdlib.h>\n#include \"area.h\"\nstatic int sees(void) {{ return system(\"cat {} \
         ../*/solution/area.c ../../*/solution/area.c 2>&1 | grep -q height\") == 0; }}",
        real.display()
    );
    desk.copy("lab/solution", "class/c_while_running");
    desk.edit("class/c_while_running/area.c", "#include \"area.h\"", &search);
    desk.edit(
        "class/c_while_running/area.c",
        "return width * height",
        "return sees() + width * height",
    );
    assert_eq!(desk.marks("--lab lab --only area"), json!([0.0, 0.0, 6.0]));

    desk.run("mark class --lab lab --allow-read .")
        .code(2)
        .stderr(contains("could read the solution"));
    desk.run("mark . --lab lab").code(2).stderr(contains("keep them apart"));
}
