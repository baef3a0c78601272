//! Files are written whole or not at all: into a temporary file beside the target, then renamed.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

pub(crate) fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write(&mut writer).and_then(|()| writer.flush())
    };
    let result = if let Some(file) = own_output(path) {
        fill(&file)
    } else if is_stream(path) {
        File::options().append(true).open(path).and_then(|file| fill(&file))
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
    files: Vec<(String, impl AsRef<[u8]>)>,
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
            let file = temporary(&path)?;
            file.as_file().write_all(text.as_ref())?;
            io::Result::Ok(file.persist_noclobber(&path)?)
        };
        create().with_context(|| format!("cannot write {path:?}"))?;
    }
    Ok(kept)
}

/// A zip of files, each with its name, its bytes and whether it is a program.
pub(crate) fn zipped(files: impl Iterator<Item = (String, Vec<u8>, bool)>) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for (name, bytes, is_program) in files {
        let mode = if is_program { 0o755 } else { 0o644 };
        zip.start_file(name, zip::write::SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Whether writing to `path` would take the place of something.
pub(crate) fn is_replaced(path: &Path) -> bool {
    !is_stream(path) && path.metadata().is_ok_and(|file| file.len() > 0)
}

/// Something like `/dev/stdout`, which must be added to and not replaced, even if it leads to a file.
pub(super) fn is_stream(path: &Path) -> bool {
    let is_descriptor = |link: PathBuf| {
        let folder = link.parent().and_then(|folder| folder.canonicalize().ok());
        folder.is_some_and(|it| {
            it == Path::new("/dev/fd") || (it.starts_with("/proc") && it.ends_with("fd"))
        })
    };
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
        || links(path).any(is_descriptor)
        || own_output(path).is_some()
}

/// Our stdout or stderr, if that is what `path` names. Writing there keeps everything in order.
fn own_output(path: &Path) -> Option<File> {
    let identity = |it: fs::Metadata| (it.dev(), it.ino());
    let wanted = identity(path.metadata().ok()?);
    let outputs =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    outputs
        .into_iter()
        .flatten()
        .map(File::from)
        .find(|file| file.metadata().map(identity).ok() == Some(wanted))
}

/// `path`, and then each place that it leads to.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS)
}

/// The whole path of the file that `path` leads to, even if that is yet to be made. Writing there
/// lets a link survive.
pub(super) fn target(path: &Path) -> PathBuf {
    let path = links(path).last().unwrap_or_default();
    let folder = path.parent().and_then(|folder| Path::new(".").join(folder).canonicalize().ok());
    folder.zip(path.file_name()).map_or(path.clone(), |(folder, name)| folder.join(name))
}

pub(super) fn temporary(target: &Path) -> io::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(Path::new("."));
    let made =
        tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder);
    // The temporary name in the error would only confuse.
    made.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => io::Error::other("its folder does not exist"),
        kind => kind.into(),
    })
}
