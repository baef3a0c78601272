//! Writing a file whole or not at all, and without losing what a person made.
//!
//! | The old file                                    | What happens to it         |
//! |-------------------------------------------------|----------------------------|
//! | is empty, or has the same bytes as the new one  | replaced                   |
//! | is the same kind of output, just as we left it  | replaced                   |
//! | is anything else                                | kept, as `NAME.previous`   |

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use farnarkle_transcript::keep_previous;
use tempfile::NamedTempFile;

use super::stamp::{Stamp, Stamper};
use super::terminal::warn;
use super::{place, temporary};

/// The kind of the files that `init`, `lab new` and `drill` write for a person to work on.
const STARTING_FILE: &str = "starting file";

/// A file that the [`Gate`](super::Gate) has let through.
pub(crate) struct Output {
    pub(super) path: PathBuf,
    pub(super) kind: &'static str,
    pub(super) keeps_every_version: bool,
}

impl Output {
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// For an output that cannot be made again: an old one is kept even if nobody has changed it.
    pub(crate) fn keeping_every_version(self) -> Output {
        Output { keeps_every_version: true, ..self }
    }

    /// Whether writing would take the place of something.
    pub(crate) fn is_taken(&self) -> bool {
        !place::is_stream(&self.path) && self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    pub(crate) fn write_bytes(&self, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        self.write(|file| file.write_all(bytes.as_ref()))
    }

    pub(crate) fn write(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let path = &self.path;
        let result = if let Some(stream) = place::own_output(path) {
            fill_in(&stream, self.kind, fill).map(drop)
        } else if place::is_stream(path) {
            let stream = File::options().append(true).open(path);
            stream.and_then(|stream| fill_in(&stream, self.kind, fill)).map(drop)
        } else {
            self.replace(fill)
        };
        result.with_context(|| format!("cannot write {path:?}"))
    }

    fn replace(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let target = place::target(&self.path);
        let (new, stamp) = stamped_beside(&target, self.kind, fill)?;
        // Marks that were private stay private when they are replaced.
        if let Ok(old) = target.metadata() {
            new.as_file().set_permissions(old.permissions())?;
        }
        new.as_file().sync_all()?;
        if self.is_taken() && !self.can_be_lost(&target, &stamp) {
            let previous = keep_previous(&target)?;
            let why = match self.keeps_every_version {
                true => "has changed",
                false => "may hold somebody's own work",
            };
            let (path, previous) = (self.path.display(), previous.display());
            warn(format_args!("{path} {why}, so the old one is kept as {previous}"));
        }
        Ok(new.persist(target).map(drop)?)
    }

    fn can_be_lost(&self, old: &Path, new: &Stamp) -> bool {
        let Ok(old) = File::open(old) else { return false };
        let Ok(earned) = Stamp::earned_by(&old, self.kind) else { return false };
        let is_as_we_left_it = Stamp::on(&old).as_ref() == Some(&earned);
        earned == *new || (is_as_we_left_it && !self.keeps_every_version)
    }
}

/// Writes each file that doesn't exist yet, and returns the names of those that did.
pub(crate) fn write_new_files(
    folder: &Path,
    files: Vec<(String, impl AsRef<[u8]>)>,
) -> anyhow::Result<Vec<String>> {
    let mut kept = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(&name);
        if path.symlink_metadata().is_ok() {
            kept.push(name);
            continue;
        }
        let create = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let fill = |file: &mut dyn Write| file.write_all(bytes.as_ref());
            let (file, _) = stamped_beside(&path, STARTING_FILE, fill)?;
            io::Result::Ok(file.persist_noclobber(&path)?)
        };
        create().with_context(|| format!("cannot write {path:?}"))?;
    }
    Ok(kept)
}

/// Clears away a folder that [`write_new_files`] wrote. If a file in it is neither as we left it nor
/// a copy of one of the `originals`, the folder is kept with just such files in it.
pub(crate) fn clear_folder(folder: &Path, originals: &[&[u8]]) -> io::Result<()> {
    let can_be_lost = |path: &Path| -> io::Result<bool> {
        let file = File::open(path)?;
        let is_as_we_left_it = Stamp::on(&file) == Some(Stamp::earned_by(&file, STARTING_FILE)?);
        Ok(is_as_we_left_it || originals.contains(&&fs::read(path)?[..]))
    };
    let walk = walkdir::WalkDir::new(folder).follow_root_links(false).contents_first(true);
    for entry in walk {
        let entry = entry?;
        if entry.file_type().is_dir() {
            // This fails unless it is empty by now.
            let _ = fs::remove_dir(entry.path());
        } else if entry.file_type().is_file() && can_be_lost(entry.path())? {
            fs::remove_file(entry.path())?;
        }
    }
    if folder.symlink_metadata().is_ok() {
        let (folder, previous) = (folder.display(), keep_previous(folder)?);
        let previous = previous.display();
        warn(format_args!("what may be somebody's own work in {folder} is kept in {previous}"));
    }
    Ok(())
}

/// A temporary file in the `target`'s folder, filled in and stamped.
fn stamped_beside(
    target: &Path,
    kind: &str,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<(NamedTempFile, Stamp)> {
    let file = temporary::create_in(target.parent().unwrap_or(Path::new(".")))?;
    let stamp = fill_in(file.as_file(), kind, fill)?;
    stamp.put_on(file.as_file());
    Ok((file, stamp))
}

fn fill_in(
    file: &File,
    kind: &str,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<Stamp> {
    let mut stamper = Stamper::new(kind, BufWriter::new(file));
    fill(&mut stamper)?;
    stamper.flush()?;
    Ok(stamper.finish())
}
