//! A class as it arrives, the people in it, and the files that carry their marks away.

mod decisions;
mod holds;

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use assert_cmd::assert::Assert;
use assert_cmd::cargo_bin_cmd;
use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::lab;

/// Only one quick test counts.
const SCHEME: &str = "version = 1\n[count_farnarkles]\nmarks = 10\n[count_farnarkles.tests]\ncount_farnarkles_example_1 = 1\n";
const WORK: &str = "count_farnarkles.c";
/// The tests share one cache, since most of them mark the same two files.
const SHARED_CACHE: &str = env!("CARGO_TARGET_TMPDIR");

type Files = Vec<(String, Vec<u8>)>;

fn right() -> Vec<u8> {
    fs::read(lab::fixture("submissions/correct").join(WORK)).unwrap()
}

/// It gets only a few pairs wrong, since each wrong answer takes time to study.
fn wrong() -> Vec<u8> {
    let right = String::from_utf8(right()).unwrap();
    right
        .replace("return total;", "if (left[0] == 6 && left[1] == 3) return 7;\nreturn total;")
        .into()
}

fn files<const N: usize>(files: [(&str, Vec<u8>); N]) -> Files {
    files.map(|(name, bytes)| (name.replace('*', WORK), bytes)).into()
}

fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn write(folder: &Path, files: &Files) {
    for (name, bytes) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
}

fn mark(folder: &Path, args: &str) -> Assert {
    mark_with_cache(folder, args, Path::new(SHARED_CACHE))
}

fn mark_with_cache(folder: &Path, args: &str, cache: &Path) -> Assert {
    fs::write(folder.join("scheme.toml"), SCHEME).unwrap();
    let mut command = cargo_bin_cmd!("farnarkle");
    command.current_dir(folder).env("XDG_CACHE_HOME", cache);
    command.args(["mark", "--json", "--scheme", "scheme.toml"]).args(args.split(' ')).assert()
}

fn column(result: &Assert, field: &str) -> Value {
    let report: Value = serde_json::from_slice(&result.get_output().stdout).unwrap();
    report["students"].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

/// The reports in `out.zip`, by name.
fn feedback(folder: &Path) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(fs::File::open(folder.join("out.zip")).unwrap()).unwrap();
    let count = zip.len();
    let report = |i| {
        let file = zip.by_index(i).unwrap();
        (file.name().to_owned(), std::io::read_to_string(file).unwrap())
    };
    (0..count).map(report).collect()
}

#[test]
fn the_same_work_gets_the_same_mark_by_every_route() {
    let own_zip = zip(&files([("lab05/*", right()), ("__MACOSX/lab05/._*", wrong())]));
    let give = |work| tar(&files([("*", work)]));
    let layouts = [
        (
            "folders",
            files([("al.zip", own_zip.clone()), ("bo/lab05/*", wrong()), ("stray.txt", vec![])]),
        ),
        (
            "git",
            files([
                ("al/.git/HEAD", vec![]),
                ("al/*", right()),
                ("bo/.git/HEAD", vec![]),
                ("bo/src/*", wrong()),
            ]),
        ),
        (
            "give",
            files([
                ("mon/z1111111/submission.tar", give(right())),
                ("tue/z2222222/submission.tar", give(wrong())),
            ]),
        ),
        (
            "Moodle",
            files([
                ("Al A_7_assignsubmission_file_/mine.zip", own_zip),
                ("Al A_7_assignsubmission_onlinetext/onlinetext.html", vec![]),
                ("Bo B_8_assignsubmission_file_*", wrong()),
            ]),
        ),
        (
            "Canvas",
            files([
                ("aal_7_90_*", wrong()),
                ("aal_LATE_7_91_count_farnarkles-1.c", right()),
                ("bbo_8_92_*", wrong()),
            ]),
        ),
    ];
    let folder = tempdir().unwrap();
    for (layout, class) in layouts {
        let wrapped =
            class.iter().map(|(name, bytes)| (format!("lab 5/{name}"), bytes.clone())).collect();
        write(&folder.path().join(layout), &class);
        write(folder.path(), &files([("class.zip", zip(&class)), ("class.tar", tar(&wrapped))]));
        for route in [layout, "class.zip", "class.tar"] {
            let result = mark(folder.path(), route)
                .code(1)
                .stderr(contains(format!("The layout is {layout},")));
            assert_eq!(column(&result, "mark"), json!([10.0, 0.0]), "{layout} by {route}");
        }
    }
    mark(folder.path(), "folders").stderr(contains("Passed over stray.txt"));
    let mut tournament = cargo_bin_cmd!("farnarkle");
    tournament
        .current_dir(&folder)
        .args(["tournament", "class.zip", "--json"])
        .assert()
        .stdout(contains("bbo_8"));
}

