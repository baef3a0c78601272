//! Moving a file out of the way, so that a new one can have its name.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// Renames a file to its name with `.previous` after it, and returns that name. Nothing is ever
/// replaced: a file that had the name moves on to `.previous.1`, or to the next number that is free.
pub fn keep_previous(path: &Path) -> io::Result<PathBuf> {
    let previous = path.with_added_extension("previous");
    if previous.symlink_metadata().is_ok() {
        let mut numbered =
            (1_u32..).map(|number| previous.with_added_extension(number.to_string()));
        let free = numbered.find(|name| name.symlink_metadata().is_err());
        fs::rename(&previous, free.unwrap_or_default())?;
    }
    fs::rename(path, &previous).map(|()| previous)
}
