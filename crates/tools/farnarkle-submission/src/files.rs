//! Copying source files out of a student's folder, and into a scratch directory.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::Path;

use walkdir::WalkDir;

const FILE_MB: u64 = 4;
const FOLDER_MB: u64 = 32;
const MOST_ENTRIES: usize = 10_000;

/// Each file's path within the folder, with its text or the reason why it was not read.
pub(crate) type Files = BTreeMap<String, Result<Vec<u8>, String>>;

/// Reads the files under `folder` that have one of these extensions. One bad file does not spoil
/// the rest, since it may be only a stray draft.
pub(crate) fn read(folder: &Path, extensions: &[&str]) -> io::Result<Files> {
    let folder = folder.canonicalize()?;
    // The walk below passes over whatever it cannot read, but the folder itself must be readable.
    fs::read_dir(&folder)?;
    let wanted = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        entry.depth() == 0 || !(name.starts_with(b".") || name == b"target")
    };
    let entries = WalkDir::new(&folder).max_depth(6).into_iter().filter_entry(wanted).flatten();

    let mut files = Files::new();
    let mut size = 0;
    for (count, entry) in entries.enumerate() {
        let name =
            entry.path().strip_prefix(&folder).ok().and_then(Path::to_str).unwrap_or_default();
        if name.rsplit_once('.').is_some_and(|(_, ending)| extensions.contains(&ending))
            && !entry.file_type().is_dir()
        {
            let text = read_one(&folder, entry.path()).map_err(|error| error.to_string());
            size += text.as_ref().map_or(0, Vec::len) as u64;
            files.insert(name.to_owned(), text);
        }
        if count > MOST_ENTRIES || size > FOLDER_MB << 20 {
            let limit = format!("{MOST_ENTRIES} files and {FOLDER_MB} MB of source");
            return Err(io::Error::other(format!("a submission can have at most {limit}")));
        }
    }
    Ok(files)
}

fn read_one(folder: &Path, path: &Path) -> io::Result<Vec<u8>> {
    let path = path.canonicalize()?;
    let metadata = path.metadata()?;
    if !path.starts_with(folder) {
        Err(io::Error::other("it is a link to a file outside the folder"))
    } else if !metadata.is_file() {
        Err(io::Error::other("it is not an ordinary file"))
    } else if metadata.len() > FILE_MB << 20 {
        Err(io::Error::other(format!("it is over {FILE_MB} MB")))
    } else {
        let text = fs::read(path)?;
        let is_utf16 = text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff");
        if is_utf16 {
            Err(io::Error::other("it is saved as UTF-16; save it as UTF-8"))
        } else {
            Ok(text)
        }
    }
}

/// Writes a file, and any directories on the way to it.
pub(crate) fn write(directory: &Path, name: &str, text: impl AsRef<[u8]>) -> io::Result<()> {
    let path = directory.join(name);
    fs::create_dir_all(path.parent().unwrap_or(directory))?;
    fs::write(path, text)
}
