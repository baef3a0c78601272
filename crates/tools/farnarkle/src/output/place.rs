//! Where a path leads: to a file, perhaps through links, or to a stream such as `/dev/stdout`.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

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
pub(super) fn own_output(path: &Path) -> Option<File> {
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
