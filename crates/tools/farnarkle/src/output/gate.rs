//! The one way to an [`Output`]: checking, before any work is done, that it can be written, and that
//! it is none of the inputs.

use std::collections::HashSet;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use walkdir::WalkDir;

use super::file::Output;
use super::place::{is_stream, target};
use super::temporary;

/// What one call reads and writes.
#[derive(Default)]
pub(crate) struct Gate {
    inputs: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
    /// The folders that have been tried.
    folders: HashSet<PathBuf>,
}

impl Gate {
    /// No output may be one of these files, or go in one of these folders unless it is empty.
    pub(crate) fn sparing<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Gate {
        let inputs = inputs.into_iter().flat_map(|it| it.canonicalize()).collect();
        Gate { inputs, ..Gate::default() }
    }

    /// Checks a file that is to hold this `kind` of thing.
    pub(crate) fn file(&mut self, path: &Path, kind: &'static str) -> anyhow::Result<Output> {
        self.check_file(path).with_context(|| format!("cannot write the {kind} to {path:?}"))?;
        Ok(Output { path: path.to_owned(), kind, keeps_every_version: false })
    }

    /// Checks the file that a flag names, if the flag was given.
    pub(crate) fn optional(
        &mut self,
        path: &Option<PathBuf>,
        kind: &'static str,
    ) -> anyhow::Result<Option<Output>> {
        path.as_ref().map(|path| self.file(path, kind)).transpose()
    }

    /// Checks a folder that will be made if it is not there.
    pub(crate) fn folder(&mut self, path: &Path) -> anyhow::Result<()> {
        self.check_folder(path).with_context(|| format!("cannot write in {path:?}"))
    }

    fn check_folder(&mut self, path: &Path) -> anyhow::Result<()> {
        let whole = std::path::absolute(path)?;
        let existing = whole.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(&whole);
        ensure!(existing.is_dir(), "{existing:?} is a file");
        ensure!(!self.outputs.contains(&target(path)), "it is named for two different outputs");
        self.check_is_no_input(&existing.canonicalize()?)?;
        Ok(self.try_writing_in(existing)?)
    }

    fn check_file(&mut self, path: &Path) -> anyhow::Result<()> {
        let text = path.as_os_str().as_encoded_bytes();
        let names_a_folder =
            text.ends_with(b"/") || text.ends_with(b"/.") || path.file_name().is_none();
        ensure!(!path.is_dir() && !names_a_folder, "that names a folder; give a file's name");
        if is_stream(path) {
            return Ok(());
        }
        let place = target(path);
        ensure!(!self.outputs.contains(&place), "it is named for two different outputs");
        self.check_is_no_input(&place)?;
        match path.metadata() {
            Ok(old) if old.permissions().readonly() => bail!("it is read-only"),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
        self.try_writing_in(place.parent().unwrap_or(Path::new(".")))?;
        self.outputs.insert(place);
        Ok(())
    }

    fn check_is_no_input(&self, place: &Path) -> anyhow::Result<()> {
        let has_files = |input: &Path| {
            WalkDir::new(input).into_iter().flatten().any(|it| !it.file_type().is_dir())
        };
        match place.ancestors().find(|input| self.inputs.contains(*input) && has_files(input)) {
            Some(input) if input.is_dir() => bail!("that is among a student's work, in {input:?}"),
            Some(_) => bail!("that file is one of the inputs"),
            None => Ok(()),
        }
    }

    fn try_writing_in(&mut self, folder: &Path) -> io::Result<()> {
        if self.folders.insert(folder.to_owned()) {
            temporary::clear_abandoned(folder);
            temporary::create_in(folder)?;
        }
        Ok(())
    }
}
