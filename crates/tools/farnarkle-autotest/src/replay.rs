//! Running a transcript's command, and comparing byte for byte.

use std::env;
use std::io;
use std::path::{Path, PathBuf};

use farnarkle_flags::in_words;
use farnarkle_lab::Lab;
use farnarkle_runner::{Job, Limits, Outcome, Process};
use farnarkle_transcript::{Source, Transcript, is_transcript, quote};
use walkdir::WalkDir;

use crate::TestResult;
use crate::compare::compare;
use crate::pace::Pace;
use crate::report::Secrecy;
use crate::screen::Screen;

/// The longest command that a result shows.
const LONGEST_COMMAND: usize = 400;

/// `path` itself if it is a file. In a folder, every file that [`is_transcript`].
pub fn find_transcripts(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let path = entry?.into_path();
        let unreadable = |error: io::Error| {
            io::Error::other(format!("cannot read {path:?}: {}", in_words(&error)))
        };
        if path.is_file() && is_transcript(&path).map_err(unreadable)? {
            found.push(path);
        }
    }
    if found.is_empty() {
        return Err(io::Error::other("there are no transcripts in this folder"));
    }
    Ok(found)
}

/// Runs the transcript that was read from `path`.
pub fn replay(
    path: &Path,
    transcript: &Transcript,
    bin_dir: Option<&Path>,
    limits: Limits,
) -> io::Result<TestResult> {
    let (name, args) = transcript
        .command()
        .split_first()
        .ok_or_else(|| io::Error::other("there is no command"))?;
    let program = find_program(name, bin_dir)?;
    let job = Job::trusted(&program, limits).args(args);
    let outcome = perform(transcript, job, &program)?;

    let program = program.to_string_lossy();
    let mut command = quote([program.as_ref()].into_iter().chain(args.iter().map(String::as_str)));
    let mut reproduce = format!("printf -- {} | {command}", printf_format(&transcript.stdin()));
    if transcript.needs_terminal() || reproduce.len() > LONGEST_COMMAND {
        let (path, folder) =
            (Path::new(".").join(path).display().to_string(), bin_dir.map(Path::to_string_lossy));
        let flag = folder.iter().flat_map(|folder| ["--bin-dir", folder]);
        reproduce = quote(["farnarkle", "replay", &path].into_iter().chain(flag));
    }
    if command.len() > LONGEST_COMMAND {
        command.replace_range(command.floor_char_boundary(LONGEST_COMMAND).., "...");
    }
    Ok(TestResult {
        part: "",
        warning: None,
        label: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        reproduce: Some(reproduce),
        secrecy: Secrecy::Open,
        command,
        failure: compare(transcript, &outcome, true),
    })
}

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
pub(crate) fn watch(transcript: &Transcript, job: Job, program: &Path) -> io::Result<Screen> {
    let mut process = start(job.on_terminal(), program)?;
    let mut screen = type_input(transcript, &mut process, true)?;
    let outcome = process.finish()?;
    screen.pieces.extend([(Source::Stdout, outcome.stdout), (Source::Stderr, outcome.stderr)]);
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

/// With a `bin_dir` there is no second place to look, lest a reference program pass for a missing
/// one.
pub(crate) fn find_program(name: &str, bin_dir: Option<&Path>) -> io::Result<PathBuf> {
    let missing = |place: String| io::Error::other(format!("there is no program {name:?} {place}"));
    if let Some(directory) = bin_dir {
        let program =
            Path::new(".").join(directory).join(Path::new(name).file_name().unwrap_or_default());
        return if program.is_file() {
            Ok(program)
        } else {
            Err(missing(format!("in {}", directory.display())))
        };
    }
    let here = Path::new(".").join(name);
    if let Some(source) = unbuilt_source(name).filter(|_| !here.exists()) {
        return Err(io::Error::other(format!(
            "{source} is here and {name} is not; build it first, or name another folder with --bin-dir"
        )));
    }
    let beside_us =
        env::current_exe().map(|us| us.with_file_name(name)).ok().filter(|_| !name.contains('/'));
    let mut nearby = [Path::new(".").join(name)].into_iter().chain(beside_us);
    let found = nearby.find(|path| which::which(path).is_ok()).or_else(|| which::which(name).ok());
    // A file that cannot be run will say why when it is started.
    let found = found.or(Some(Path::new(".").join(name)).filter(|path| path.is_file()));
    found.ok_or_else(|| missing("here, beside farnarkle or on the PATH".to_owned()))
}

/// A file in this folder that the program is built from. Our own program of that name must not pass for it.
fn unbuilt_source(name: &str) -> Option<String> {
    let lab = Lab::handed_out_in(Path::new(".")).ok().flatten().unwrap_or_else(Lab::farnarkle);
    let line =
        lab.lines.iter().filter(|line| line.name == name).flat_map(|line| line.files.clone());
    let rust = format!("crates/{name}/src/main.rs");
    let is_a_starter = Path::new("STEPS.md").is_file();
    let mut sources =
        [format!("{name}.c")].into_iter().chain(line).chain(is_a_starter.then_some(rust));
    sources.find(|source| Path::new(source).is_file())
}

/// A quoted `printf` format that prints exactly these bytes.
fn printf_format(bytes: &[u8]) -> String {
    let escape = |&byte: &u8| match byte {
        b'\n' => r"\n".to_owned(),
        b' '..=b'~' if !br"\%'".contains(&byte) => char::from(byte).to_string(),
        _ => format!(r"\{byte:03o}"),
    };
    format!("'{}'", bytes.iter().map(escape).collect::<String>())
}
