//! Building and running a drill. That happens in a copy, so the student's folder gains nothing.

use std::fs;
use std::io;
use std::path::Path;
use std::time::Duration;

use farnarkle_cc::{Compiler, Settings, cause_of, is_ignored};
use farnarkle_runner::{Ending, Job, Outcome, scratch};
use farnarkle_transcript::{excerpt, first_difference};
use walkdir::WalkDir;

use crate::Drill;
use crate::lesson::unlearnt;

const MOST_FILES: usize = 200;
const LARGEST_FILE: u64 = 1 << 20;

/// Checks drills. The code is the student's own and runs on their own machine, so it has limits but
/// is not confined.
#[derive(Debug)]
pub struct Checker {
    compiler: Compiler,
}

impl Checker {
    /// A checker that uses this C compiler, and these limits.
    pub fn new(settings: Settings) -> Checker {
        Checker { compiler: Compiler::new(settings) }
    }

    /// The files that a drill starts with.
    pub fn files_of(&self, drill: &Drill) -> io::Result<Vec<(String, Vec<u8>)>> {
        let mut files: Vec<_> = drill
            .files
            .iter()
            .map(|(name, text)| (name.clone(), text.clone().into_bytes()))
            .collect();
        files.push(("TASK.txt".to_owned(), format!("{}\n", drill.task()).into_bytes()));
        for (name, old) in &drill.stale {
            let folder = scratch()?;
            fs::write(folder.path().join(name), old)?;
            let outcome = self.shell(folder.path(), &format!("$CC -c {name}"), true, "")?;
            let object = name.replace(".c", ".o");
            let bytes = fs::read(folder.path().join(&object)).map_err(|_| {
                io::Error::other(format!(
                    "the drills need a C compiler; check --cc. It said:\n{}",
                    excerpt(&outcome.stderr)
                ))
            })?;
            files.push((object, bytes));
        }
        Ok(files)
    }

    /// What is still wrong with the student's version in `folder`, or `None` if it is done.
    pub fn check(&self, drill: &Drill, folder: &Path) -> io::Result<Option<String>> {
        let copy = scratch()?;
        if let Err(why) = copy_work(folder, copy.path()) {
            return Ok(Some(format!(
                "This drill cannot be read: {why}. To start it again, delete its folder.\n"
            )));
        }
        let (build, run) = match drill.language() {
            "c" => ("sh -e build.sh", "./program"),
            _ => ("cargo build --offline --quiet --target-dir target", "target/debug/program"),
        };
        let built = self.shell(copy.path(), build, true, "")?;
        if built.ending == Ending::Exited(127) && drill.language() == "rust" {
            return Ok(Some("This drill needs Rust, from https://rustup.rs. To stop after the C drills, add --lang c.\n".to_owned()));
        } else if built.ending != Ending::Exited(0) {
            let typed = if drill.language() == "c" { "sh build.sh" } else { "cargo build" };
            let said = String::from_utf8_lossy(&built.stderr)
                .replace(&format!("{}/", copy.path().display()), "");
            let said =
                if let Ending::Exited(_) = built.ending { said } else { built.ending.to_string() };
            return Ok(Some(format!(
                "`{typed}` stops, and says:\n{}",
                excerpt(said.trim_end().as_bytes())
            )));
        }

        let ran = self.shell(copy.path(), &format!("exec {run}"), false, &drill.input)?;
        if let Some(difference) = first_difference(drill.output.as_bytes(), &ran.stdout, false) {
            let printed = excerpt(&[ran.stdout, ran.stderr].concat());
            return Ok(Some(format!(
                "It builds, but it prints:\n{printed}It should print:\n{}{difference}",
                excerpt(drill.output.as_bytes())
            )));
        } else if ran.ending != Ending::Exited(0) {
            return Ok(Some(format!(
                "It prints the right thing, but then ends badly: {}.\n",
                ran.ending
            )));
        }
        Ok(unlearnt(drill, &self.compiler, copy.path())?
            .map(|fault| format!("It works, but {fault}")))
    }

