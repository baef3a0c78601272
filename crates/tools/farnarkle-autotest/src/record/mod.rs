//! Making a transcript from a real run.

mod follow;
mod solution;
mod update;

use std::io;

use farnarkle_runner::{Job, Limits};

use self::follow::{Typist, follow, split, text_of};
pub use self::solution::{Recorder, Recording};
pub use self::update::Update;
use crate::replay::find_program;
use crate::run::typing::start;

/// Runs `command` on a terminal, passes on our own input and its output, and returns the
/// transcript's text. The program is looked for just as a [replay](crate::replay()) will look.
pub fn record(command: &[String], limits: Limits) -> io::Result<String> {
    let (program, args) = split(command)?;
    let program = find_program(program, None)?;
    let job = Job::trusted(&program, Typist::User.limits(limits)).args(args);
    let process = start(job.on_terminal(), &program)?;
    text_of(&follow(process, command, Typist::User)?.0)
}
