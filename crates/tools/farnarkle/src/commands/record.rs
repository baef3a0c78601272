//! `farnarkle record`.

use std::path::PathBuf;

use crate::options::LimitOptions;
use crate::output::{check_writable, write_whole};

/// Run a program, and save what was typed and printed as a transcript
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle record win.transcript -- play_farnarkle --seed 1")]
pub(crate) struct Options {
    /// The transcript to write
    file: PathBuf,
    /// The program and its arguments
    #[arg(required = true, last = true)]
    command: Vec<String>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    check_writable(&options.file)?;
    let has_content = options.file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if has_content && !farnarkle_transcript::is_transcript(&options.file)? {
        anyhow::bail!("{:?} is not a transcript, so it was not replaced", options.file);
    }
    farnarkle_runner::catch_interrupts()?;
    let text = farnarkle_autotest::record(&options.command, options.limits.limits())?;
    write_whole(&options.file, |file| file.write_all(text.as_bytes()))?;
    Ok(true)
}
