//! Checks that every lab program must pass.

mod pipe;
mod transcripts;

use std::path::Path;
use std::process::{Command, Stdio};

use assert_cmd::prelude::*;
use predicates::prelude::*;

pub(crate) use transcripts::{check_docs, check_transcript};

/// A wrong call prints one line that names the cause, does nothing else, and exits 2.
pub(crate) fn check_refusal(program: &Path, args: &[&str], cause: &str) {
    let one_line = predicate::function(|text: &str| text.lines().count() == 1);
    let result = Command::new(program).args(args).assert();
    result.code(2).stdout("").stderr(predicate::str::contains(cause).and(one_line));
}

/// A closed pipe ends the program quietly, and a full disk ends it with a message.
pub(crate) fn check_broken_output(program: &Path) {
    Command::new(program).stdin(Stdio::null()).stdout(pipe::closed()).assert().code(0).stderr("");

    if cfg!(target_os = "linux") {
        let full = || std::fs::File::options().write(true).open("/dev/full").unwrap();
        let result = Command::new(program).stdout(full()).assert();
        result.code(2).stderr(predicate::str::contains("No space left"));
        Command::new(program).stdout(full()).stderr(full()).assert().code(2);
    }
}
