//! Giving a program its transcript's input.

use std::io;
use std::path::Path;

use farnarkle_flags::in_words;
use farnarkle_runner::{Job, Outcome, Process};
use farnarkle_transcript::{Source, Transcript};

use super::pace::Pace;
use super::screen::Screen;

/// Types the transcript's input to a job, and collects all that the job does.
pub(crate) fn perform(transcript: &Transcript, job: Job, program: &Path) -> io::Result<Outcome> {
    if !transcript.needs_terminal() {
        let mut process = start(job, program)?;
        process.send(&transcript.stdin());
        return process.finish();
    }
    let mut process = start(job.on_terminal(), program)?;
    let screen = type_input(transcript, &mut process, false)?;
    let outcome = process.finish()?;
    let stdout = [screen.all_from(Source::Stdout), outcome.stdout].concat();
    let stderr = [screen.all_from(Source::Stderr), outcome.stderr].concat();
    Ok(Outcome { stdout, stderr, ..outcome })
}

/// Types the transcript's input to a job on a terminal, and watches what shows.
pub(super) fn watch(transcript: &Transcript, job: Job, program: &Path) -> io::Result<Screen> {
    let mut process = start(job.on_terminal(), program)?;
    let mut screen = type_input(transcript, &mut process, true)?;
    let outcome = process.finish()?;
    screen.pieces.extend([(Source::Stdout, outcome.stdout), (Source::Stderr, outcome.stderr)]);
    screen.remove_diagnosis();
    Ok(screen)
}

/// Each line is typed once the program waits for it. It can be left `to_wait` once more after the last.
fn type_input(transcript: &Transcript, process: &mut Process, to_wait: bool) -> io::Result<Screen> {
    let (mut screen, mut pace) = (Screen::default(), Pace::new(process));
    let typed = transcript.pieces().iter().filter(|(source, _)| *source == Source::Keyboard);
    let lines = typed.flat_map(|(_, text)| text.split_inclusive(|&byte| byte == b'\n'));
    for line in lines.map(Some).chain(to_wait.then_some(None)) {
        loop {
            if !process.listen(pace.patience())? {
                return Ok(screen);
            }
            let (out, err) = process.take_output();
            let is_quiet = out.is_empty() && err.is_empty();
            if !is_quiet {
                screen.pieces.extend([(Source::Stdout, out), (Source::Stderr, err)]);
            }
            if pace.is_ready(process, !is_quiet) {
                break;
            }
        }
        match line {
            Some(line) => {
                pace.send(process, line);
                screen.pieces.push((Source::Keyboard, line.to_vec()));
            }
            None if process.is_reading() => screen.input_ended = Some(screen.pieces.len()),
            None => {}
        }
    }
    Ok(screen)
}

pub(crate) fn start(job: Job, program: &Path) -> io::Result<Process> {
    job.start().map_err(|error| match farnarkle_runner::why_it_cannot_start(&error) {
        Some(why) => io::Error::other(format!("cannot run {program:?}: {why}")),
        None => {
            io::Error::new(error.kind(), format!("cannot run {program:?}: {}", in_words(&error)))
        }
    })
}
