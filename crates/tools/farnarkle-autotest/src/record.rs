//! Making a transcript from a real run.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use farnarkle_runner::{Ending, Job, Limits};
use farnarkle_transcript::{SIZE_LIMIT, Step, Transcript};

/// A line is passed on only after the program has been quiet this long, so that each lands after
/// its prompt. That affects only how the file reads, so a long input stops waiting after a while.
const QUIET: Duration = Duration::from_millis(60);
const PACED_LINES: usize = 100;

/// Runs `command`, connected to our own stdin, stdout and stderr, and returns the transcript's
/// text.
pub fn record(command: &[String], mut limits: Limits) -> io::Result<String> {
    let (program, args) =
        command.split_first().ok_or_else(|| io::Error::other("there is no command"))?;
    if command.iter().any(|word| word.contains(['\n', '\r'])) {
        return Err(io::Error::other(
            "a transcript's command is one line; put this one in a script",
        ));
    }
    let interactive = io::stdin().is_terminal();
    if interactive {
        // A person may think for as long as they like.
        limits.wall_seconds = u32::MAX;
    }
    let job = Job::trusted(program, limits).args(args);
    let started = if interactive { job.on_terminal() } else { job }.start();
    let mut process =
        started.map_err(|error| io::Error::other(format!("cannot run {program:?}: {error}")))?;

    let mut transcript = Transcript::new(command.to_vec());
    let mut input = Some(lines_of_stdin());
    let (mut lines, mut size, mut patience) = (0, 0, QUIET);
    while process.listen(patience)? {
        let (stdout, stderr) = process.take_output();
        let quiet = stdout.is_empty() && stderr.is_empty();
        size += stdout.len() + stderr.len();
        add_output(&mut transcript, stdout, stderr);
        patience = QUIET;
        match input.as_ref().filter(|_| quiet).map(Receiver::try_recv) {
            Some(Ok(line)) => {
                (lines, size) = (lines + 1, size + line.len());
                process.send(&line);
                transcript.push(Step::Typed(line));
            }
            Some(Err(TryRecvError::Disconnected)) => {
                process.end_input();
                input = None;
            }
            Some(Err(TryRecvError::Empty)) | None => {}
        }
        if lines >= PACED_LINES && input.is_some() && !interactive {
            patience = Duration::ZERO;
        }
        check_size(size)?;
    }

    let outcome = process.stop()?;
    add_output(&mut transcript, outcome.stdout, outcome.stderr);
    let Ending::Exited(status) = outcome.ending else {
        return Err(io::Error::other(format!(
            "nothing was recorded, because the program did not exit: {}",
            outcome.ending
        )));
    };
    transcript.status = status;
    let text = transcript.to_string();
    check_size(text.len()).map(|()| text)
}

fn add_output(transcript: &mut Transcript, stdout: Vec<u8>, stderr: Vec<u8>) {
    // The recording is what matters, so it goes on even if nobody is watching.
    let _ = io::stdout().write_all(&stdout).and_then(|()| io::stdout().flush());
    let _ = io::stderr().write_all(&stderr);
    transcript.push(Step::Printed(stdout));
    transcript.stderr.extend(stderr);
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
