//! An error as one line for a person, with what the operating system's part of it probably means.

use std::io::{Error, ErrorKind};
use std::iter::successors;

/// The error's message and those of its sources. A likely cause takes the place of an error number.
pub fn in_words(error: &(dyn std::error::Error + 'static)) -> String {
    let mut text = error.to_string();
    for cause in successors(Some(error), |&error| error.source()) {
        // Some errors quote their source.
        if !text.ends_with(&cause.to_string()) {
            text += &format!(": {cause}");
        }
        if let Some(number) = cause.downcast_ref().and_then(Error::raw_os_error) {
            text = text.replace(&format!(" (os error {number})"), likely_cause(number));
        }
    }
    text
}

fn likely_cause(number: i32) -> &'static str {
    /// Every Unix has these numbers, and std has no kind for them.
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
