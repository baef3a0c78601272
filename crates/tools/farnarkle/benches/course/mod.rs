//! One student's tests, beside the course's own autotest on the same ones.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use farnarkle_lab::{Lab, TestKind};
use farnarkle_transcript::quote;
use tempfile::tempdir;

use crate::measure::{FARNARKLE, measure};

/// What the course's tool needs to check memory as ours does.
const SANITIZED: &str = "cc -fsanitize=address,undefined -fno-sanitize-recover=all";

/// Ours has its sanitizers each time. The course's has plain `cc`, and then the `DCC` that is named.
pub(crate) fn compare_on_farnarkle(work: &Path) {
    let tests = tempdir().unwrap();
    Command::new(FARNARKLE).args(["autotest", "--export"]).arg(tests.path()).output().unwrap();
    let list = tests.path().join("tests.txt");
    let exported = fs::read_to_string(&list).unwrap();
    let dcc = env::var("DCC").ok().map(|dcc| ("autotest beside dcc", dcc));
    for (name, cc) in [("autotest beside cc", "cc".to_owned())].into_iter().chain(dcc) {
        let build = format!("env CC={cc} sh autotest_build.sh");
        fs::write(&list, exported.replace("sh autotest_build.sh", &build)).unwrap();
        compare(name, work, &[], tests.path());
    }
}

/// Only Moo's transcripts are run, as the course's tool has no faults. Ours then checks the structure too,
/// which that tool cannot.
pub(crate) fn compare_on_moo() {
    let lab = Lab::open(Path::new("moo")).unwrap();
    let (work, tests) = (tempdir().unwrap(), tempdir().unwrap());
    for file in &lab.solution {
        fs::write(work.path().join(&file.name), &file.text).unwrap();
    }
    let (mut text, mut flags) =
        ("optional_files=[\"moo.h\"]\n".to_owned(), vec!["--lab=moo".to_owned()]);
    for part in &lab.parts {
        for test in &part.tests {
            let TestKind::Transcript(transcript) = &test.kind else { continue };
            let (line, run) = (&lab.lines[test.line], transcript);
            let command = quote(run.command().iter().map(String::as_str));
            let _ = writeln!(
                text,
                "{label} files={files:?} program={name:?} compile_commands=[\"{SANITIZED} -o {name}\"] \
                 command=\"./{command}\" stdin=\"{stdin}\" expected_stdout=\"{stdout}\"",
                label = test.label,
                files = line.files,
                name = line.name,
                stdin = run.stdin().escape_ascii(),
                stdout = run.stdout().escape_ascii(),
            );
            flags.push(format!("--only={}", part.name));
        }
    }
    flags.dedup();
    fs::write(tests.path().join("tests.txt"), text).unwrap();
    compare("autotest on transcripts", work.path(), &flags, tests.path());
    flags.push("--only=structure".to_owned());
    compare("autotest with the structure", work.path(), &flags, tests.path());
}

fn compare(name: &str, work: &Path, flags: &[String], tests: &Path) {
    let (work, tests) = (work.to_string_lossy(), tests.to_string_lossy());
    let mut command = vec![FARNARKLE, "autotest", &work];
    command.extend(flags.iter().map(String::as_str));
    let ours = measure(name, &command);
    let Ok(course) = env::var("COURSE_AUTOTEST") else { return };
    let script = format!("cd \"$0\" && exec {course} -a \"$1\"");
    let theirs = measure(&format!("{name}, the course's"), &["sh", "-c", &script, &work, &tests]);
    if let Some((ours, theirs)) = ours.zip(theirs) {
        println!("  ours / the course's = {:.2}", ours / theirs);
    }
}
