//! Checking, before any work is done, that each output can be written and would destroy nothing.

use std::collections::HashSet;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use farnarkle_transcript::text_of;
use walkdir::WalkDir;

use super::file::{is_stream, target, temporary};

const SOURCE_ENDINGS: [&str; 7] = ["c", "h", "cpp", "rs", "py", "sh", "toml"];
/// The formats whose first line names them.
const FORMATS: [&str; 6] =
    ["strategy", "certificate", "checkpoint", "verification", "transcript", "tournament"];

/// The outputs of one call.
#[derive(Default)]
pub(crate) struct Targets {
    inputs: HashSet<PathBuf>,
    outputs: HashSet<PathBuf>,
}

impl Targets {
    /// No output may be one of these files, or go in one of these folders unless it is empty.
    pub(crate) fn sparing<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Targets {
        Targets {
            inputs: inputs.into_iter().flat_map(|it| it.canonicalize()).collect(),
            outputs: HashSet::new(),
        }
    }

    /// Checks a file that is to hold this `kind` of thing.
    pub(crate) fn file(
        &mut self,
        path: Option<&PathBuf>,
        kind: &str,
    ) -> anyhow::Result<&mut Targets> {
        let Some(path) = path else { return Ok(self) };
        self.check(path, kind).with_context(|| format!("cannot write the {kind} to {path:?}"))?;
        Ok(self)
    }

    /// Checks a folder that will be made if it is not there.
    pub(crate) fn folder(&mut self, path: &Path) -> anyhow::Result<()> {
        let check = || {
            let whole = std::path::absolute(path)?;
            let existing =
                whole.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(&whole);
            ensure!(existing.is_dir(), "{existing:?} is a file");
            ensure!(!self.outputs.contains(&target(path)), "it is named for two different outputs");
            self.check_place(&existing.canonicalize()?)?;
            temporary(&existing.join("any"))?;
            Ok(())
        };
        check().with_context(|| format!("cannot write in {path:?}"))
    }

    fn check(&mut self, path: &Path, kind: &str) -> anyhow::Result<()> {
        let text = path.as_os_str().as_encoded_bytes();
        let names_a_folder =
            text.ends_with(b"/") || text.ends_with(b"/.") || path.file_name().is_none();
        ensure!(!path.is_dir() && !names_a_folder, "that names a folder; give a file's name");
        if is_stream(path) {
            return Ok(());
        }
        let place = target(path);
        ensure!(!self.outputs.contains(&place), "it is named for two different outputs");
        self.check_place(&place)?;
        match path.metadata() {
            Ok(old) if old.permissions().readonly() => bail!("it is read-only"),
            Ok(old) if old.len() > 0 => check_replaceable(&place, kind)?,
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
        temporary(&place)?;
        self.outputs.insert(place);
        Ok(())
    }

    fn check_place(&self, place: &Path) -> anyhow::Result<()> {
        let has_files = |input: &Path| {
            WalkDir::new(input).into_iter().flatten().any(|it| !it.file_type().is_dir())
        };
        match place.ancestors().find(|input| self.inputs.contains(*input) && has_files(input)) {
            Some(input) if input.is_dir() => bail!("that is among a student's work, in {input:?}"),
            Some(_) => bail!("that file is one of the inputs"),
            None => Ok(()),
        }
    }
}

fn check_replaceable(path: &Path, kind: &str) -> anyhow::Result<()> {
    let is_source =
        path.extension().is_some_and(|ending| SOURCE_ENDINGS.iter().any(|it| ending == *it));
    ensure!(!is_source, "that is a source file, so it was not replaced");
    let mut start = Vec::new();
    File::open(path)?.take(64).read_to_end(&mut start)?;
    let start = text_of(&start).replace(['{', '"'], "").replace("format:", "");
    match FORMATS.into_iter().find(|format| start.starts_with(&format!("farnarkle {format} "))) {
        Some(format) if format != kind => bail!("that is a saved {format}, so it was not replaced"),
        _ => Ok(()),
    }
}
