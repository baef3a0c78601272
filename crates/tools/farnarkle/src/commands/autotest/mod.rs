//! `farnarkle autotest`.

mod gradescope;

use std::path::{Path, PathBuf};
use std::{fmt, fs, io};

use anyhow::{Context, bail};
use farnarkle_autotest::{Assessment, ExerciseReport, Scheme, Selection, Suite, course_suite};
use farnarkle_submission::{Exercise, Submission};
use serde_json::{Value, json};

use crate::options::{BuildOptions, ThreadOption, prepare_to_run_students_code};
use crate::output::{Targets, print, print_json, write_new_files};
use crate::watch::watch;

const STRUCTURE: &str = "structure";
/// What the course calls this lab. Its own autotest takes that before the files.
const LAB: &str = "lab05";

/// Test one student's lab, in C or in Rust
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle autotest --watch\n  farnarkle autotest count_arkles.c\n  farnarkle autotest lab05"
)]
pub(crate) struct Options {
    /// The folder with the student's files [default: this one], then any files to test alone
    #[arg(value_name = "DIR or FILE.c")]
    words: Vec<PathBuf>,
    /// Run only the test with this label
    #[arg(long, value_name = "LABEL")]
    test: Option<String>,
    /// Test again on each save, and show only the first failure and the next step
    #[arg(long, conflicts_with = "json")]
    watch: bool,
    /// Test nothing, and write a tests.txt suite for the course's own autotest into this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["test", "only", "json", "watch", "scheme"])]
    export: Option<PathBuf>,
    /// Also write the marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "export"])]
    gradescope: Option<PathBuf>,
    /// Test nothing, and write an autograder to upload to Gradescope
    #[arg(long, value_name = "ZIP", conflicts_with_all = ["test", "only", "json", "watch", "export", "gradescope"])]
    export_gradescope: Option<PathBuf>,
    #[command(flatten)]
    suite: SuiteOptions,
}

/// The flags that `mark` shares.
#[derive(clap::Args)]
pub(crate) struct SuiteOptions {
    /// A marking scheme, as `farnarkle mark --print-scheme` writes
    #[arg(long, value_name = "FILE")]
    pub(crate) scheme: Option<PathBuf>,
    /// Test only this exercise, such as count_arkles, or only the structure
    #[arg(long, value_name = "EXERCISE", value_parser = part)]
    only: Vec<Part>,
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

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Exercise(Exercise),
    Structure,
}

fn part(text: &str) -> Result<Part, String> {
    if text == STRUCTURE {
        return Ok(Part::Structure);
    }
    text.parse().map(Part::Exercise).map_err(|expected| format!("{expected}, or {STRUCTURE}"))
}

impl SuiteOptions {
    pub(crate) fn scheme(&self) -> io::Result<Scheme> {
        self.scheme.as_deref().map_or_else(|| Ok(Scheme::default()), Scheme::load)
    }

    /// What students' code is allowed to read.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.build.allow_read.clone()
    }

    fn flags(&self) -> Vec<String> {
        self.build.flags().into_iter().chain(self.exact.then(|| "--exact".to_owned())).collect()
    }

    pub(crate) fn suite(
        &self,
        scheme: Scheme,
        mut test: Option<String>,
        mut only: Vec<Exercise>,
    ) -> anyhow::Result<Suite> {
        let settings = self.build.settings()?;
        farnarkle_runner::make_room(settings.limits)?;
        self.threads
            .start()
            .context("cannot start its threads; see ulimit -u, or try fewer --threads")?;
        let mut flags = self.flags();
        flags.extend(
            self.scheme.iter().flat_map(|it| ["--scheme".to_owned(), it.display().to_string()]),
        );
        only.extend(
            self.only
                .iter()
                .filter_map(|part| if let Part::Exercise(it) = part { Some(it) } else { None }),
        );
        let names_structure = self.only.contains(&Part::Structure);
        if names_structure && only.is_empty() {
            test.get_or_insert(STRUCTURE.to_owned());
        }
        prepare_to_run_students_code()?;
        let suite = Suite::with_scheme(
            settings,
            Selection { only, test, exact: self.exact, flags },
            scheme,
        )?;
        Ok(if names_structure { suite.with_structure() } else { suite })
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    if let Some(folder) = &options.export {
        return export(folder).map(|()| true);
    }
    let scheme = options.suite.scheme();
    let transcripts = scheme.iter().flat_map(Scheme::transcripts);
    Targets::sparing(options.suite.scheme.iter().chain(transcripts))
        .file(options.gradescope.as_ref(), "results")?
        .file(options.export_gradescope.as_ref(), "autograder")?;
    if let Some(zip) = &options.export_gradescope {
        gradescope::export(&scheme?, &options.suite.flags(), zip)?;
        print(format_args!("Wrote {}, to upload as the autograder\n", zip.display()))?;
        return Ok(true);
    }
    if options.watch {
        let Task { folder, suite, .. } = Task::new(options, scheme?)?;
        return watch(&folder, || {
            Ok((suite.assess(&folder, Ok(&read(&folder)?))?.next_step(), false))
        });
    }

    let result = assess(options, scheme);
    if let Some(path) = &options.gradescope {
        match &result {
            Ok((assessment, _)) => gradescope::write_results(assessment, path)?,
            Err(error) => gradescope::write_failure(error, path),
        }
    }
    let (assessment, names_files) = result?;
    if options.suite.json {
        print_json(&assessment_json(&assessment))?;
    } else {
        if names_files && assessment.structure.is_none() {
            print("To check how your files fit together too, name none of them.\n")?;
        }
        print(&assessment)?;
    }
    Ok(assessment.is_complete())
}

