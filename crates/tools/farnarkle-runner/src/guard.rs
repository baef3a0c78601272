//! The kinds of confinement, of which a system may offer only some.

use crate::{platform, user};

/// One thing that a confined program is kept from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Guard {
    /// Reading and writing other files.
    Files,
    /// Opening sockets, changing permissions and leaving its process group.
    SystemCalls,
    /// The same as `Files`, for a program that [moves its own files](crate::Job::moving_files).
    FilesWhileMoving,
    /// Emptying a file that it cannot write.
    Truncation,
    /// Signalling other processes.
    Signals,
}

impl Guard {
    /// Whether this system enforces it.
    pub fn is_offered(self) -> bool {
        platform::offers(self)
    }
}

/// Says what confinement this system lacks, if it lacks any.
pub fn sandbox_gap() -> Option<&'static str> {
    use Guard::{Files, FilesWhileMoving, Signals, SystemCalls, Truncation};
    Some(match [Files, SystemCalls, FilesWhileMoving, Truncation, Signals].map(Guard::is_offered) {
        [false, false, ..] if user::is_changed() => {
            "this system has neither Landlock nor seccomp, so students' code runs as an unprivileged user, and can use the network and whatever files any user can"
        }
        [false, ..] if user::is_changed() => {
            "this kernel has no Landlock, so students' code runs as an unprivileged user, and can read and write whatever any user can"
        }
        [false, false, ..] => {
            "this system has neither Landlock nor seccomp, so students' code can use your files and the network"
        }
        [false, ..] => {
            "this kernel has no Landlock, so students' code can read and write whatever you can"
        }
        [_, false, ..] => {
            "this system has no seccomp, so students' code can use the network, change your files' permissions and outlive its run"
        }
        [_, _, false, ..] => {
            "before Linux 5.19, students' Rust can read your files as it compiles, and their programs can empty your files and signal your other processes"
        }
        [.., false, _] => {
            "before Linux 6.2, students' code can empty your files and signal your other processes"
        }
        [.., false] => "before Linux 6.12, students' code can send signals to your other processes",
        _ => return None,
    })
}

/// Whether every confined program can read this place, as it can the system's own folders.
pub fn is_open_to_all(path: &std::path::Path) -> bool {
    !Guard::Files.is_offered() || platform::SYSTEM.iter().any(|folder| path.starts_with(folder))
}
