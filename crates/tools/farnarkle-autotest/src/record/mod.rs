//! Making a transcript from a real run.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::Duration;

use farnarkle_cc::{Settings, is_source, listed};
use farnarkle_lab::{Lab, Language, Variant};
use farnarkle_runner::{Ending, Job, Limits, Process};
use farnarkle_submission::Builder;
use farnarkle_transcript::{SIZE_LIMIT, Source, Transcript};

use crate::replay::find_program;
use crate::run::call::Call;
use crate::run::compare::compare;
use crate::run::pace::Pace;
use crate::run::typing::{perform, start};

/// Runs `command` on a terminal, passes on our own input and its output, and returns the
/// transcript's text. The program is looked for just as a [replay](crate::replay()) will look.
pub fn record(command: &[String], limits: Limits) -> io::Result<String> {
    let (program, args) = split(command)?;
    let program = find_program(program, None)?;
    let job = Job::trusted(&program, for_a_person(limits)).args(args);
    text_of(&follow(start(job.on_terminal(), &program)?, command)?)
}

/// Records a program that is built from a lab's solution. It runs just as a student's will for a
/// transcript in this `folder` of the lab, such as `tests/area`.
pub fn record_solution(
    lab: &'static Lab,
    variant: &Variant,
    folder: &str,
    command: &[String],
    settings: Settings,
) -> io::Result<String> {
    let (name, args) = split(command)?;
    let unknown = || {
        io::Error::other(format!(
            "expected one of the programs {}, found {name:?}",
            lab.program_names()
        ))
    };
    let line = lab.line_named(name).ok_or_else(unknown)?;
    let (tested, is_hidden) =
        folder.strip_suffix("/hidden").map_or((folder, false), |part| (part, true));
    let tested = tested.trim_start_matches("tests/");
    let mut parts = lab.parts_on(&lab.lines[line]);
    parts.retain(|part| lab.part(tested).is_none_or(|tested| tested == *part));
    let part = parts
        .pop()
        .ok_or_else(|| io::Error::other(format!("{name} is not built from {tested}.c")))?;

    let builder = Builder::new(settings);
    let solution = lab.solved(Language::C, None);
    let program = builder.start(&solution, part, variant).link(line, None)?.map_err(|failure| {
        io::Error::other(format!("the solution does not build: {}\n{}", failure.cause, failure.log))
    })?;
    let data = lab.data_for(tested, is_hidden);
    let job_with = |data: &[(String, String)]| {
        let job = program.job_within(for_a_person(program.usual_limits()))?;
        Call::new(lab, args, variant, data)?.prepare(job)
    };
    let transcript = follow(start(job_with(&data)?.on_terminal(), name.as_ref())?, command)?;

    // Otherwise what it does without a file that it reads would be recorded as the right answer.
    let missing = data_left_out(lab, &data);
    let repeats_with = |data: &[(String, String)]| {
        let outcome = perform(&transcript, job_with(data)?, name.as_ref())?;
        io::Result::Ok(compare(&transcript, &outcome, true).is_none())
    };
    if !missing.is_empty()
        && !repeats_with(&[&missing[..], &data].concat())?
        && repeats_with(&data)?
    {
        return Err(io::Error::other(format!(
            "nothing was recorded, because the program reads a file of solution/ that a test will not find. \
             Of {}, copy what it needs into starter/, or beside the transcript",
            listed(missing.iter().map(|(name, _)| name.as_str()))
        )));
    }
    text_of(&transcript)
}

/// The name and path of each file of the solution that is neither source nor among a test's `data`.
fn data_left_out(lab: &Lab, data: &[(String, String)]) -> Vec<(String, String)> {
    let files = lab.files().filter_map(|(path, _)| Some((path.strip_prefix("solution/")?, path)));
    files
        .filter(|(name, _)| !is_source(name) && data.iter().all(|(found, _)| found != name))
        .map(|(name, path)| (name.to_owned(), path.to_owned()))
        .collect()
}

fn split(command: &[String]) -> io::Result<(&String, &[String])> {
    if command.iter().any(|word| word.contains(['\n', '\r'])) {
        return Err(io::Error::other(
            "a transcript's command is one line; put this one in a script",
        ));
    }
    command.split_first().ok_or_else(|| io::Error::other("there is no command"))
}

/// A person may think for as long as they like.
fn for_a_person(limits: Limits) -> Limits {
    if io::stdin().is_terminal() { Limits { wall: Duration::MAX, ..limits } } else { limits }
}

fn follow(mut process: Process, command: &[String]) -> io::Result<Transcript> {
    let mut transcript = Transcript::on_terminal(command.to_vec());
    let (mut input, mut pace, mut size) = (Some(lines_of_stdin()), Pace::new(&process), 0);
    while process.listen(pace.patience())? {
        let (stdout, stderr) = process.take_output();
        size += stdout.len() + stderr.len();
        let is_ready = pace.is_ready(&process, !stdout.is_empty() || !stderr.is_empty());
        add_output(&mut transcript, &stdout, &stderr);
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
    add_output(&mut transcript, &outcome.stdout, &outcome.stderr);
    let Ending::Exited(status) = outcome.ending else {
        return Err(io::Error::other(format!(
            "nothing was recorded, because the program did not exit: {}",
            outcome.ending
        )));
    };
    Ok(transcript.exiting(status))
}

fn text_of(transcript: &Transcript) -> io::Result<String> {
    let text = transcript.to_string();
    check_size(text.len()).map(|()| text)
}

/// Of two outputs that arrive together, a prompt is the later.
fn add_output(transcript: &mut Transcript, stdout: &[u8], stderr: &[u8]) {
    let mut outputs = [(Source::Stdout, stdout), (Source::Stderr, stderr)];
    outputs.sort_by_key(|(_, text)| !text.ends_with(b"\n"));
    for (source, text) in outputs {
        transcript.push(source, text);
        // The transcript is what matters, so it goes on even if nobody is watching.
        let _ = match source {
            Source::Stderr => io::stderr().write_all(text),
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
