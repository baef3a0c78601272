//! Noticing a change in the files, outside a submission, that its build or its run could read.

use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::{Settings, digest};

const SYSTEM_HEADERS: [&str; 2] = ["/usr/include", "/usr/local/include"];
const MOST_FILES: usize = 200_000;

/// Changes when any such file is made, changed or removed. A list of the headers that a build read
/// would not do, since it would leave out those that were looked for and not found.
pub(crate) fn stamp(settings: &Settings) -> String {
    let mut places = settings.readable.clone();
    places.extend(SYSTEM_HEADERS.map(PathBuf::from));
    places.extend(settings.named_paths());

    let mut stamps = Vec::new();
    for entry in places.iter().flat_map(WalkDir::new).flatten() {
        if stamps.len() == MOST_FILES {
            // Too many to watch, so no other run is taken to be like this one.
            return format!("{:?}", SystemTime::now());
        }
        let Ok(file) = entry.path().metadata() else { continue };
        // Unlike the time of modification, this one cannot be set back.
        let changed = (file.ctime(), file.ctime_nsec());
        stamps.push(format!("{:?} {} {changed:?}", entry.path(), file.len()));
    }
    stamps.sort_unstable();
    digest(stamps.iter().map(String::as_bytes))
}
