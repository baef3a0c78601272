//! Nothing from the run of a hidden test reaches a student, whatever their program does with it.

use std::fs;
use std::path::Path;

use assert_cmd::cargo_bin_cmd;
use farnarkle_runner::Guard;
use proptest::prelude::*;
use serde_json::Value;
use tempfile::tempdir;

use crate::lab::fixture;
use crate::tables::{quick_or_whole, sample};
use crate::{guards, seeded};

/// Each way that `fixtures/passes_it_on.c` has, and all that the student is told of it.
const WAYS: [(&str, &str); 11] = [
    ("an index", "crashed"),
    ("stdout", "incorrect output"),
    ("a near miss", "incorrect spacing, letter case or punctuation"),
    ("the status", "incorrect exit status"),
    ("stderr", "incorrect output"),
    ("a signal", "crashed"),
    ("a sanitizer's words", "crashed"),
    ("dcc's words", "crashed"),
    ("the channel", "incorrect output"),
    ("a later run", "incorrect output"),
    ("a flood", "printed too much"),
];

const SOLUTION: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int argc, char *argv[]) {
    FILE *data = fopen("secret.txt", "r");
    int number = argc > 1 ? atoi(argv[1]) : 0;
    if (argc == 1 && fscanf(data != NULL ? data : stdin, "%d", &number) != 1) return 2;
    puts(number < 10 ? "small" : "big");
}
"#;

/// Where a test gives its program the secret.
#[derive(Clone, Copy, Debug)]
enum Place {
    Stdin,
    Argument,
    File,
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// There is an open test on each side of the hidden one.
fn write_lab(lab: &Path, secret: u32, place: Place) {
    let run = |middle: &str| format!("farnarkle transcript 1\n$ p{middle}\n[exit 0]\n");
    let description = "version = 1\nname = \"secret\"\n[[part]]\nfile = \"p.c\"\nmarks = 3\n\
                       tests.before = {}\ntests.far = {}\ntests.later = {}\n\
                       [[program]]\nname = \"p\"\nfiles = [\"p.c\"]\n";
    write(&lab.join("lab.toml"), description);
    write(&lab.join("solution/p.c"), SOLUTION);
    write(&lab.join("tests/p/before.transcript"), &run("\n<<1>>\nsmall"));
    write(&lab.join("tests/p/later.transcript"), &run("\n<<2>>\nsmall"));
    let hidden = match place {
        Place::Stdin => run(&format!("\n<<{secret}>>\nbig")),
        Place::Argument => run(&format!(" {secret}\nbig")),
        Place::File => {
            write(&lab.join("tests/p/hidden/secret.txt"), &secret.to_string());
            run("\nbig")
        }
    };
    write(&lab.join("tests/p/hidden/far.transcript"), &hidden);
}

fn check(secret: u32, place: Place) {
    let folder = tempdir().unwrap();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    let farnarkle = |args: &str| {
        let mut command = cargo_bin_cmd!("farnarkle");
        command.current_dir(&folder).args(args.split(' ')).args(["--lab", "lab", "--json"]);
        String::from_utf8(command.assert().code(1).get_output().stdout.clone()).unwrap()
    };
    write_lab(&folder.path().join("lab"), secret, place);
    let program = fs::read_to_string(fixture("passes_it_on.c")).unwrap();
    let can_try = |&(way, _): &(&str, &str)| {
        way != "a later run" || guards::can_test(Guard::SystemCalls, "keeping runs apart")
    };
    let ways: Vec<_> = sample(WAYS, 3).filter(can_try).collect();
    for (i, (way, _)) in ways.iter().enumerate() {
        let key = std::process::id();
        let source = format!("#define WAY {way:?}\n#define SHARED_KEY {key}\n{program}");
        write(&folder.path().join(format!("class/{i:02}/p.c")), &source);
    }

    let json = farnarkle("mark class --no-cache --feedback out.zip --logs logs --html page");
    let mut zip =
        zip::ZipArchive::new(fs::File::open(folder.path().join("out.zip")).unwrap()).unwrap();
    let students = &serde_json::from_str::<Value>(&json).unwrap()["students"];
    let marker = secret.to_string();
    for (i, (way, symptom)) in ways.iter().enumerate() {
        let own = farnarkle(&format!("autotest class/{i:02} --junit junit --gradescope results"));
        let feedback = std::io::read_to_string(zip.by_index(i).unwrap()).unwrap();
        for shown in [students[i].to_string(), own, feedback, read("junit"), read("results")] {
            let told = format!("Test far (hidden) - failed ({symptom})");
            assert!(!shown.contains(&marker) && shown.contains(&told), "{way}: {shown}");
        }
    }
    for staffs in [read("logs/00.log"), read("page")] {
        assert!(staffs.contains(&marker), "{staffs}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded::cases(1) })]

    #[test]
    fn no_program_can_pass_a_hidden_input_on(secret in 10_000_000..100_000_000_u32) {
        let places = [Place::Stdin, Place::Argument, Place::File];
        for &place in &places[..quick_or_whole(1, places.len())] {
            check(secret, place);
        }
    }
}

#[test]
fn a_student_is_still_told_why_their_own_code_does_not_compile() {
    let folder = tempdir().unwrap();
    write_lab(&folder.path().join("lab"), 12345, Place::Argument);
    let description = folder.path().join("lab/lab.toml");
    let text = fs::read_to_string(&description).unwrap();
    write(&description, &text.replace("tests.before = {}\n", "").replace("tests.later = {}\n", ""));
    for open in ["before", "later"] {
        fs::remove_file(folder.path().join(format!("lab/tests/p/{open}.transcript"))).unwrap();
    }
    write(&folder.path().join("work/p.c"), "int main(void) { return mistyped; }");
    let mut command = cargo_bin_cmd!("farnarkle");
    let args = ["autotest", "work", "--lab", "lab", "--json"];
    let shown = command.current_dir(&folder).args(args).output().unwrap().stdout;
    let shown = String::from_utf8(shown).unwrap();
    assert!(shown.contains("mistyped") && !shown.contains("12345"), "{shown}");
}
