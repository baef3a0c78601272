//! Finding the work in a student's folder.

#[path = "common/lab.rs"]
mod lab;

use std::fs;

use farnarkle_lab::farnarkle::{ARKLES, player};
use farnarkle_lab::{Lab, Part};
use lab::{fixture, submit};
use tempfile::tempdir;

fn arkles() -> &'static Part {
    Lab::farnarkle().part(ARKLES).unwrap()
}

/// Reads a folder whose `count_arkles.c` has been given these names. A `+` makes a copy differ.
fn with_arkles_as(names: &[&str]) -> (bool, String) {
    let folder = tempdir().unwrap();
    submit(folder.path(), &[("count_arkles.c", "", "")]);
    let text = fs::read_to_string(fixture("submissions/correct/count_arkles.c")).unwrap();
    for name in names {
        let path = folder.path().join(name.trim_end_matches('+'));
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{text}// {}", name.ends_with('+'))).unwrap();
    }
    let submission = Lab::farnarkle().submission(folder.path()).unwrap();
    let is_found = submission.why_absent(arkles()).is_none();
    let mut remarks = submission.remarks();
    remarks.extend(submission.doubt_about(arkles()));
    (is_found, remarks.join("; "))
}

#[test]
fn a_nearly_right_name_is_used_if_it_has_no_rival() {
    for name in [
        "count_arkle.c",
        "Count_Arkles.C",
        "count_arkles (1).c",
        "count_arkles.c.txt",
        "more/count_arkles.c",
    ] {
        assert_eq!(
            with_arkles_as(&[name]),
            (
                true,
                format!("{name} was taken for count_arkles.c, which is the name that the lab uses")
            )
        );
    }
    assert!(with_arkles_as(&["count_arkle.c", "countarkles.c"]).0);
    assert_eq!(with_arkles_as(&["count_arkles.c", "count_arkle.c+"]), (true, String::new()));
}

#[test]
fn anything_in_doubt_is_named() {
    for (names, seen) in [
        (&["count_arkles1.c", "count_arkles2.c+"][..], "count_arkles1.c and count_arkles2.c were"),
        (&["arkles.c"], "arkles.c was"),
        (&["old/count_arkles.c"], "old/count_arkles.c was"),
        (&["count_arkles.docx"], "count_arkles.docx was"),
    ] {
        let remark = format!("there is no count_arkles.c; {seen} seen, and not used");
        assert_eq!(with_arkles_as(names), (false, remark));
    }
    assert_eq!(with_arkles_as(&["count_arkles.o"]), (false, String::new()));
}

#[test]
fn one_sub_folder_is_used_and_two_are_named() {
    let folder = tempdir().unwrap();
    let read = || Lab::farnarkle().submission(folder.path()).unwrap();
    fs::write(folder.path().join("lab05.zip"), "").unwrap();
    assert_eq!(read().remarks(), ["no work was found; lab05.zip was seen, and not used"]);
    assert!(!read().leaves_out(player(Lab::farnarkle())));

    submit(&folder.path().join("cs1511/lab05"), &[]);
    submit(&folder.path().join("backup"), &[("count_arkles.c", "shared", "both")]);
    assert_eq!(
        read().remarks(),
        ["the work was taken from cs1511/lab05/, out of backup/ and cs1511/lab05/"]
    );
    assert_eq!(read().why_absent(arkles()), None);

    fs::rename(folder.path().join("backup"), folder.path().join("v2")).unwrap();
    assert!(read().remarks()[0].contains("there is work in cs1511/lab05/ and v2/"));
    assert!(read().why_absent(arkles()).is_some());
}

#[test]
fn only_what_could_change_the_mark_is_a_doubt() {
    let right = fs::read_to_string(fixture("submissions/correct/count_arkles.c")).unwrap();
    let other = format!("{right}// Changed.\n");
    for (name, text, doubt) in [
        ("notes.txt", &other, None),
        ("count_arkles (1).c", &other, None),
        ("old/count_arkles.c", &other, None),
        ("copy/count_arkles.c", &right, None),
        ("final/count_arkles.c", &other, Some("there is other work in final/")),
        ("count_arkles.c", &" ".repeat(5 << 20), Some("count_arkles.c was not read")),
    ] {
        let folder = tempdir().unwrap();
        submit(folder.path(), &[]);
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        let doubts = Lab::farnarkle().submission(folder.path()).unwrap().doubts().join("; ");
        assert!(doubt.map_or(doubts.is_empty(), |it| doubts.contains(it)), "{name}: {doubts}");
    }
}

#[test]
fn a_starter_is_no_doubt_until_something_unknown_lies_beside_it() {
    let folder = tempdir().unwrap();
    let doubts = || Lab::farnarkle().submission(folder.path()).unwrap().doubts();
    assert_eq!(doubts(), ["no work was found"]);
    for (name, text) in Lab::farnarkle().starter() {
        fs::write(folder.path().join(name), text).unwrap();
    }
    fs::write(folder.path().join("README.md"), "").unwrap();
    assert!(doubts().is_empty());
    fs::write(folder.path().join("answers.pdf"), "").unwrap();
    assert_eq!(doubts(), ["no work was found; answers.pdf was seen, and not used"]);
}

/// The samples of the format must never change, and the lab's tests could.
#[test]
fn the_labs_examples_are_the_transcripts_that_the_reference_programs_pass() {
    let samples =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures/transcripts");
    for (sample, test) in [
        ("io_test", "farnarkle_io/io_example_0"),
        ("io_test_words", "farnarkle_io/io_example_1"),
        ("count_farnarkles_0", "count_farnarkles/count_farnarkles_example_0"),
        ("count_farnarkles_2", "count_farnarkles/count_farnarkles_example_1"),
        ("count_arkles_2", "count_arkles/count_arkles_example_0"),
        ("count_arkles_1", "count_arkles/count_arkles_example_1"),
        ("play_farnarkle", "play_farnarkle/play_example"),
    ] {
        let sample = samples.join(sample).with_extension("transcript");
        assert!(!sample.is_symlink(), "{sample:?} would change with the lab");
        let own = Lab::farnarkle().file(&format!("tests/{test}.transcript")).unwrap();
        assert_eq!(own, std::fs::read(&sample).unwrap(), "{test}");
    }
}
