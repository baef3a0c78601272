//! Students' folders for tests: a correct submission, and edits that give it one fault each.

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../fixtures").join(path)
}

/// One change to a file of the correct submission: its name, the old text and the new. With no old
/// text, the new is the whole file. With neither, the file is removed.
pub(crate) type Edit<'a> = (&'a str, &'a str, &'a str);

pub(crate) fn submit(folder: &Path, edits: &[Edit]) {
    fs::create_dir_all(folder).unwrap();
    for entry in fs::read_dir(fixture("submissions/correct")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    for &(name, old, new) in edits {
        let path = folder.join(name);
        match (old, new) {
            ("", "") => fs::remove_file(path).unwrap(),
            ("", _) => fs::write(path, new).unwrap(),
            _ => {
                let text = fs::read_to_string(&path).unwrap();
                assert!(text.contains(old), "{name} has no {old:?}");
                fs::write(path, text.replace(old, new)).unwrap();
            }
        }
    }
}