#[test]
fn a_bad_archive_costs_only_its_owner() {
    let good = zip(&files([("*", right())]));
    let nested = (0..4).fold(good.clone(), |inner, _| zip(&files([("inner.zip", inner)])));
    let crowd = (0..10_001).map(|i| (i.to_string(), vec![])).collect();
    let mut class = zip(&files([
        ("a/cut.zip", good[..good.len() / 2].to_vec()),
        ("b/nested.zip", nested),
        ("c/crowd.zip", zip(&crowd)),
        ("d/*", b"flipped".to_vec()),
        ("e/out.zip", zip(&files([("../../../escaped", vec![]), ("*", right())]))),
    ]));
    let place = class.windows(7).position(|it| it == b"flipped").unwrap();
    class[place] ^= 1;
    let folder = tempdir().unwrap();
    write(folder.path(), &files([("class.zip", class), ("cut.zip", good[..40].to_vec())]));

    let result = mark(folder.path(), "class.zip");
    assert_eq!(column(&result, "mark"), json!([null, null, null, null, 10.0]));
    let is_held: Vec<bool> =
        column(&result, "held").as_array().unwrap().iter().map(Value::is_string).collect();
    assert_eq!(is_held, [true, true, true, true, false]);
    let whys = ["damaged", "at most 3 deep", "10000 files", "damaged", "leads outside"];
    for (notes, why) in column(&result, "notes").as_array().unwrap().iter().zip(whys) {
        assert!(notes.to_string().contains(why), "{notes}");
    }
    mark(folder.path(), "cut.zip").code(2).stderr(contains("damaged"));
}

#[test]
fn one_students_folder_is_no_class() {
    let folder = tempdir().unwrap();
    lab::submit(&folder.path().join("al"), &[]);
    write(
        folder.path(),
        &files([
            ("al/first/*", wrong()),
            ("al/second/*", wrong()),
            ("bo/lab05/*", right()),
            ("bo/old/*", wrong()),
            ("bo/docs/notes.txt", vec![]),
        ]),
    );
    for student in ["al", "bo"] {
        mark(folder.path(), student).code(2).stderr(contains("farnarkle autotest"));
    }
}

#[test]
fn one_command_goes_from_the_download_to_the_upload() {
    let pair = |zids: &str, work| [format!("// lab pair: {zids}\n").into_bytes(), work].concat();
    let class = files([
        ("Al_1_assignsubmission_file/*", pair("z1111111  z2222222", right())),
        ("Cy <b>_3_assignsubmission_file/*", pair("z3333333  z4444444", right())),
        ("Di_4_assignsubmission_file/*", wrong()),
        ("Nobody_9_assignsubmission_file/*", right()),
    ]);
    let worksheet = |marks: [&str; 5]| {
        let row = |(i, name): (usize, &str)| {
            format!(
                "Participant {0},{name},z{0}{0}{0}{0}{0}{0}{0}@example.edu,{1},5.00\r\n",
                i + 1,
                marks[i]
            )
        };
        let rows: String =
            ["Al", "Bo", "Cy <b>", "Di", "Ed"].into_iter().enumerate().map(row).collect();
        format!("\u{feff}Identifier,Full name,Email address,Grade,Maximum Grade\r\n{rows}")
    };
    let folder = tempdir().unwrap();
    write(
        folder.path(),
        &files([("class.zip", zip(&class)), ("in.csv", worksheet([""; 5]).into())]),
    );
    let result = mark(
        folder.path(),
        "class.zip --roster in.csv --gradebook out.csv --feedback out.zip --html class.html",
    );
    let result = result.code(1).stderr(
        contains("conflict with Di")
            .and(contains("Nobody_9_assignsubmission_file: held: it matches nobody")),
    );

    assert_eq!(column(&result, "full_name"), json!(["Al", "Cy <b>", "Di", null, "Bo", "Ed"]));
    assert_eq!(column(&result, "shared_from")[4], "Al_1_assignsubmission_file");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("out.csv"), worksheet(["5", "5", "5", "0", ""]));
    assert!(
        read("class.html").contains("mark shared from") && !read("class.html").contains("Cy <b>")
    );

    let reports = feedback(folder.path());
    for (student, words) in [
        ("Bo_2", "your lab partner"),
        ("Di_4", "farnarkle autotest --test count_farnarkles_example_1"),
    ] {
        let text = &reports[&format!("{student}_assignsubmission_file/feedback.txt")];
        assert!(text.contains(words) && !text.contains("scheme.toml"), "{text}");
    }
    mark(folder.path(), "class.zip --roster in.csv --gradebook in.csv")
        .code(2)
        .stderr(contains("one of the inputs"));
}

#[test]
#[ignore = "slow, so .ci/run runs it"]
fn only_new_work_is_compiled_again() {
    let folder = tempdir().unwrap();
    write(folder.path(), &files([("class/al/*", right()), ("class/bo/*", wrong())]));
    let entries = || {
        let stamp =
            |entry: fs::DirEntry| (entry.path(), std::os::unix::fs::DirEntryExt::ino(&entry));
        fs::read_dir(folder.path().join("cache/farnarkle"))
            .unwrap()
            .flatten()
            .map(stamp)
            .collect::<BTreeMap<_, _>>()
    };
    let mark = |args| mark_with_cache(folder.path(), args, &folder.path().join("cache"));
    let marks = |args| column(&mark(args), "mark");
    assert_eq!(marks("class"), json!([10.0, 0.0]));
    let first = entries();
    assert_eq!((marks("class"), entries()), (json!([10.0, 0.0]), first.clone()));

    write(
        folder.path(),
        &files([("class/al/*", wrong()), ("class/cy/*", [right(), b"\n".into()].concat())]),
    );
    assert_eq!((marks("class"), entries().len()), (json!([0.0, 0.0, 10.0]), first.len() + 1));
    entries().keys().for_each(|path| fs::write(path, "damaged").unwrap());
    assert_eq!(marks("class"), json!([0.0, 0.0, 10.0]));
    mark("class --allow-read .").stderr(contains("No results are kept"));
}
