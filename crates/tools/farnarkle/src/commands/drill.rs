//! `farnarkle drill`.

use std::path::{Path, PathBuf};

use farnarkle_drill::{Checker, Drill, drills};

use crate::options::{BuildOptions, prepare_to_run_students_code};
use crate::output::{Gate, print, write_new_files};
use crate::watch::watch;

/// Practise splitting a program into files, by mending small broken ones
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle drill drills --watch\n  farnarkle drill drills --hint"
)]
pub(crate) struct Options {
    /// The folder for the drills. Any that are not there are written [default: the one you are in, or else drills]
    dir: Option<PathBuf>,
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

/// Students go into a drill to build it, and ask from there.
fn folder_of_drills(given: Option<&Path>) -> PathBuf {
    let (place, drills) = (given.unwrap_or(Path::new(".")), drills());
    let whole = place.canonicalize().unwrap_or_default();
    if drills.iter().any(|drill| whole.ends_with(drill.name())) {
        place.join("..")
    } else if given.is_some() || drills.iter().any(|drill| place.join(drill.name()).is_dir()) {
        place.to_owned()
    } else {
        "drills".into()
    }
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let dir = folder_of_drills(options.dir.as_deref());
    Gate::default().folder(&dir)?;
    prepare_to_run_students_code()?;
    let checker = Checker::new(options.build.settings()?);
    let mut drills = drills();
    drills.retain(|drill| options.lang.as_ref().is_none_or(|lang| lang == drill.language()));
    // A drill whose folder is there is the student's, even if they have deleted a file of it.
    let is_new = |drill: &&Drill| dir.join(drill.name()).symlink_metadata().is_err();
    let new: Vec<&Drill> = drills.iter().filter(is_new).collect();
    for drill in &new {
        write_new_files(&dir.join(drill.name()), checker.files_of(drill)?)?;
    }
    if !new.is_empty() {
        print(format_args!("Wrote {} of the drills in {}\n\n", new.len(), dir.display()))?;
    }

    let check = || {
        for (done, drill) in drills.iter().enumerate() {
            let folder = dir.join(drill.name());
            if let Some(fault) = checker.check(drill, &folder)? {
                let hint = if options.hint {
                    format!("Hint: {}", drill.hint())
                } else {
                    "When you have mended it, run this again. For a hint, add --hint.".to_owned()
                };
                let head =
                    format!("Drill {} of {}, in {}", done + 1, drills.len(), folder.display());
                let praise =
                    if done == 0 { String::new() } else { format!("Drill {done} is done.\n\n") };
                return Ok((
                    format!("{praise}{head}\n\n{}\n\n{fault}\n{hint}\n", drill.task()),
                    false,
                ));
            }
        }
        Ok((format!("All {} drills are done.\n", drills.len()), true))
    };
    if options.watch {
        return watch(&dir, check);
    }
    let (text, is_finished) = check()?;
    print(text)?;
    Ok(is_finished)
}
