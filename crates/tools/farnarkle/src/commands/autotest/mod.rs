//! `farnarkle autotest`.

mod gradescope;
mod json;
mod junit;
mod screen;
mod suite;
mod words;

use std::fs;
use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use farnarkle_autotest::{LabCheck, Report, Suite, course_suite};
use farnarkle_class::{Class, Decisions, Member, register};
use farnarkle_lab::{Lab, Submission};
use farnarkle_transcript::printable;

pub(crate) use self::json::report_json;
pub(crate) use self::suite::SuiteOptions;
use crate::output::{Gate, Output, print, print_json, warn, write_new_files};
use crate::watch::watch;

/// Test one student's lab, in C or in Rust
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle autotest --watch\n  farnarkle autotest count_arkles.c\n  farnarkle autotest lab05\n  farnarkle autotest ada --lab shapes"
)]
pub(crate) struct Options {
    /// The folder with the student's files [default: this one], then any files or exercises to test alone
    #[arg(value_name = "DIR, FILE.c or EXERCISE")]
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
    }
    let request = Request::find(options);
    if options.watch {
        let request = request?;
        let suite = request.suite(options, &request.read()?)?.for_watching();
        return watch(&request.folder, || {
            let report = suite.judge(&request.folder, Ok(&request.read()?))?;
            Ok((screen::for_this_terminal(&report.next_step()), false))
        });
    }

    let inputs = options.suite.inputs(request.as_ref().map_or(Lab::farnarkle(), |it| it.lab));
    let mut gate = Gate::sparing(&inputs);
    let results = gate.optional(&options.gradescope, "results")?;
    let junit = gate.optional(&options.junit, "JUnit report")?;
    let names_files =
        request.as_ref().is_ok_and(|it| !it.files.is_empty() && it.lab.structure.marks > 0.0);
    let (report, held) = match &results {
        Some(output) => mark_upload(options, request, output)?,
        None => {
            let request = request?;
            (request.judge(options, &request.folder, &request.read()?)?, None)
        }
    };
    held.iter().for_each(|why| warn(printable(format!("not marked: {why}").as_bytes())));
    if let Some(output) = &junit {
        junit::write(&report.for_student(), output)?;
    }
    if options.suite.json {
        print_json(&report_json(&report.for_student()))?;
    } else {
        if names_files && report.structure().is_none() {
            print(
                "To check how your files fit together too, run it again without naming a file.\n",
            )?;
        }
        // Whoever names one test wants to see it.
        let is_folded = stdout().is_terminal() && options.test.is_none();
        print(if is_folded { report.folded() } else { report.to_string() })?;
    }
    Ok(held.is_none() && report.is_complete())
}

/// What the command line asks to have tested.
struct Request {
    lab: &'static Lab,
    folder: PathBuf,
    files: Vec<String>,
}

impl Request {
    fn find(options: &Options) -> anyhow::Result<Request> {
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
        Ok(Request { lab: suite.with_scheme(lab)?, folder, files })
    }

    fn read(&self) -> anyhow::Result<Submission> {
        self.lab.submission(&self.folder).with_context(|| format!("cannot read {:?}", self.folder))
    }

    fn suite(&self, options: &Options, submission: &Submission) -> anyhow::Result<Suite> {
        let mut only = Vec::new();
        for file in &self.files {
            only.extend(words::parts_in(file, submission)?);
        }
        let suite = options.suite.suite(self.lab, options.test.clone(), only)?;
        Ok(if options.gradescope.is_some() { suite.for_marks() } else { suite })
    }

    fn judge(
        &self,
        options: &Options,
        folder: &Path,
        submission: &Submission,
    ) -> anyhow::Result<Report> {
        Ok(self.suite(options, submission)?.judge(folder, Ok(submission))?)
    }
}

/// Reads the folder as `mark` would, and writes Gradescope's results whatever happens. Returns the
/// report, and why `mark` would give no mark for it.
fn mark_upload(
    options: &Options,
    request: anyhow::Result<Request>,
    output: &Output,
) -> anyhow::Result<(Report, Option<String>)> {
    let tell_student = |error: &anyhow::Error| gradescope::write_failure(error, output);
    let request = request.inspect_err(tell_student)?;
    let open = || {
        // A folder that is not there is no fault of the student's.
        fs::read_dir(&request.folder)
            .with_context(|| format!("cannot read {:?}", request.folder))?;
        anyhow::Ok(Class::of_one(request.lab, &request.folder)?)
    };
    let class = open().inspect_err(tell_student)?;
    let Member { folder, work, .. } = &class.members[0];
    let submission = match work {
        Ok(submission) => submission,
        Err(why) => {
            let reason = format!("cannot read {folder:?}: {why}");
            gradescope::write_refusal(&reason, output)?;
            bail!(reason);
        }
    };
    let report = request.judge(options, folder, submission).inspect_err(tell_student)?;
    let held = register(&class, None, &Decisions::default())?[0].held();
    match &held {
        Some(reason) => gradescope::write_hold(reason, output)?,
        None => gradescope::write_results(&report.for_student(), output)?,
    }
    Ok((report, held))
}

fn export_gradescope(options: &Options, zip: &Path) -> anyhow::Result<()> {
    let (suite, lab) = (&options.suite, options.suite.lab.lab()?);
    ensure!(
        !lab.is_handout,
        "--lab names a handout, which has no solution to mark with; give the whole lab"
    );
    let marked = suite.with_scheme(lab)?;
    let output = Gate::sparing(&suite.inputs(marked)).file(zip, "autograder")?;
    gradescope::check_can_export()?;
    let settings = suite.build.settings_for(lab)?;
    // Otherwise its mistakes would be found by the students.
    if lab.folder().is_some() {
        crate::options::prepare_to_run_students_code()?;
        let check = LabCheck::run(lab, settings.clone())?;
        ensure!(check.is_sound(), "the lab is not ready:\n{}", check.to_string().trim_end());
    }
    gradescope::export(marked, &settings, &suite.flags(), &output)?;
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
