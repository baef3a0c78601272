//! Following a run on a terminal, and noting what is typed and printed.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use farnarkle_runner::{Ending, Limits, Outcome, Process};
use farnarkle_transcript::{SIZE_LIMIT, Source, Transcript};

use crate::run::pace::Pace;

/// Where a run's input comes from.
#[derive(Clone, Copy)]
pub(super) enum Typist<'a> {
    /// Our own stdin. The output is passed on too.
    User,
    /// What was typed in an earlier run.
    Saved(&'a [u8]),
}

impl Typist<'_> {
    /// A person may think for as long as they like.
    pub(super) fn limits(self, limits: Limits) -> Limits {
        let is_a_person = matches!(self, Typist::User) && io::stdin().is_terminal();
        if is_a_person { Limits { wall: Duration::MAX, ..limits } } else { limits }
    }

    fn lines(self) -> Receiver<Vec<u8>> {
        let Typist::Saved(input) = self else { return lines_of_stdin() };
        let (sender, receiver) = mpsc::channel();
        for line in input.split_inclusive(|&byte| byte == b'\n') {
            sender.send(line.to_vec()).expect("the receiver is here");
        }
        receiver
    }
}

pub(super) fn split(command: &[String]) -> io::Result<(&String, &[String])> {
    if command.iter().any(|word| word.contains(['\n', '\r'])) {
        return Err(io::Error::other(
            "a transcript's command is one line; put this one in a script",
        ));
    }
    command.split_first().ok_or_else(|| io::Error::other("there is no command"))
}

pub(super) fn follow(
    mut process: Process,
    command: &[String],
    typist: Typist,
) -> io::Result<(Transcript, Outcome)> {
    let mut transcript = Transcript::on_terminal(command.to_vec());
    let (mut input, mut pace, mut size) = (Some(typist.lines()), Pace::new(&process), 0);
    while process.listen(pace.patience())? {
        let (stdout, stderr) = process.take_output();
        size += stdout.len() + stderr.len();
        let is_ready = pace.is_ready(&process, !stdout.is_empty() || !stderr.is_empty());
        add_output(&mut transcript, &stdout, &stderr, typist);
        match input.as_ref().filter(|_| is_ready).map(Receiver::try_recv) {
            Some(Ok(line)) => {
                size += line.len();
                pace.send(&mut process, &line);
                transcript.push(Source::Keyboard, &line);
            }
            Some(Err(TryRecvError::Disconnected)) => {
                process.end_input();
                (input, pace) = (None, Pace::new(&process));
            }
            Some(Err(TryRecvError::Empty)) => pace = Pace::new(&process),
            None => {}
        }
        check_size(size)?;
    }

    let outcome = process.stop()?;
    add_output(&mut transcript, &outcome.stdout, &outcome.stderr, typist);
    let Ending::Exited(status) = outcome.ending else {
        return Err(io::Error::other(format!(
            "nothing was recorded, because the program did not exit: {}",
            outcome.ending
        )));
    };
    Ok((transcript.exiting(status), outcome))
}

pub(super) fn text_of(transcript: &Transcript) -> io::Result<String> {
    let text = transcript.to_string();
    check_size(text.len()).map(|()| text)
}

/// Of two outputs that arrive together, a prompt is the later.
fn add_output(transcript: &mut Transcript, stdout: &[u8], stderr: &[u8], typist: Typist) {
    let mut outputs = [(Source::Stdout, stdout), (Source::Stderr, stderr)];
    outputs.sort_by_key(|(_, text)| !text.ends_with(b"\n"));
    for (source, text) in outputs {
        transcript.push(source, text);
        // The transcript is what matters, so it goes on even if nobody is watching.
        let _ = match (typist, source) {
            (Typist::Saved(_), _) => Ok(()),
            (_, Source::Stderr) => io::stderr().write_all(text),
            _ => io::stdout().write_all(text).and_then(|()| io::stdout().flush()),
        };
    }
}

fn check_size(size: usize) -> io::Result<()> {
    if size > SIZE_LIMIT {
        return Err(io::Error::other(format!(
            "nothing was recorded: a transcript can be at most {} MB",
            SIZE_LIMIT >> 20
        )));
    }
    Ok(())
}

/// Reading blocks, so it has a thread of its own.
fn lines_of_stdin() -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::sync_channel(1024);
    std::thread::spawn(move || {
        let mut stdin = io::stdin().lock().take(SIZE_LIMIT as u64 + 1);
        let mut line = Vec::new();
        while let Ok(1..) = stdin.read_until(b'\n', &mut line)
            && sender.send(std::mem::take(&mut line)).is_ok()
        {}
    });
    receiver
}
