//! `farnarkle lab`.

use std::fs;
use std::iter::zip;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use farnarkle_autotest::{LabCheck, Recorder};
use farnarkle_cc::{Compiler, is_c};
use farnarkle_lab::{Lab, TestKind, draft_lab};
use farnarkle_transcript::{printable, quote};

use super::record::save;
use crate::options::{BuildOptions, ThreadOption, prepare_to_run_students_code};
use crate::output::{Gate, counted, print, write_new_files};

/// Make a lab of your own, check one, or record its tests again
#[derive(clap::Subcommand)]
#[command(
    after_help = "Examples:\n  farnarkle lab new shapes --from my_solution\n  farnarkle lab check shapes"
)]
pub(crate) enum Command {
    /// Start a lab from a folder of working C
    #[command(after_help = "Example:\n  farnarkle lab new shapes --from my_solution")]
    New {
        /// The folder to write the lab in
        dir: PathBuf,
        /// A folder with every file of a correct answer
        #[arg(long, value_name = "SOLUTION")]
        from: PathBuf,
        #[command(flatten)]
        build: BuildOptions,
    },
    /// Show that a lab's solution passes, that its starter builds and holds no answer, and that its faults are caught
    #[command(after_help = "Example:\n  farnarkle lab check shapes")]
    Check {
        /// A folder with a lab.toml in it, or the name of a shipped lab
        lab: PathBuf,
        #[command(flatten)]
        threads: ThreadOption,
        #[command(flatten)]
        build: BuildOptions,
    },
    /// Run every test again on the solution, save the results, and show what has changed
    #[command(after_help = "Example:\n  farnarkle lab update shapes")]
    Update {
        /// A folder with a lab.toml in it
        lab: PathBuf,
        #[command(flatten)]
        threads: ThreadOption,
        #[command(flatten)]
        build: BuildOptions,
    },
}

pub(crate) fn run(command: &Command) -> anyhow::Result<bool> {
    match command {
        Command::New { dir, from, build } => new(dir, from, build).map(|()| true),
        Command::Check { lab, threads, build } => {
            let lab = open_to_run(lab, threads)?;
            let check = LabCheck::run(lab, build.settings_for(lab)?)?;
            print(&check)?;
            Ok(check.is_sound())
        }
        Command::Update { lab, threads, build } => {
            update(open_to_run(lab, threads)?, build).map(|()| true)
        }
    }
}

fn open_to_run(path: &Path, threads: &ThreadOption) -> anyhow::Result<&'static Lab> {
    let lab = Lab::open(path)?;
    ensure!(!lab.is_handout, "that is a handout, which has no solution; give the whole lab");
    threads.start()?;
    prepare_to_run_students_code()?;
    Ok(lab)
}

/// Saves nothing unless every test could be recorded.
fn update(lab: &'static Lab, build: &BuildOptions) -> anyhow::Result<()> {
    ensure!(lab.folder().is_some(), "a shipped lab cannot be changed; give a folder");
    let (count, updates) = Recorder::new(lab, build.settings_for(lab)?).record_again()?;
    let mut gate = Gate::default();
    let outputs = updates.iter().map(|update| gate.file(&lab.path_of(update.path), "transcript"));
    let outputs = outputs.collect::<anyhow::Result<Vec<_>>>()?;
    let mut report = String::new();
    for (update, output) in zip(updates, &outputs) {
        save(output, update.recording)?;
        report += &format!("{}\n", printable(update.path.as_bytes()));
        report.extend(update.changes.lines().map(|line| format!("    {line}\n")));
    }
    Ok(print(format_args!(
        "{report}Ran {}, and updated {}.\n",
        counted(count, "test"),
        outputs.len()
    ))?)
}

fn new(dir: &Path, solution: &Path, build: &BuildOptions) -> anyhow::Result<()> {
    ensure!(
        solution.is_dir(),
        "{solution:?} is not a folder; give the folder that has the solution's files"
    );
    let whole = dir.canonicalize().or_else(|_| std::path::absolute(dir))?;
    let name = whole.file_name().map_or("lab".into(), |name| name.to_string_lossy());
    prepare_to_run_students_code()?;
    let files = draft_lab(&name, solution, &Compiler::new(build.settings()?));
    let files = files.with_context(|| format!("cannot make a lab from {solution:?}"))?;
    for (name, bytes) in &files {
        let path = dir.join(name);
        let is_free =
            path.symlink_metadata().is_err() || fs::read(&path).is_ok_and(|old| old == *bytes);
        ensure!(is_free, "{path:?} is in the way; give a new folder for the lab");
    }
    write_new_files(dir, files)?;

    let lab = Lab::open(dir)?;
    let untested: Vec<_> = lab.parts.iter().filter(|part| part.tests.is_empty()).collect();
    for part in &untested {
        let tests = dir.join("tests").join(&part.name);
        fs::create_dir_all(&tests).with_context(|| format!("cannot make {tests:?}"))?;
    }
    print(format_args!(
        "Wrote {}, with a starter to look over.\n",
        dir.join("lab.toml").display()
    ))?;
    for line in &lab.lines {
        print(format_args!("    {} is built from {}\n", line.name, line.files.join(" ")))?;
    }
    print(list_of_files(lab))?;
    print("Next, record some runs for each part, and check the lab:\n")?;
    let folder = dir.to_string_lossy();
    for part in untested {
        let transcript = dir.join(format!("tests/{}/first.transcript", part.name));
        let program = &lab.lines[lab.line_to_record(part)].name;
        let words =
            ["farnarkle", "record", "--lab", &folder, &transcript.to_string_lossy(), "--", program];
        print(format_args!("    {}\n", quote(words)))?;
    }
    Ok(print(format_args!("    {}\n", quote(["farnarkle", "lab", "check", &folder])))?)
}

/// What students get, and what they do not.
fn list_of_files(lab: &Lab) -> String {
    let starter = lab.starter();
    let (mut given, mut left_out) = (String::new(), String::new());
    for name in lab.files().filter_map(|(path, _)| path.strip_prefix("solution/")) {
        let shown = printable(name.as_bytes());
        if starter.iter().any(|(other, _)| other == name) {
            given += &format!("    {shown}, {}\n", how_it_is_given(lab, name));
        } else {
            left_out += &format!("    {shown}\n");
        }
    }
    if left_out.is_empty() {
        return format!("Students get:\n{given}Nothing was left out.\n");
    }
    format!(
        "Students get:\n{given}These were left out. Copy any that students or the tests need into {}:\n{left_out}",
        lab.path_of("starter").display()
    )
}

fn how_it_is_given(lab: &Lab, name: &str) -> &'static str {
    let first_test = lab.part(name).map(|part| part.tests.first().map(|test| &test.kind));
    match first_test {
        _ if !is_c(name) => "with its comments and macros",
        Some(Some(TestKind::OwnTestsPass)) => {
            "emptied, for their own tests, since it asserts and reads no input"
        }
        Some(_) => "emptied",
        None => "emptied, and not marked, since no program is linked with it",
    }
}
