//! `farnarkle init`.

use std::path::PathBuf;

use farnarkle_submission::{c_starter, rust_starter};

use crate::output::{print, write_new_files};

/// Write a starter for the lab, leaving any file that is already there
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle init lab05 --lang c")]
pub(crate) struct Options {
    /// The folder to write it in
    dir: PathBuf,
    /// The language to do the lab in
    #[arg(long, default_value = "c")]
    lang: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    C,
    Rust,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let files = match options.lang {
        Language::C => c_starter(),
        Language::Rust => rust_starter(),
    };
    let count = files.len();
    let kept = write_new_files(&options.dir, files)?;
    for name in &kept {
        print(format_args!("Kept your {name}\n"))?;
    }
    print(format_args!(
        "Wrote {} files. Start with {}\n",
        count - kept.len(),
        options.dir.join("STEPS.md").display()
    ))?;
    Ok(true)
}
