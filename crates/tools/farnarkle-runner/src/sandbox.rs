//! What a confined program may use, and the kinds of guard that keep it to that.

use std::path::PathBuf;

/// One thing that a confined program is kept from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// Reading and writing other files.
    Files,
    /// Opening sockets, changing permissions and leaving its process group.
    SystemCalls,
    /// Reading and writing other files, for a program that [moves its own files](crate::Job::moving_files).
    FilesWhileMoving,
    /// Emptying a file that it cannot write. This is offered only along with `Files`.
    Truncation,
    /// Signalling other processes.
    Signals,
}

/// The files that a confined program may use, besides the system's own.
#[derive(Debug)]
pub(crate) struct Sandbox {
    pub(crate) writable: PathBuf,
    pub(crate) readable: Vec<PathBuf>,
    /// A linker must be able to mark its output as a program. Nothing else may change permissions.
    pub(crate) builds: bool,
    pub(crate) moves_files: bool,
    /// Whether it stays our own user where other confined programs do not.
    pub(crate) is_ours: bool,
}
