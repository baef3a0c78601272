//! Files are written whole or not at all: into a temporary file beside the target, then renamed.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use tempfile::NamedTempFile;

/// Fails now if `path` could not be written after a long run.
pub(crate) fn check_writable(path: &Path) -> anyhow::Result<()> {
    if path.is_dir() {
        bail!("cannot write {path:?}: it is a folder");
    }
    if !is_stream(path) {
        temporary(&target(path)).with_context(|| format!("cannot write {path:?}"))?;
    }
    Ok(())
}

/// Checks several files at once, and that none would be written over another.
pub(crate) fn check_targets<'a>(
    paths: impl IntoIterator<Item = &'a PathBuf>,
) -> anyhow::Result<()> {
    let mut seen = Vec::new();
    for path in paths.into_iter().filter(|path| !is_stream(path) || path.is_dir()) {
        check_writable(path)?;
        let whole = std::path::absolute(target(path))?;
        let place = (whole.parent().map(target), whole.file_name().map(ToOwned::to_owned));
        if seen.contains(&place) {
            bail!("{path:?} is named for two different outputs");
        }
        seen.push(place);
    }
    Ok(())
}

pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write(&mut writer).and_then(|()| writer.flush())
    };
    let result = if is_stream(path) {
        File::options().write(true).open(path).and_then(|file| fill(&file))
    } else {
        let target = target(path);
        temporary(&target).and_then(|file| {
            fill(file.as_file())?;
            // Marks that were private stay private when they are replaced.
            if let Ok(old) = target.metadata() {
                file.as_file().set_permissions(old.permissions())?;
            }
            file.as_file().sync_all()?;
            Ok(file.persist(target).map(drop)?)
        })
    };
    result.with_context(|| format!("cannot write {path:?}"))
}

/// Writes each file that doesn't exist yet, and returns the names of those that did.
pub(crate) fn write_new_files(
    folder: &Path,
    files: Vec<(String, String)>,
) -> anyhow::Result<Vec<String>> {
    let mut kept = Vec::new();
    for (name, text) in files {
        let path = folder.join(&name);
        if path.symlink_metadata().is_ok() {
            kept.push(name);
            continue;
        }
        let create = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = temporary(&path)?;
            file.write_all(text.as_bytes())?;
            io::Result::Ok(file.persist_noclobber(&path)?)
        };
        create().with_context(|| format!("cannot write {path:?}"))?;
    }
    Ok(kept)
}

/// Something like `/dev/stdout`, which must be written to and not replaced.
fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

/// Where a link leads, so that the link itself survives.
fn target(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn temporary(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new("."));
    let made =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder);
    // The temporary name in the error would only confuse.
    made.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })
}
