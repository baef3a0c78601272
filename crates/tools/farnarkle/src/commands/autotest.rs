//! `farnarkle autotest`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use farnarkle_autotest::{ExerciseReport, Report, Selection, Suite, course_suite};
use farnarkle_submission::{Exercise, Submission};
use serde_json::{Value, json};

use crate::options::{BuildOptions, ThreadOption, prepare_to_run_students_code};
use crate::output::{print, print_json, write_new_files};

/// Test one student's lab, in C or in Rust
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle autotest lab05 --only count_arkles")]
pub(crate) struct Options {
    /// The folder with the student's files
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Run only the test with this label
    #[arg(long, value_name = "LABEL")]
    test: Option<String>,
    /// Test nothing, and write a tests.txt suite for the course's own autotest into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["test", "only", "json"])]
    export: Option<PathBuf>,
    #[command(flatten)]
    suite: SuiteOptions,
}

/// The flags that `mark` shares.
#[derive(clap::Args)]
pub(crate) struct SuiteOptions {
    /// Test only this exercise, such as count_arkles
    #[arg(long, value_name = "EXERCISE")]
    only: Vec<Exercise>,
    /// Don't forgive white space at the end of a line
    #[arg(long)]
    exact: bool,
    /// Print the verdicts as JSON
    #[arg(long)]
    pub(crate) json: bool,
    #[command(flatten)]
    threads: ThreadOption,
    #[command(flatten)]
    build: BuildOptions,
}

impl SuiteOptions {
    pub(crate) fn suite(&self, test: Option<String>) -> anyhow::Result<Suite> {
        self.threads.start()?;
        let mut flags = self.build.flags();
        flags.extend(self.exact.then(|| "--exact".to_owned()));
        let selection = Selection { only: self.only.clone(), test, exact: self.exact, flags };
        prepare_to_run_students_code()?;
        Ok(Suite::new(self.build.settings()?, selection)?)
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    if let Some(folder) = &options.export {
        return export(folder).map(|()| true);
    }
    let submission =
        Submission::read(&options.dir).with_context(|| format!("cannot read {:?}", options.dir))?;
    let report = options.suite.suite(options.test.clone())?.run(&options.dir, Ok(&submission))?;
    if options.suite.json {
        print_json(&json!({ "exercises": exercises_json(&report), "notes": report.remarks() }))?;
    } else {
        print(&report)?;
    }
    Ok(report.passed() == report.exercises.len())
}

pub(crate) fn exercises_json(report: &Report) -> Value {
    let exercises = report.exercises.iter();
    let exercise = |it: &ExerciseReport| {
        let (name, verdict) = (it.exercise.name(), it.verdict().to_string());
        json!({ "name": name, "verdict": verdict, "reason": it.reason() })
    };
    exercises.map(exercise).collect()
}

fn export(folder: &Path) -> anyhow::Result<()> {
    let files = course_suite();
    for (name, text) in &files {
        if fs::read(folder.join(name)).is_ok_and(|old| old != text.as_bytes()) {
            bail!("{:?} is in the way; export into an empty folder", folder.join(name));
        }
    }
    write_new_files(folder, files)?;
    Ok(print(format_args!(
        "Wrote {} and the files that it needs\n",
        folder.join("tests.txt").display()
    ))?)
}
