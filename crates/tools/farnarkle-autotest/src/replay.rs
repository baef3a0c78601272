//! Running a transcript's command, and comparing byte for byte.

use std::env;
use std::io;
use std::path::{Path, PathBuf};

use farnarkle_runner::{Job, Limits};
use farnarkle_transcript::{Transcript, is_transcript, quote};
use walkdir::WalkDir;

use crate::TestResult;
use crate::compare::compare;

/// `path` itself if it is a file. In a folder, every file that [`is_transcript`].
pub fn find_transcripts(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() && is_transcript(&path)? {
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
    let (name, args) =
        transcript.command.split_first().ok_or_else(|| io::Error::other("there is no command"))?;
    let program = find_program(name, bin_dir)?;
    let outcome = Job::trusted(&program, limits).args(args).run(&transcript.stdin())?;

    let program = program.to_string_lossy();
    let command = quote([program.as_ref()].into_iter().chain(args.iter().map(String::as_str)));
    Ok(TestResult {
        label: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        reproduce: format!("printf -- {} | {command}", printf_format(&transcript.stdin())),
        command,
        failure: compare(transcript, &outcome, true),
    })
}

/// With a `bin_dir` there is no second place to look, lest a reference program pass for a missing
/// one.
fn find_program(name: &str, bin_dir: Option<&Path>) -> io::Result<PathBuf> {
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
    let beside_us =
        env::current_exe().map(|us| us.with_file_name(name)).ok().filter(|_| !name.contains('/'));
    let mut nearby = [Path::new(".").join(name)].into_iter().chain(beside_us);
    let found = nearby.find(|path| which::which(path).is_ok()).or_else(|| which::which(name).ok());
    found.ok_or_else(|| {
        missing("here, beside farnarkle or on the PATH; say where it is with --bin-dir".to_owned())
    })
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
