//! The workspace itself.

use std::fs;
use std::path::Path;

/// Cargo runs a file in `tests/` only if some crate claims it, and says nothing when none does.
#[test]
fn every_test_file_is_claimed_by_a_crate() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let entries = |folder| fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap);
    let manifest =
        |folder: fs::DirEntry| fs::read_to_string(folder.path().join("Cargo.toml")).unwrap();
    let manifests: String = entries("crates").map(manifest).collect();
    for file in entries("tests").filter(|entry| entry.path().is_file()) {
        let claim = format!("path = \"../../tests/{}\"", file.file_name().display());
        assert!(manifests.lines().any(|line| line == claim), "no crate has {claim}");
    }
}
