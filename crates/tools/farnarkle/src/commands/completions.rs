//! `farnarkle completions`.

use crate::output::print;

/// Print a script that makes the Tab key complete farnarkle's commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(farnarkle completions bash)")]
pub(crate) struct Options {
    /// Your shell
    shell: clap_complete::Shell,
}

pub(crate) fn run(options: &Options, mut command: clap::Command) -> anyhow::Result<bool> {
    // Written straight to a closed pipe, the generator would panic.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut command, "farnarkle", &mut script);
    print(String::from_utf8_lossy(&script))?;
    Ok(true)
}
