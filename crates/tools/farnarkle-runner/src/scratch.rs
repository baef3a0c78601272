//! Temporary folders.

use std::fmt::Display;
use std::{env, io};

use tempfile::TempDir;

use crate::platform;

/// Makes an empty directory that only we can enter, and that is removed when dropped. Programs can
/// be run from it.
pub fn scratch() -> io::Result<TempDir> {
    let refuse = |why: &dyn Display| {
        io::Error::other(format!(
            "cannot work in the temporary folder {:?}: {why}; set TMPDIR to another folder",
            env::temp_dir()
        ))
    };
    let mut builder = tempfile::Builder::new();
    builder.prefix("farnarkle-").permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    // The error's own text would add a random name.
    let folder = builder.tempdir().map_err(|error| refuse(&error.kind()))?;
    if !platform::can_run_programs_in(folder.path()) {
        return Err(refuse(&"it is mounted noexec, so no program can run there"));
    }
    Ok(folder)
}
