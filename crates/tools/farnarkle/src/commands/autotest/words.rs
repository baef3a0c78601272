//! Reading `[DIR] [FILE.c or PART…]`: whose folder is meant, and which parts of it.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use farnarkle_lab::{Lab, Part, Submission};

/// The folder, and the names of the files. Those may be named from here or from the folder. As in the
/// course's own autotest, the first word may be the name of the lab that is being done `here`.
pub(super) fn folder_and_files(
    words: &[PathBuf],
    here: &'static Lab,
) -> anyhow::Result<(PathBuf, Vec<String>)> {
    let is_file = |word: &PathBuf| {
        !word.is_dir() && word.extension().is_some_and(|ending| ending == "c" || ending == "rs")
    };
    let is_a_part =
        |word: &PathBuf| !word.is_dir() && word.to_str().is_some_and(|it| here.part(it).is_some());
    let (folder, files) = match words {
        [first, files @ ..]
            if names_the_lab(first, here) && (!files.is_empty() || is_being_done(here)) =>
        {
            (Path::new("."), files)
        }
        // Such as `area` or `src/area.c`.
        [first, ..] if is_a_part(first) && (is_file(first) || is_being_done(here)) => {
            (Path::new("."), words)
        }
        [first, files @ ..] if !is_file(first) => (first.as_path(), files),
        [first, ..] if first.extension().is_some_and(|ending| ending == "c") => (
            first.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")),
            words,
        ),
        _ => (Path::new("."), words),
    };
    let mut names = Vec::new();
    for file in files {
        let is_a_name = !file.is_dir() && file.extension().is_none();
        ensure!(
            is_file(file) || is_a_name,
            "{file:?} is not a source file; give one folder, and then .c files or exercises"
        );
        ensure!(
            !is_elsewhere(file, folder),
            "{file:?} is not in {folder:?}; test one folder at a time"
        );
        names.push(file.file_name().unwrap_or_default().to_string_lossy().into_owned());
    }
    Ok((folder.to_owned(), names))
}

fn names_the_lab(word: &Path, lab: &Lab) -> bool {
    !word.is_dir() && lab.names().any(|name| word == Path::new(name))
}

/// Whether the current folder has any of the lab, so that its name is not just a folder that is missing.
fn is_being_done(lab: &'static Lab) -> bool {
    let mut files = lab
        .headers()
        .map(|header| &header.name)
        .chain(lab.parts.iter().flat_map(|part| &part.files));
    files.any(|name| Path::new(name).is_file())
        || lab.submission(Path::new(".")).is_ok_and(|work| work.attempts() > 0)
}

fn is_elsewhere(file: &Path, folder: &Path) -> bool {
    let own = file.parent().and_then(|parent| Path::new(".").join(parent).canonicalize().ok());
    file.components().count() > 1
        && own.zip(folder.canonicalize().ok()).is_some_and(|(own, folder)| !own.starts_with(folder))
}

/// The part that a file is named for, or else those that it holds.
pub(super) fn parts_in(name: &str, submission: &Submission) -> anyhow::Result<Vec<&'static Part>> {
    let lab = submission.lab();
    let has_it = |part: &&Part| part.files.iter().any(|path| path.rsplit('/').next() == Some(name));
    if let Some(part) =
        lab.part(name.trim_end_matches(".rs")).or_else(|| lab.parts.iter().find(has_it))
    {
        return Ok(vec![part]);
    }
    let mut files = submission.files();
    files.retain(|(path, _)| path.rsplit('/').next() == Some(name));
    let is_in_it =
        |part: &&Part| files.iter().any(|&(_, text)| submission.text_of(part) == Some(text));
    let found: Vec<&Part> = lab.parts.iter().filter(is_in_it).collect();
    if found.is_empty() {
        let names: Vec<&str> =
            lab.parts.iter().flat_map(|part| &part.files).map(String::as_str).collect();
        bail!("{name:?} holds no exercise; the lab's files are {}", names.join(", "));
    }
    Ok(found)
}