    fn shell(
        &self,
        folder: &Path,
        command: &str,
        is_a_build: bool,
        input: &str,
    ) -> io::Result<Outcome> {
        let mut limits = self.compiler.settings().limits;
        if is_a_build {
            (limits.cpu, limits.wall) = (Duration::from_secs(120), Duration::from_secs(600));
            (limits.memory_mb, limits.file_mb) = (4096, 256);
        }
        let script = format!("cd \"$0\" && {command}");
        Job::trusted("sh", limits)
            .args(["-c", &script])
            .args([folder])
            .env("CC", &self.compiler.settings().cc)
            .run(input.as_bytes())
    }
}

/// Copies all but the programs that the student has built for themselves.
fn copy_work(from: &Path, to: &Path) -> io::Result<()> {
    let is_work = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(is_ignored(&name) || name == "program")
    };
    let unreadable = |error: io::Error| io::Error::other(cause_of(&error));
    for (count, entry) in WalkDir::new(from).into_iter().filter_entry(is_work).enumerate() {
        let entry = entry.map_err(|error| {
            unreadable(error.into_io_error().unwrap_or(io::ErrorKind::Other.into()))
        })?;
        let place = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        if count > MOST_FILES {
            return Err(io::Error::other(format!("it has over {MOST_FILES} files")));
        } else if entry.path().is_dir() {
            fs::create_dir_all(place)?;
        } else if entry.path().metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST_FILE) {
            fs::copy(entry.path(), place).map_err(unreadable)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use farnarkle_runner::{Limits, TimeLimits};
    use tempfile::TempDir;

    use super::*;
    use crate::drill::Edit;
    use crate::tables::sample;

    fn checker() -> Checker {
        let cc = std::env::var("TEST_CC").unwrap_or("cc".to_owned());
        let readable = std::env::var_os("TEST_CC_FOLDER").map(Into::into).into_iter().collect();
        Checker::new(Settings {
            cc,
            libraries: Vec::new(),
            limits: Limits::DEFAULT,
            chosen_times: TimeLimits::default(),
            readable,
        })
    }

    fn edited(checker: &Checker, drill: &Drill, edits: &[Edit]) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in checker.files_of(drill).unwrap() {
            farnarkle_cc::write_file(folder.path(), &name, bytes).unwrap();
        }
        for [name, old, new] in edits {
            let text = fs::read_to_string(folder.path().join(name)).unwrap_or_default();
            assert!(text.contains(old), "{} has no {old:?}", drill.name());
            let text = if old.is_empty() { new.clone() } else { text.replacen(old, new, 1) };
            fs::write(folder.path().join(name), text).unwrap();
        }
        folder
    }

    #[test]
    fn each_drill_fails_as_given_and_passes_when_mended() {
        let checker = checker();
        for drill in sample(crate::drills(), 4) {
            let check =
                |edits| checker.check(&drill, edited(&checker, &drill, edits).path()).unwrap();
            assert!(check(&[]).is_some(), "{}", drill.name());
            assert_eq!(check(&drill.mend), None, "{}", drill.name());
        }
    }

    #[test]
    fn a_mend_that_works_and_misses_the_lesson_is_refused() {
        let checker = checker();
        for drill in sample(crate::drills(), 4) {
            assert!(!drill.wrong.is_empty(), "{}", drill.name());
            for edits in &drill.wrong {
                let said = checker.check(&drill, edited(&checker, &drill, edits).path()).unwrap();
                let said = said.unwrap_or_default();
                assert!(said.starts_with("It works, but "), "{} {edits:?}: {said}", drill.name());
            }
        }
    }

    #[test]
    fn compiling_a_stale_object_by_hand_is_not_enough() {
        let checker = checker();
        let drill = crate::drills().into_iter().find(|drill| !drill.stale.is_empty()).unwrap();
        let folder = edited(&checker, &drill, &[]);
        checker.shell(folder.path(), "$CC -c area.c", true, "").unwrap();
        assert!(
            checker.check(&drill, folder.path()).unwrap().unwrap().contains("build.sh does not")
        );
    }
}
