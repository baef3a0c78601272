//! `farnarkle drill`.

use std::path::PathBuf;

use farnarkle_drill::{Checker, Drill, drills};

use crate::options::{BuildOptions, prepare_to_run_students_code};
use crate::output::{Targets, print, write_new_files};
use crate::watch::watch;

/// Practise splitting a program into files, by mending small broken ones
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle drill drills --watch\n  farnarkle drill drills --hint"
)]
pub(crate) struct Options {
    /// The folder for the drills. Any that are not there are written
    dir: PathBuf,
    /// Show a hint for the first unfinished drill
    #[arg(long)]
    hint: bool,
    /// Check again on each save
    #[arg(long)]
    watch: bool,
    /// Do only the drills in this language
    #[arg(long, value_parser = ["c", "rust"])]
    lang: Option<String>,
    #[command(flatten)]
    build: BuildOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    Targets::default().folder(&options.dir)?;
    prepare_to_run_students_code()?;
    let checker = Checker::new(options.build.settings()?);
    let mut drills = drills();
    drills.retain(|drill| options.lang.as_ref().is_none_or(|lang| lang == drill.language()));
    // A drill whose folder is there is the student's, even if they have deleted a file of it.
    let is_new = |drill: &&Drill| options.dir.join(drill.name()).symlink_metadata().is_err();
    let new: Vec<&Drill> = drills.iter().filter(is_new).collect();
    for drill in &new {
        write_new_files(&options.dir.join(drill.name()), checker.files_of(drill)?)?;
    }
    if !new.is_empty() {
        print(format_args!("Wrote {} of the drills in {}\n\n", new.len(), options.dir.display()))?;
    }

    let check = || {
        for (done, drill) in drills.iter().enumerate() {
            let folder = options.dir.join(drill.name());
            if let Some(fault) = checker.check(drill, &folder)? {
                let hint = if options.hint {
                    format!("Hint: {}", drill.hint())
                } else {
                    "For a hint, add --hint.".to_owned()
                };
                let head =
                    format!("Drill {} of {}, in {}", done + 1, drills.len(), folder.display());
                return Ok((format!("{head}\n\n{}\n\n{fault}\n{hint}\n", drill.task()), false));
            }
        }
        Ok((format!("All {} drills are done.\n", drills.len()), true))
    };
    if options.watch {
        return watch(&options.dir, check);
    }
    let (text, is_finished) = check()?;
    print(text)?;
    Ok(is_finished)
}
