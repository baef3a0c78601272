//! The files that a confined program leaves in its folder.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::ErrorKind::{InvalidFilename, PermissionDenied};
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use walkdir::{DirEntry, WalkDir};

/// How much is read of all the files that one run leaves.
pub const MOST_LEFT_MB: u64 = 16;

/// What became of one name in the folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Left {
    /// An ordinary file, with these bytes.
    File(Vec<u8>),
    /// One of this size, which is past [`MOST_LEFT_MB`].
    TooBig(u64),
    /// A file that the program was given, and that is gone.
    Removed,
    /// An empty folder, a link, or anything else that has no bytes to read.
    Other,
}

/// What was put in the folder, and what to look for afterwards.
#[derive(Debug, Default)]
pub(crate) struct Inventory {
    given: Vec<String>,
    pub(crate) wanted: Vec<String>,
    pub(crate) wants_every_change: bool,
}

/// A given file has this date, so that any write to it shows.
fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_500_000_000)
}

impl Inventory {
    pub(crate) fn give(&mut self, folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut file = File::create(path)?;
        file.write_all(bytes)?;
        self.given.push(name.to_owned());
        file.set_modified(long_ago())
    }

    /// Follows no link, since one could lead to a file that the program itself may not read.
    pub(crate) fn take(&self, folder: &Path) -> io::Result<BTreeMap<String, Left>> {
        let (mut left, mut room) = (BTreeMap::new(), MOST_LEFT_MB << 20);
        if self.wanted.is_empty() && !self.wants_every_change {
            return Ok(left);
        }
        for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().flatten() {
            let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            let name = path.to_string_lossy().into_owned();
            if self.wanted.contains(&name)
                || (self.wants_every_change && self.has_changed(&name, &entry))
            {
                left.insert(name, read(&entry, &mut room)?);
            }
        }
        for name in self.given.iter().filter(|_| self.wants_every_change) {
            if folder.join(name).symlink_metadata().is_err() {
                left.insert(name.clone(), Left::Removed);
            }
        }
        Ok(left)
    }

    fn has_changed(&self, name: &str, entry: &DirEntry) -> bool {
        if entry.file_type().is_dir() {
            return fs::read_dir(entry.path()).is_ok_and(|mut inside| inside.next().is_none());
        }
        let date = entry.metadata().ok().and_then(|file| file.modified().ok());
        date != Some(long_ago()) || self.given.iter().all(|given| given != name)
    }
}

fn read(entry: &DirEntry, room: &mut u64) -> io::Result<Left> {
    let size = entry.metadata().map_or(0, |file| file.len());
    if !entry.file_type().is_file() || entry.path().to_str().is_none() {
        return Ok(Left::Other);
    } else if size > *room {
        return Ok(Left::TooBig(size));
    }
    *room -= size;
    match fs::read(entry.path()) {
        Ok(bytes) => Ok(Left::File(bytes)),
        // The program chose its permissions, or a path too long to open.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidFilename) => Ok(Left::Other),
        Err(error) => Err(error),
    }
}
