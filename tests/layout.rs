//! The workspace itself.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").canonicalize().unwrap()
}

fn packages() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version", "1"]).current_dir(root());
    let metadata: Value = serde_json::from_slice(&cargo.output().unwrap().stdout).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

/// Cargo runs a file in `tests/` only if some crate claims it, and says nothing when none does.
#[test]
fn every_test_file_is_claimed_by_a_crate() {
    let claimed: Vec<PathBuf> = packages()
        .iter()
        .flat_map(|package| package["targets"].as_array().unwrap())
        .map(|target| fs::canonicalize(target["src_path"].as_str().unwrap()).unwrap())
        .collect();
    for entry in fs::read_dir(root().join("tests")).unwrap() {
        let path = entry.unwrap().path();
        assert!(path.is_dir() || claimed.contains(&path), "no crate claims {path:?}");
    }
}
