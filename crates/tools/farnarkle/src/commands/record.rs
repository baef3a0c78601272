//! `farnarkle record`.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use farnarkle_transcript::{SIZE_LIMIT, starts_as_a_transcript, with_comments_of};

use crate::options::LimitOptions;
use crate::output::{Targets, is_replaced, write_whole};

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
    let path = &options.file;
    Targets::default().file(Some(path), "transcript")?;
    let mut old = Vec::new();
    if is_replaced(path) {
        let unreadable = || format!("cannot read {path:?}");
        let is_transcript = starts_as_a_transcript(path).with_context(unreadable)?;
        ensure!(is_transcript, "{path:?} is not a transcript, so it was not replaced");
        File::open(path)
            .and_then(|file| file.take(2 * SIZE_LIMIT as u64).read_to_end(&mut old))
            .with_context(unreadable)?;
    }
    farnarkle_runner::catch_interrupts()?;
    let text = farnarkle_autotest::record(&options.command, options.limits.limits())?;
    let text = with_comments_of(&String::from_utf8_lossy(&old), &text);
    write_whole(path, |file| file.write_all(text.as_bytes()))?;
    Ok(true)
}
