//! `farnarkle record`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use farnarkle_autotest::{Recorder, Recording};
use farnarkle_cc::listed;
use farnarkle_lab::{Lab, STRUCTURE};
use farnarkle_transcript::{
    SIZE_LIMIT, read_limited, starts_as_a_transcript, text_of, with_comments_of,
};

use crate::options::{BuildOptions, LabOption, prepare_to_run_students_code};
use crate::output::{Gate, Output, clear_folder, note, write_new_files};

/// Run a program, and save what was typed and printed as a transcript
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle record win.transcript -- play_farnarkle --seed 1\n  \
    farnarkle record --lab shapes shapes/tests/area/square.transcript -- shapes\n\n\
    With --lab, the program is built from the lab's solution, and runs as a student's will. The files \
    that it writes are saved too."
)]
pub(crate) struct Options {
    /// The transcript to write
    file: PathBuf,
    /// The program and its arguments
    #[arg(required = true, last = true)]
    command: Vec<String>,
    #[command(flatten)]
    lab: LabOption,
    /// Build the lab's solution with this variant's constants
    #[arg(long, value_name = "NAME", requires = "given")]
    variant: Option<String>,
    #[command(flatten)]
    build: BuildOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let (path, lab) = (&options.file, options.lab.named()?);
    let folder = lab.map(|lab| folder_in(lab, path)).transpose()?.unwrap_or_default();
    let output = Gate::default().file(path, "transcript")?;
    let old = old_text(&output)?;
    let Some(lab) = lab else {
        farnarkle_runner::catch_interrupts()?;
        let text = farnarkle_autotest::record(&options.command, options.build.settings()?.limits)?;
        return output.write_bytes(with_comments_of(&old, &text)).map(|()| true);
    };
    let name = options.variant.as_deref().unwrap_or_default();
    let variant = lab.variants.iter().find(|variant| variant.name() == name);
    let variant = variant.with_context(|| format!("the lab has no variant called {name:?}"))?;
    prepare_to_run_students_code()?;
    let recorder = Recorder::new(lab, options.build.settings_for(lab)?);
    let recording = recorder.record(variant, &folder, &options.command)?;
    let names = listed(recording.files.keys().map(String::as_str));
    if folder.is_empty() {
        ensure!(
            names.is_empty(),
            "nothing was recorded: the program writes {names}, and only a test inside the lab can compare files"
        );
        return output.write_bytes(with_comments_of(&old, &recording.text)).map(|()| true);
    }
    check_data(lab, &folder, &options.command, &recording)?;
    save(&output, recording)?;
    if !names.is_empty() {
        note(format_args!("Saved {names} in {}", path.with_extension("out").display()));
    }
    Ok(true)
}

/// Writes a lab's transcript, with any comments that it had, and the files of its run beside it.
pub(super) fn save(transcript: &Output, recording: Recording) -> anyhow::Result<()> {
    let folder = transcript.path().with_extension("out");
    let text = with_comments_of(&old_text(transcript)?, &recording.text);
    transcript.write_bytes(text)?;
    if folder.is_dir() {
        let new: Vec<&[u8]> = recording.files.values().map(Vec::as_slice).collect();
        clear_folder(&folder, &new).with_context(|| format!("cannot replace {folder:?}"))?;
    }
    write_new_files(&folder, recording.files.into_iter().collect()).map(drop)
}

/// The transcript that is there already, if one is.
fn old_text(output: &Output) -> anyhow::Result<String> {
    if !output.is_taken() {
        return Ok(String::new());
    }
    let path = output.path();
    let unreadable = || format!("cannot read {path:?}");
    let is_transcript = starts_as_a_transcript(path).with_context(unreadable)?;
    ensure!(is_transcript, "{path:?} is not a transcript, so it was not replaced");
    let bytes = read_limited(path, "it", 2 * SIZE_LIMIT).with_context(unreadable)?;
    Ok(text_of(&bytes).into_owned())
}

/// Otherwise "cannot open" would be recorded as the right answer.
fn check_data(lab: &Lab, folder: &str, command: &[String], run: &Recording) -> anyhow::Result<()> {
    let part = folder.trim_start_matches("tests/").trim_end_matches("/hidden");
    let data = lab.data_for(part, folder.ends_with("/hidden"));
    for word in &command[1..] {
        let is_a_file =
            lab.file(&format!("solution/{word}")).is_some() || Path::new(word).is_file();
        let mut known = data.iter().map(|(name, _)| name).chain(run.files.keys());
        ensure!(
            !is_a_file
                || Path::new(word).is_absolute()
                || known.any(|name| Path::new(".").join(name) == Path::new(".").join(word)),
            "a test will not find {word:?}; copy it into {} first",
            lab.path_of(folder).display()
        );
    }
    Ok(())
}

/// The folder of a lab, such as `tests/area`, that a transcript is to go in, which is made if need be.
/// It is empty if the transcript is to go outside the lab.
fn folder_in(lab: &Lab, transcript: &Path) -> anyhow::Result<String> {
    ensure!(!lab.is_handout, "a handout has no solution to record; give the whole lab");
    let Some(root) = lab.folder() else { return Ok(String::new()) };
    let (whole, root) = (std::path::absolute(transcript)?, root.canonicalize()?);
    let is_root = |folder: &&Path| folder.canonicalize().is_ok_and(|folder| folder == root);
    let Some(top) = whole.ancestors().find(is_root) else { return Ok(String::new()) };
    let parent = whole.parent().unwrap_or(top);
    let folder = parent.strip_prefix(top)?.to_string_lossy().into_owned();

    let names = || lab.parts.iter().map(|part| part.name.as_str());
    let part = folder.strip_suffix("/hidden").unwrap_or(&folder).strip_prefix("tests/");
    ensure!(
        part.is_some_and(|part| names().chain([STRUCTURE]).any(|name| name == part))
            && transcript.extension().is_some_and(|ending| ending == "transcript"),
        "a lab's test is tests/PART/NAME.transcript or tests/PART/hidden/NAME.transcript, where PART is one of {}",
        names().collect::<Vec<_>>().join(", ")
    );
    std::fs::create_dir_all(parent).with_context(|| format!("cannot make {parent:?}"))?;
    Ok(folder)
}
