//! Running a transcript's command, and comparing byte for byte.

use std::env;
use std::io;
use std::path::{Path, PathBuf};

use farnarkle_flags::in_words;
use farnarkle_lab::Lab;
use farnarkle_runner::{Job, Limits};
use farnarkle_transcript::{Transcript, is_transcript, quote};
use walkdir::WalkDir;

use crate::report::TestReport;
use crate::run::compare::compare;
use crate::run::trial::Trial;
use crate::run::typing::perform;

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
) -> io::Result<TestReport> {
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
    Ok(TestReport {
        label: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        command,
        reproduce: Some(reproduce),
        trial: Some(Trial::of(compare(transcript, &outcome, true))),
        ..TestReport::default()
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
