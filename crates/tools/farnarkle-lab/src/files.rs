//! All the files of a lab, whether they are in a folder or in this program.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use farnarkle_cc::{File, cause_of, is_ignored, is_litter, is_source};
use walkdir::WalkDir;

use crate::LabError;

/// The file that describes a lab.
pub(crate) const DESCRIPTION: &str = "lab.toml";
pub(crate) const ENDING: &str = ".transcript";
/// The folder, among a part's tests, of those that are hidden.
pub(crate) const HIDDEN: &str = "hidden/";
/// The folder of the files that a test must write has this in place of its transcript's ending.
pub(crate) const WRITTEN: &str = ".out/";
const MOST_FILES: usize = 5000;
const MOST_MB: u64 = 32;

/// Each file's bytes, by its path in the lab.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files(pub(crate) BTreeMap<String, Vec<u8>>);

impl Files {
    /// Reads all that is not ignored. The lab is the lecturer's own, so its links are followed.
    pub(crate) fn read(root: &Path) -> Result<Files, LabError> {
        let is_wanted = |entry: &walkdir::DirEntry| {
            let (name, path) =
                (entry.file_name().to_string_lossy(), entry.path().strip_prefix(root));
            // A program may well write a file such as `.scores`.
            let is_written = path.is_ok_and(|path| {
                path.starts_with("tests") && path.to_string_lossy().contains(WRITTEN)
            });
            entry.depth() == 0 || !is_ignored(&name) || (is_written && !is_litter(&name))
        };
        let (mut files, mut size) = (Files::default(), 0);
        let walk = WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_wanted);
        for (count, entry) in walk.enumerate() {
            let entry = match entry {
                Ok(entry) => entry,
                // An editor's lock is a hidden link that leads nowhere.
                Err(error) if error.depth() > 0 && error.path().is_some_and(has_ignored_name) => {
                    continue;
                }
                Err(error) => {
                    let why = error.io_error().map_or("it is a loop of links".to_owned(), cause_of);
                    return Err(LabError::new(error.path().unwrap_or(root), why));
                }
            };
            let path = entry.path();
            size += entry.metadata().map_or(0, |file| if file.is_file() { file.len() } else { 0 });
            if count > MOST_FILES || size > MOST_MB << 20 {
                let why = format!("a lab can have at most {MOST_FILES} files and {MOST_MB} MB");
                return Err(LabError::new(root, why));
            } else if !entry.file_type().is_file() {
                continue;
            }
            let name = path.strip_prefix(root).ok().and_then(Path::to_str);
            let name = name.ok_or_else(|| LabError::new(path, "its name is not UTF-8"))?;
            let bytes = fs::read(path).map_err(|error| LabError::new(path, cause_of(&error)))?;
            if !is_built(name, &bytes) {
                files.0.insert(name.to_owned(), bytes);
            }
        }
        Ok(files)
    }

    pub(crate) fn shipped(folder: &include_dir::Dir) -> Files {
        let (mut files, mut waiting) = (Files::default(), vec![folder]);
        while let Some(next) = waiting.pop() {
            waiting.extend(next.dirs());
            for file in next.files() {
                let name = file.path().strip_prefix(folder.path()).unwrap_or(file.path());
                if !has_ignored_name(name) {
                    files.0.insert(name.to_string_lossy().into_owned(), file.contents().to_vec());
                }
            }
        }
        files
    }

    /// The files under a `folder`, whose name ends with `/`, each by its path there.
    pub(crate) fn under(&self, folder: &str) -> Vec<(&str, &[u8])> {
        let files = self.0.iter();
        files.filter_map(|(path, bytes)| Some((path.strip_prefix(folder)?, &bytes[..]))).collect()
    }

    /// The name and the path of each file that the test in this `transcript` must write.
    pub(crate) fn written_by(&self, transcript: &str) -> Vec<(String, String)> {
        let folder = format!("{}{WRITTEN}", transcript.strip_suffix(ENDING).unwrap_or(transcript));
        let names = self.under(&folder).into_iter().map(|(name, _)| name);
        names.map(|name| (name.to_owned(), format!("{folder}{name}"))).collect()
    }

    /// The files under a `folder` of tests, less those that some test must write.
    pub(crate) fn tests_under(&self, folder: &str) -> Vec<(&str, &[u8])> {
        let is_written = |name: &str| {
            let mut labels = name.match_indices(WRITTEN).map(|(end, _)| &name[..end]);
            labels.any(|label| self.0.contains_key(&format!("{folder}{label}{ENDING}")))
        };
        self.under(folder).into_iter().filter(|(name, _)| !is_written(name)).collect()
    }

    /// The source files under a `folder`, and whatever they include.
    pub(crate) fn source_under(&self, folder: &str) -> Vec<File> {
        let files = self.under(folder);
        let is_included = |name: &str| {
            let quoted = format!("\"{name}\"");
            let sources = files.iter().filter(|(other, _)| is_source(other));
            sources.map(|(_, text)| String::from_utf8_lossy(text)).any(|text| {
                text.lines().any(|line| line.contains("include") && line.contains(&quoted))
            })
        };
        let sources = files.iter().filter(|(name, _)| is_source(name) || is_included(name));
        sources.map(|&(name, text)| File::new(name.to_owned(), Ok(text.to_vec()))).collect()
    }
}

/// What a lab would not take from a folder: hidden files, backups and compiled code.
pub fn passed_over(root: &Path) -> Result<Vec<String>, LabError> {
    let (taken, mut names) = (Files::read(root)?, Vec::new());
    let mut walk =
        WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        let Ok(entry) = entry else { continue };
        let name = entry.path().strip_prefix(root).unwrap_or(entry.path()).to_string_lossy();
        if entry.file_type().is_dir() && !has_ignored_name(entry.path()) {
            continue;
        } else if entry.file_type().is_dir() {
            walk.skip_current_dir();
        }
        if !taken.0.contains_key(&*name) && !is_litter(&entry.file_name().to_string_lossy()) {
            names.push(name.into_owned());
        }
    }
    Ok(names)
}

fn has_ignored_name(path: &Path) -> bool {
    path.file_name().is_some_and(|name| is_ignored(&name.to_string_lossy()))
}

/// A program or an object file that was built in the lab's folder would give the solution away.
fn is_built(name: &str, bytes: &[u8]) -> bool {
    let is_code =
        [&b"\x7fELF"[..], b"\xcf\xfa\xed\xfe"].iter().any(|start| bytes.starts_with(start));
    is_code && !name.starts_with("tests/")
}
