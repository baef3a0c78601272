//! `farnarkle replay`.

use std::path::PathBuf;

use anyhow::Context;
use farnarkle_autotest::{TestLog, find_transcripts, replay};
use farnarkle_transcript::Transcript;

use crate::options::LimitOptions;
use crate::output::print;

/// Check that programs behave as their transcripts say, byte for byte
#[derive(clap::Args)]
#[command(after_help = "Example:\n  farnarkle replay fixtures/transcripts --bin-dir target/debug")]
pub(crate) struct Options {
    /// Transcript files, or folders of them
    #[arg(required = true, value_name = "TRANSCRIPT")]
    transcripts: Vec<PathBuf>,
    /// Take each program from this folder, and from nowhere else
    #[arg(long, value_name = "DIR")]
    bin_dir: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    // Every file is read before anything runs, so that a malformed one is reported at once.
    let mut transcripts = Vec::new();
    for path in &options.transcripts {
        for path in find_transcripts(path).with_context(|| path.display().to_string())? {
            transcripts.push((Transcript::load(&path)?, path));
        }
    }

    farnarkle_runner::catch_interrupts()?;
    let mut log = TestLog::default();
    for (transcript, path) in &transcripts {
        let result = replay(path, transcript, options.bin_dir.as_deref(), options.limits.limits());
        print(log.add(&result.with_context(|| path.display().to_string())?))?;
    }
    print(&log)?;
    Ok(log.is_clean())
}
