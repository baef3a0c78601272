//! Results that have been worked out before, each in a file named by a digest of all that decided it.
//!
//! The cache can only save time. A file that is damaged, or that cannot be read or written, is just
//! a result that we do not have.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use farnarkle_cc::digest;
use farnarkle_transcript::start_of;
use serde::Serialize;
use serde::de::DeserializeOwned;

const MOST_MB: u64 = 256;
const LARGEST_ENTRY: usize = 4 << 20;
/// What even the smallest file takes on a disk.
const BLOCK: u64 = 4096;

/// A folder of results.
#[derive(Debug)]
pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// Opens the folder, making it if need be, and trims it to its size.
    pub fn open(folder: &Path) -> io::Result<Cache> {
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        let cache = Cache { folder: folder.to_owned() };
        cache.trim(MOST_MB << 20);
        Ok(cache)
    }

    /// The result under this key. If there is none, it is made and kept.
    pub(crate) fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        key: &str,
        make: impl FnOnce() -> io::Result<T>,
    ) -> io::Result<T> {
        if let Some(known) = self.read(key) {
            return Ok(known);
        }
        let made = make()?;
        // A run that was interrupted may have failed for that reason.
        if !farnarkle_runner::interrupted() {
            let _ = self.write(key, &serde_json::to_string(&made)?);
        }
        Ok(made)
    }

    fn read<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let path = Some(self.folder.join(key)).filter(|path| path.is_file())?;
        let file = File::open(path).ok()?;
        let text = String::from_utf8(start_of(&file, LARGEST_ENTRY).ok()?).ok()?;
        let (check, body) = text.split_once('\n')?;
        // Trimming keeps what has been used lately.
        let _ = file.set_modified(SystemTime::now());
        serde_json::from_str(body).ok().filter(|_| check == digest([key, body].map(str::as_bytes)))
    }

    fn write(&self, key: &str, body: &str) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.folder)?;
        file.write_all(format!("{}\n{body}", digest([key, body].map(str::as_bytes))).as_bytes())?;
        Ok(file.persist(self.folder.join(key)).map(drop)?)
    }

    /// Removes the files that have gone longest unused, until the rest fit in `bytes`.
    fn trim(&self, bytes: u64) {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let describe = |entry: fs::DirEntry| {
            let file = entry.metadata().ok()?;
            Some((
                file.modified().ok()?,
                file.len().next_multiple_of(BLOCK).max(BLOCK),
                entry.path(),
            ))
        };
        let mut files: Vec<_> = entries.filter_map(describe).collect();
        files.sort_unstable();
        let mut size = 0;
        for (_, length, path) in files.into_iter().rev() {
            size += length;
            if size > bytes {
                let _ = fs::remove_file(path);
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        self.trim(MOST_MB << 20);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_noticed_and_the_oldest_go_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache::open(folder.path()).unwrap();
        let get = |key, value: u8| cache.get_or_make(key, || Ok(value)).unwrap();
        assert_eq!([get("a", 1), get("a", 2), get("b", 3)], [1, 1, 3]);

        let path = folder.path().join("a");
        fs::write(&path, fs::read_to_string(&path).unwrap().replace("\n1", "\n9")).unwrap();
        assert_eq!(get("a", 4), 4);

        File::open(folder.path().join("b")).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        cache.trim(BLOCK);
        assert_eq!([get("a", 5), get("b", 6)], [4, 6]);
    }
}
