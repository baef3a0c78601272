//! Saying what an error number from the operating system probably means.

use std::io::{Error, ErrorKind};

/// The message, with each "(os error N)" turned into a likely cause.
pub(crate) fn with_causes(message: &str) -> String {
    let mut pieces = message.split(" (os error ");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (number, rest) = piece.split_once(')').unwrap_or(("", piece));
        text += number.parse().map_or("", likely_cause);
        text += rest;
    }
    text
}

fn likely_cause(number: i32) -> &'static str {
    /// The same on every Unix, and std has no kind for them.
    const TOO_MANY_FILES: [i32; 2] = [23, 24];
    match Error::from_raw_os_error(number).kind() {
        ErrorKind::NotFound => "; check the spelling, and which folder you are in",
        ErrorKind::PermissionDenied => "; check its permissions, and those of its folder",
        ErrorKind::IsADirectory => "; a file is wanted here, not a folder",
        ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            "; a file is where a folder should be"
        }
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "; free some space on that disk",
        ErrorKind::ReadOnlyFilesystem => "; choose a place on another disk",
        ErrorKind::FileTooLarge => "; see the limit on a file's size, ulimit -f",
        ErrorKind::WouldBlock | ErrorKind::OutOfMemory => {
            "; the machine is short of memory or processes, so try fewer --threads"
        }
        _ if TOO_MANY_FILES.contains(&number) => "; raise ulimit -n, or try fewer --threads",
        _ => "",
    }
}
