//! `farnarkle lab`.

mod new;

use std::iter::zip;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use farnarkle_autotest::{LabCheck, Recorder};
use farnarkle_lab::Lab;
use farnarkle_transcript::printable;

use super::record::save;
use crate::options::{BuildOptions, ThreadOption, prepare_to_run_students_code};
use crate::output::{Gate, counted, print};

/// Make a lab of your own, check one, or record its tests again
#[derive(clap::Subcommand)]
#[command(
    after_help = "Examples:\n  farnarkle lab new shapes --from my_solution\n  farnarkle lab check shapes"
)]
pub(crate) enum Command {
    /// Start a lab from a folder of working C
    #[command(after_help = "Examples:\n  farnarkle lab new shapes --from my_solution\n  \
    farnarkle lab new shapes --from my_solution --starter my_starter --cc \"clang -Iinclude\"")]
    New(new::Options),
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
        Command::New(options) => new::run(options).map(|()| true),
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
