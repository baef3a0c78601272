//! Copying source files out of someone's folder, and into a scratch directory.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use farnarkle_flags::in_words;
use farnarkle_runner::is_the_machines_fault;
use farnarkle_transcript::check_source;
use lazy_regex::bytes_regex;
use walkdir::WalkDir;

use crate::{File, is_ignored};

const FILE_MB: u64 = 4;
const FOLDER_MB: u64 = 32;
const MOST_ENTRIES: usize = 10_000;
const DEEPEST: usize = 12;

/// A copy of a folder. Files are known by their paths within it.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    /// Each source file's text, or the reason why it was not read. One bad file does not spoil the
    /// rest, since it may be only a stray draft.
    pub sources: BTreeMap<String, Result<Vec<u8>, String>>,
    /// The files that are not source.
    pub others: Vec<String>,
}

impl Folder {
    /// Reads the source in a folder and its sub-folders, and never follows a link out of it.
    pub fn read(root: &Path) -> io::Result<Folder> {
        let root = root.canonicalize()?;
        // The walk below passes over whatever it cannot read, but the folder itself must be readable.
        fs::read_dir(&root)?;
        let wanted = |entry: &walkdir::DirEntry| {
            entry.depth() == 0 || !is_ignored(&entry.file_name().to_string_lossy())
        };
        let too_big = || {
            let limit = format!("{MOST_ENTRIES} files and {FOLDER_MB} MB of source");
            io::Error::other(format!("a submission can have at most {limit}"))
        };

        let mut folder = Folder::default();
        let walk = WalkDir::new(&root).max_depth(DEEPEST).into_iter().filter_entry(wanted);
        for (count, entry) in walk.enumerate() {
            if count > MOST_ENTRIES {
                return Err(too_big());
            }
            let entry =
                entry.map_err(|error| error.into_io_error().unwrap_or(io::ErrorKind::Other.into()));
            let Ok(entry) = unless_our_fault(entry)? else { continue };
            let name = entry.path().strip_prefix(&root).ok().and_then(Path::to_str);
            folder.others.extend(name.filter(|_| !entry.file_type().is_dir()).map(str::to_owned));
        }
        folder.others.sort();

        let mut size = 0;
        let mut unread: Vec<String> =
            folder.others.extract_if(.., |name| is_source(name)).collect();
        while let Some(name) = unread.pop() {
            let text = unless_our_fault(read_one(&root, &root.join(&name)))?;
            size += text.as_ref().map_or(0, Vec::len) as u64;
            if size > FOLDER_MB << 20 {
                return Err(too_big());
            }
            // Whatever a file includes is source too, such as a table in a .txt file.
            let include = bytes_regex!(r#"(?-u)#\s*include\s*"([^"\n]+)""#);
            for found in include.captures_iter(text.as_deref().unwrap_or_default()) {
                let included =
                    Path::new(&name).with_file_name(&*String::from_utf8_lossy(&found[1]));
                unread.extend(folder.others.extract_if(.., |other| Path::new(other) == included));
            }
            folder.sources.insert(name, text);
        }
        Ok(folder)
    }

    /// A folder of these names and texts.
    pub fn of(files: impl IntoIterator<Item = (String, impl Into<Vec<u8>>)>) -> Folder {
        let sources = files.into_iter().map(|(name, text)| (name, Ok(text.into())));
        Folder { sources: sources.collect(), others: Vec::new() }
    }

    /// The files of C and what they include, in order of name.
    pub fn files_of_c(&self) -> Vec<File> {
        let is_rust = |name: &str| name.ends_with(".rs") || name.ends_with(".toml");
        let sources = self.sources.iter().filter(|(name, _)| !is_rust(name));
        sources.map(|(name, text)| File::new(name.clone(), text.clone())).collect()
    }

    /// The sub-folder whose path, with its final `/`, is `prefix`.
    pub fn within(&self, prefix: &str) -> Folder {
        let inside = |name: &String| name.strip_prefix(prefix).map(str::to_owned);
        let sources =
            self.sources.iter().filter_map(|(name, text)| Some((inside(name)?, text.clone())));
        Folder {
            sources: sources.collect(),
            others: self.others.iter().filter_map(inside).collect(),
        }
    }
}

/// `count_arkles.c.txt` is how some editors save `count_arkles.c`.
pub fn is_c(name: &str) -> bool {
    let name = name.to_lowercase();
    name.strip_suffix(".txt").unwrap_or(&name).ends_with(".c")
}

/// Whether a file of this name is C, a header or Rust.
pub fn is_source(name: &str) -> bool {
    let endings = [".h", ".H", ".inc", ".rs", "Cargo.toml"];
    is_c(name) || endings.iter().any(|ending| name.ends_with(ending))
}

/// Tells an error that is about the student's file, which is given in words, from a failing disk or
/// a lack of memory, which stops the reading.
fn unless_our_fault<T>(result: io::Result<T>) -> io::Result<Result<T, String>> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(error) if is_the_machines_fault(&error) => Err(error),
        Err(error) if error.raw_os_error().is_none() => Ok(Err(error.to_string())),
        Err(error) => Ok(Err(format!("it cannot be read: {}", cause_of(&error)))),
    }
}

fn read_one(root: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    if !path.starts_with(root) {
        return Err(io::Error::other("it is a link to a file outside the folder"));
    } else if !metadata.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    } else if metadata.len() > FILE_MB << 20 {
        return Err(io::Error::other(format!("it is over {FILE_MB} MB")));
    }
    let text = fs::read(path)?;
    check_source(&text).map_err(io::Error::other)?;
    Ok(text)
}

/// Why a folder could not be read, in words and with no error number.
pub fn cause_of(error: &io::Error) -> String {
    match (error.raw_os_error(), error.kind()) {
        (None, _) => error.to_string(),
        (_, io::ErrorKind::NotFound) => "it is gone".to_owned(),
        (_, kind) => kind.to_string(),
    }
}

/// Whether someone's own choice of names is why a copy of their files failed.
pub fn is_a_clash_of_names(error: &io::Error) -> bool {
    use io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
    matches!(error.kind(), AlreadyExists | InvalidFilename | IsADirectory | NotADirectory)
}

/// Writes a file in a scratch directory, and any directories on the way to it.
pub fn write_file(directory: &Path, name: &str, text: impl AsRef<[u8]>) -> io::Result<()> {
    let path = directory.join(name);
    let written = fs::create_dir_all(path.parent().unwrap_or(directory));
    written.and_then(|()| fs::write(path, text)).map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot copy {name:?} to the temporary folder: {}", in_words(&error)),
        )
    })
}
