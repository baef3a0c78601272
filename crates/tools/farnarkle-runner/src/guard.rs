//! Which guards this system offers, and refusing to run other people's code without them.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Guard, platform, user};

static IS_REQUIRED: AtomicBool = AtomicBool::new(false);

impl Guard {
    /// Whether this system enforces it.
    pub fn is_offered(self) -> bool {
        platform::offers(self)
    }
}

/// Fails unless a confined program is kept from changing our files, by the kernel or by running as another
/// user. From now on, a job that could not be confined is refused too.
pub fn require_confinement() -> io::Result<()> {
    IS_REQUIRED.store(true, Ordering::Relaxed);
    match sandbox_gap() {
        Some(gap) if !Guard::Truncation.is_offered() && !user::is_changed() => Err(refusal(gap)),
        _ => Ok(()),
    }
}

/// Fails if confinement is required, and a program that moves its files would escape it.
pub(crate) fn check_can_move_files() -> io::Result<()> {
    let escapes = !Guard::FilesWhileMoving.is_offered() && !user::is_changed();
    if escapes && IS_REQUIRED.load(Ordering::Relaxed) {
        return Err(refusal(
            "before Linux 5.19, students' Rust can read your files as it compiles",
        ));
    }
    Ok(())
}

fn refusal(gap: &str) -> io::Error {
    io::Error::other(format!(
        "{gap}. Use a machine that can confine it, or give --unconfined in an account or a virtual \
         machine that has nothing to lose"
    ))
}

/// Says what confinement this system lacks, if it lacks any.
pub fn sandbox_gap() -> Option<&'static str> {
    use Guard::{Files, FilesWhileMoving, Signals, SystemCalls, Truncation};
    Some(match [Files, SystemCalls, Truncation, FilesWhileMoving, Signals].map(Guard::is_offered) {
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
        [_, _, false, ..] => {
            "this system has no seccomp, and is older than Linux 6.2, so students' code can empty your files and use the network"
        }
        [_, false, ..] => {
            "this system has no seccomp, so students' code can use the network, change your files' permissions and outlive its run"
        }
        [.., false, _] => {
            "before Linux 5.19, Rust's compiler cannot be confined, and students' code can send signals to your other processes"
        }
        [.., false] => "before Linux 6.12, students' code can send signals to your other processes",
        _ => return None,
    })
}

/// Whether every confined program can read this place, as it can the system's own folders.
pub fn is_open_to_all(path: &std::path::Path) -> bool {
    !Guard::Files.is_offered() || platform::SYSTEM.iter().any(|folder| path.starts_with(folder))
}
