//! How every program starts and ends, so that each `main.rs` holds only its own job.

use std::error::Error;
use std::io::{self, ErrorKind, Write, stderr};
use std::iter::successors;
use std::process::ExitCode;

use crate::in_words;

/// Reads the command line, and calls `run` with the options that it held.
///
/// A wrong call, or an error from `run`, becomes one line on stderr and exit status 2. A closed
/// pipe only means that whoever was reading has seen enough, so it ends the program quietly.
pub fn run_program<Options: clap::Parser, E: AsRef<dyn Error>>(
    run: fn(Options) -> Result<ExitCode, E>,
) -> ExitCode {
    let options = match Options::try_parse() {
        Ok(options) => options,
        Err(error) => return wrong_call(&error),
    };
    match run(options) {
        Ok(status) => status,
        Err(error) => failure(error.as_ref()),
    }
}

fn wrong_call(error: &clap::Error) -> ExitCode {
    let text = error.to_string();
    let Some(message) = text.strip_prefix("error: ") else {
        // No mistake: this is clap's answer to --help or --version.
        error.exit();
    };
    // Keep what went wrong and any tip, and drop the usage summary that follows them.
    let lines: Vec<&str> = message
        .lines()
        .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"))
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    complain(&lines.join(" "))
}

fn failure(error: &(dyn Error + 'static)) -> ExitCode {
    let mut causes = successors(Some(error), |&error| error.source());
    if causes.any(|it| it.downcast_ref().map(io::Error::kind) == Some(ErrorKind::BrokenPipe)) {
        return ExitCode::SUCCESS;
    }
    // Whatever else a program reads or writes, it names itself.
    if error.downcast_ref().and_then(io::Error::raw_os_error).is_some() {
        return complain(&format!("cannot use the standard input or output: {}", in_words(error)));
    }
    complain(&in_words(error))
}

fn complain(message: &str) -> ExitCode {
    // `eprintln!` would panic if stderr were closed or full.
    let _ = writeln!(stderr(), "error: {message}");
    ExitCode::from(2)
}
