//! `farnarkle autotest`.

mod gradescope;
mod json;
mod junit;
mod suite;
mod words;

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, bail, ensure};
use farnarkle_autotest::{Judgement, LabCheck, Scheme, Tester, course_suite};
use farnarkle_class::{Class, register};
use farnarkle_lab::{Lab, Submission};
use farnarkle_transcript::printable;

pub(crate) use self::json::judgement_json;
pub(crate) use self::suite::SuiteOptions;
use crate::output::{Gate, print, print_json, warn, write_new_files};
use crate::watch::watch;

/// Test one student's lab, in C or in Rust
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle autotest --watch\n  farnarkle autotest count_arkles.c\n  farnarkle autotest lab05\n  farnarkle autotest ada --lab shapes"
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
    /// Also write the results as JUnit XML, for a CI system
    #[arg(long, value_name = "FILE", conflicts_with_all = ["watch", "export", "export_gradescope"])]
    junit: Option<PathBuf>,
    /// Test nothing, and write an autograder to upload to Gradescope
    #[arg(long, value_name = "ZIP", conflicts_with_all = ["test", "only", "json", "watch", "export", "gradescope"])]
    export_gradescope: Option<PathBuf>,
    #[command(flatten)]
    suite: SuiteOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    if let Some(folder) = &options.export {
        return export(options.suite.lab.lab()?, folder).map(|()| true);
    } else if let Some(zip) = &options.export_gradescope {
        return export_gradescope(options, zip).map(|()| true);
    } else if options.watch {
        let Task { folder, submission, tester, .. } = Work::find(options)?.task(options)?;
        let tester = tester.for_watching();
        return watch(&folder, || {
            let submission = read(submission.lab(), &folder)?;
            Ok((tester.judge(&folder, Ok(&submission))?.next_step(), false))
        });
    }

    let work = Work::find(options);
    let inputs = work.as_ref().map(|work| options.suite.inputs(&work.scheme));
    let inputs = inputs.unwrap_or_else(|_| options.suite.inputs(&Scheme::of(Lab::farnarkle())));
    let mut gate = Gate::sparing(&inputs);
    let results = gate.optional(&options.gradescope, "results")?;
    let junit = gate.optional(&options.junit, "JUnit report")?;
    let result = work.and_then(|work| judge(work.task(options)?));
    if let Some(output) = &results {
        match &result {
            Ok(Outcome { held: Some(reason), .. }) => gradescope::write_hold(reason, output)?,
            Ok(outcome) => gradescope::write_results(&outcome.judgement.for_student(), output)?,
            Err(error) => gradescope::write_failure(error, output),
        }
    }
    let Outcome { judgement, left_out_structure, held } = result?;
    held.iter().for_each(|why| warn(printable(format!("not marked: {why}").as_bytes())));
    if let Some(output) = &junit {
        junit::write(&judgement.for_student(), output)?;
    }
    if options.suite.json {
        print_json(&judgement_json(&judgement.for_student()))?;
    } else {
        if left_out_structure {
            print(
                "To check how your files fit together too, run it again without naming a file.\n",
            )?;
        }
        // Whoever names one test wants to see it.
        let is_folded = stdout().is_terminal() && options.test.is_none();
        print(if is_folded { judgement.folded() } else { judgement.to_string() })?;
    }
    Ok(held.is_none() && judgement.is_complete())
}

/// What the command line asks to have tested.
struct Work {
    folder: PathBuf,
    files: Vec<String>,
    scheme: Scheme,
}

/// The same, read and ready.
struct Task {
    folder: PathBuf,
    submission: Submission,
    names_files: bool,
    tester: Tester,
    /// For a mark, the folder is read as `mark` would read it.
    upload: Option<Class>,
}

/// What came of it.
struct Outcome {
    judgement: Judgement,
    /// Whether naming files left the structure out.
    left_out_structure: bool,
    /// Why `mark` would give no mark for it.
    held: Option<String>,
}

impl Work {
    fn find(options: &Options) -> anyhow::Result<Work> {
        let suite = &options.suite;
        // A student can change what their folder says of its lab, so marks never rest on that.
        let is_marking = options.gradescope.is_some();
        let named = if is_marking { Some(suite.lab.lab()?) } else { suite.lab.named()? };
        let lab_of = |folder: &Path| match named {
            Some(lab) => Ok(lab),
            None => Lab::handed_out_in(folder).map(|lab| lab.unwrap_or_else(Lab::farnarkle)),
        };
        let here = lab_of(Path::new(".")).unwrap_or_else(|_| Lab::farnarkle());
        let (folder, files) = words::folder_and_files(&options.words, here)?;
        let lab = lab_of(&folder)?;
        if is_marking {
            suite.check_is_safe_for_marking(lab, &folder)?;
        } else {
            suite::check_is_outside(lab, &folder)?;
            suite.exposure(lab).into_iter().for_each(warn);
        }
        Ok(Work { folder, files, scheme: suite.scheme(lab)? })
    }

    fn task(self, options: &Options) -> anyhow::Result<Task> {
        let Work { mut folder, files, scheme } = self;
        let mut upload = None;
        if options.gradescope.is_some() {
            let class = upload.insert(Class::of_one(scheme.lab(), &folder)?);
            folder = class.members[0].student.folder.clone();
        }
        let submission = read(scheme.lab(), &folder)?;
        let mut only = Vec::new();
        for file in &files {
            only.extend(words::parts_in(file, &submission)?);
        }
        let tester = options.suite.tester(scheme, options.test.clone(), only)?;
        Ok(Task { folder, submission, names_files: !files.is_empty(), tester, upload })
    }
}

fn judge(task: Task) -> anyhow::Result<Outcome> {
    let judgement = task.tester.judge(&task.folder, Ok(&task.submission))?;
    let has_structure = task.submission.lab().structure.marks > 0.0;
    let left_out_structure = task.names_files && has_structure && judgement.structure.is_none();
    let held = task.upload.and_then(|upload| register(&upload, None)[0].held());
    Ok(Outcome { judgement, left_out_structure, held })
}

/// The folder could not be read, which may be for what it holds.
#[derive(Debug)]
struct Unreadable(PathBuf);

impl fmt::Display for Unreadable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "cannot read {:?}", self.0)
    }
}

fn read(lab: &'static Lab, folder: &Path) -> anyhow::Result<Submission> {
    lab.submission(folder).context(Unreadable(folder.to_owned()))
}

fn export_gradescope(options: &Options, zip: &Path) -> anyhow::Result<()> {
    let (suite, lab) = (&options.suite, options.suite.lab.lab()?);
    ensure!(
        !lab.is_handout,
        "--lab names a handout, which has no solution to mark with; give the whole lab"
    );
    let scheme = suite.scheme(lab)?;
    let output = Gate::sparing(&suite.inputs(&scheme)).file(zip, "autograder")?;
    gradescope::check_can_export()?;
    // Otherwise its mistakes would be found by the students.
    if lab.folder().is_some() {
        crate::options::prepare_to_run_students_code()?;
        let check = LabCheck::run(lab, suite.build.settings()?)?;
        ensure!(check.is_sound(), "the lab is not ready:\n{}", check.to_string().trim_end());
    }
    gradescope::export(&scheme, &suite.flags(), &output)?;
    Ok(print(format_args!("Wrote {}, to upload as the autograder\n", zip.display()))?)
}

fn export(lab: &Lab, folder: &Path) -> anyhow::Result<()> {
    ensure!(std::ptr::eq(lab, Lab::farnarkle()), "--export writes only the shipped Farnarkle lab");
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