/// What the command line asks to have tested, and how.
struct Task {
    folder: PathBuf,
    submission: Submission,
    names_files: bool,
    suite: Suite,
}

impl Task {
    fn new(options: &Options, scheme: Scheme) -> anyhow::Result<Task> {
        let (folder, files) = folder_and_files(&options.words)?;
        let submission = read(&folder)?;
        let mut only = Vec::new();
        for file in &files {
            only.extend(exercises_in(file, &submission)?);
        }
        let suite = options.suite.suite(scheme, options.test.clone(), only)?;
        Ok(Task { folder, submission, names_files: !files.is_empty(), suite })
    }
}

/// The results, and whether the call named files.
fn assess(options: &Options, scheme: io::Result<Scheme>) -> anyhow::Result<(Assessment, bool)> {
    let Task { folder, submission, names_files, suite } = Task::new(options, scheme?)?;
    Ok((suite.assess(&folder, Ok(&submission))?, names_files))
}

/// The folder could not be read, which may be for what it holds.
#[derive(Debug)]
struct Unreadable(PathBuf);

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot read {:?}", self.0)
    }
}

fn read(folder: &Path) -> anyhow::Result<Submission> {
    Submission::read(folder).context(Unreadable(folder.to_owned()))
}

/// Reads `[DIR] [FILE.c…]`. The files may be named from here or from the folder.
fn folder_and_files(words: &[PathBuf]) -> anyhow::Result<(PathBuf, Vec<String>)> {
    let is_file = |word: &PathBuf| {
        !word.is_dir() && word.extension().is_some_and(|it| it == "c" || it == "rs")
    };
    let (folder, files) = match words {
        [first, files @ ..]
            if first.as_os_str() == LAB && !first.is_dir() && is_lab_here(files) =>
        {
            (Path::new("."), files)
        }
        [first, files @ ..] if !is_file(first) => (first.as_path(), files),
        [first, ..] if first.extension().is_some_and(|it| it == "c") => (
            first.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")),
            words,
        ),
        _ => (Path::new("."), words),
    };
    let name = |file: &PathBuf| {
        anyhow::ensure!(
            is_file(file),
            "{file:?} is not a source file; give one folder, and then .c files"
        );
        let place =
            |path: &Path| path.parent().and_then(|it| Path::new(".").join(it).canonicalize().ok());
        let is_elsewhere = file.components().count() > 1
            && place(file)
                .zip(folder.canonicalize().ok())
                .is_some_and(|(own, folder)| !own.starts_with(folder));
        anyhow::ensure!(!is_elsewhere, "{file:?} is not in {folder:?}; test one folder at a time");
        Ok(file.file_name().unwrap_or_default().to_string_lossy().into_owned())
    };
    Ok((folder.to_owned(), files.iter().map(name).collect::<anyhow::Result<_>>()?))
}

/// Whether `lab05` is the lab's name and not a folder that is missing.
fn is_lab_here(files: &[PathBuf]) -> bool {
    let has_work =
        |it: Submission| Exercise::ALL.into_iter().any(|exercise| it.source(exercise).is_some());
    !files.is_empty()
        || Path::new("farnarkle.h").is_file()
        || Submission::read(Path::new(".")).is_ok_and(has_work)
}

/// The exercises that a file is named for, or else those that it holds.
fn exercises_in(name: &str, submission: &Submission) -> anyhow::Result<Vec<Exercise>> {
    if let Ok(exercise) = name.trim_end_matches(".rs").parse() {
        return Ok(vec![exercise]);
    }
    let is_it = |(path, text): &(&str, &[u8]), exercise| {
        path.rsplit('/').next() == Some(name) && submission.source(exercise) == Some(text)
    };
    let found: Vec<Exercise> = Exercise::ALL
        .into_iter()
        .filter(|&it| submission.files().iter().any(|file| is_it(file, it)))
        .collect();
    if found.is_empty() {
        let names = Exercise::ALL.map(|exercise| format!("{exercise}.c"));
        bail!("{name:?} holds no exercise; the lab's files are {}", names.join(", "));
    }
    Ok(found)
}

pub(crate) fn assessment_json(assessment: &Assessment) -> Value {
    let Assessment { report, structure, marks, .. } = assessment;
    let exercise = |it: &ExerciseReport| {
        let (name, part) = (it.exercise.name(), marks.part(it.exercise.name()));
        let tests = part.iter().flat_map(|part| &part.tests);
        let tests =
            tests.map(|(label, outcome)| json!({ "label": label, "outcome": outcome.to_string() }));
        json!({
            "name": name,
            "verdict": it.verdict().to_string(),
            "reason": it.reason(),
            "mark": part.map(|it| it.mark),
            "out_of": part.map(|it| it.out_of),
            "tests": tests.collect::<Vec<_>>(),
        })
    };
    let structure = structure.as_ref().map(|it| {
        json!({
            "verdict": it.verdict().to_string(),
            "reason": it.reason(),
            "findings": it.findings(),
            "mark": marks.part(STRUCTURE).map_or(0.0, |it| it.mark),
            "out_of": marks.part(STRUCTURE).map_or(0.0, |it| it.out_of),
        })
    });
    json!({
        "exercises": report.exercises.iter().map(exercise).collect::<Vec<_>>(),
        "structure": structure,
        "notes": report.remarks(),
        "mark": marks.mark,
        "out_of": marks.out_of,
    })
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
