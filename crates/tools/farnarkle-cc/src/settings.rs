//! What the user has chosen about building and running.

use std::path::PathBuf;

use farnarkle_runner::{Limits, TimeLimits};

/// The flags that name a folder of headers.
const HEADER_FLAGS: [&str; 4] = ["-I", "-isystem", "-iquote", "-idirafter"];
/// The others that can have a path in the same word.
const OTHER_PATH_FLAGS: [&str; 2] = ["-L", "-include"];

/// How students' code is built and run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The C compiler, with any flags of its own.
    pub cc: String,
    /// Flags for the linker, which come after the object files.
    pub libraries: Vec<String>,
    /// The limits on each run.
    pub limits: Limits,
    /// Those of them that the user chose, and that no lab can change.
    pub chosen_times: TimeLimits,
    /// Places that compilers and programs may read, besides the system's own.
    pub readable: Vec<PathBuf>,
}

impl Settings {
    /// The whole paths that the compiler's command and the libraries name.
    pub fn named_paths(&self) -> Vec<PathBuf> {
        let words = shlex::split(&self.cc).unwrap_or_default();
        let mut paths = Vec::new();
        for word in words.iter().chain(&self.libraries) {
            let mut flags = HEADER_FLAGS.iter().chain(&OTHER_PATH_FLAGS);
            let path = flags.find_map(|flag| word.strip_prefix(flag)).unwrap_or(word);
            if path.starts_with('/') {
                paths.push(path.into());
            }
        }
        paths
    }
}

/// The folders of headers that a compiler's command names inside the folder that it compiles.
pub fn header_folders(cc: &str) -> Vec<String> {
    let mut words = shlex::split(cc).unwrap_or_default().into_iter();
    let mut folders = Vec::new();
    while let Some(word) = words.next() {
        match HEADER_FLAGS.iter().find_map(|flag| word.strip_prefix(flag)) {
            Some("") => folders.extend(words.next()),
            folder => folders.extend(folder.map(str::to_owned)),
        }
    }
    folders.retain(|folder| !folder.starts_with('/'));
    folders
}
