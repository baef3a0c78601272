//! Classes of correct submissions, no two of them the same. If `BASELINE` names another build of
//! `farnarkle`, that marks the same classes, and the ratios are printed. If `COURSE_AUTOTEST` is
//! the command for the course's own tool, such as `python3 autotest.py`, that runs the same tests.
//! With `DCC`, which is the path of the course's compiler, it runs them with that too.

mod course;
#[path = "../../../../tests/tools/common/lab.rs"]
mod lab;
mod measure;
mod watch;

use std::path::Path;
use std::{env, fs};

use farnarkle_lab::farnarkle::rust_starter;
use farnarkle_lab::{Lab, Language};
use measure::{FARNARKLE, measure};
use tempfile::{TempDir, tempdir};

fn main() {
    course::compare_on_farnarkle(&lab::fixture("submissions/correct"));
    course::compare_on_moo();
    watch::compare_with_a_whole_run();
    for (language, size) in [(Language::C, 30), (Language::Rust, 30), (Language::C, 300)] {
        let (folder, cache) = (class(language, size), tempdir().unwrap());
        let (class, name) = (folder.path().to_string_lossy(), format!("{size} in {language:?}"));
        let variable = format!("XDG_CACHE_HOME={}", cache.path().display());
        let mark = ["env", &variable, FARNARKLE, "mark", &class];
        let empty_first =
            ["sh", "-c", "rm -rf \"$0\"/farnarkle && exec \"$@\"", cache.path().to_str().unwrap()];
        if let Some(first) = measure(&format!("mark {name}"), &[&empty_first[..], &mark].concat()) {
            let again = measure(&format!("mark {name}, again"), &mark);
            let baseline = env::var("BASELINE")
                .ok()
                .and_then(|it| measure(&format!("mark {name}, baseline"), &[&it, "mark", &class]));
            again.iter().for_each(|again| println!("  again / first = {:.4}", again / first));
            baseline
                .iter()
                .for_each(|baseline| println!("  first / baseline = {:.2}", first / baseline));
        }
        if language == Language::C {
            let state = cache.path().join("state");
            measure(
                &format!("tournament {name}"),
                &[FARNARKLE, "tournament", &class, "--state", &state.to_string_lossy()],
            );
        }
    }
}

fn class(language: Language, size: usize) -> TempDir {
    let class = tempdir().unwrap();
    for student in 0..size {
        let folder = class.path().join(format!("s{student}"));
        if language == Language::C {
            lab::submit(&folder, &[]);
        } else {
            rust_starter().iter().for_each(|(name, text)| write(&folder.join(name), text));
            Lab::farnarkle()
                .solved(language, None)
                .files()
                .iter()
                .for_each(|(name, text)| write(&folder.join(name), text));
        }
        let submission = Lab::farnarkle().submission(&folder).unwrap();
        for (name, text) in
            submission.files().into_iter().filter(|(name, _)| !name.ends_with(".toml"))
        {
            write(
                &folder.join(name),
                [text, format!("// Student {student}\n").as_bytes()].concat(),
            );
        }
    }
    class
}

fn write(path: &Path, text: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
