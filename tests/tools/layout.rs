//! The layout of the workspace: every test is run, and the docs' picture and links are right.

use std::collections::{BTreeMap, BTreeSet};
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
    let mut reached = BTreeSet::new();
    claimed.iter().for_each(|file| add_with_modules(file, &mut reached));
    for path in sources_in(&root().join("tests")) {
        assert!(
            reached.contains(&path),
            "no crate claims {path:?}, and no claimed file has it as a module"
        );
    }
}

/// Every file here that has modules is a `main.rs`, a `mod.rs` or a test's own root, so they lie beside it.
fn add_with_modules(file: &Path, reached: &mut BTreeSet<PathBuf>) {
    if !reached.insert(file.to_owned()) {
        return;
    }
    for line in fs::read_to_string(file).unwrap().lines() {
        let places = match (line.strip_prefix("#[path = \""), line.strip_prefix("mod ")) {
            (Some(path), _) => vec![path.trim_end_matches("\"]").to_owned()],
            (_, Some(name)) => [".rs", "/mod.rs"].map(|end| name.replace(';', end)).into(),
            _ => continue,
        };
        for module in places.iter().flat_map(|place| file.with_file_name(place).canonicalize()) {
            add_with_modules(&module, reached);
        }
    }
}

fn sources_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
}

/// A library with no unit tests says `test = false`, so that it is not compiled a second time.
#[test]
fn no_unit_test_is_in_a_library_whose_tests_are_off() {
    let packages = packages();
    let targets = packages.iter().flat_map(|package| package["targets"].as_array().unwrap());
    for target in targets.filter(|target| target["kind"][0] == "lib" && target["test"] == false) {
        let folder = Path::new(target["src_path"].as_str().unwrap()).parent().unwrap();
        for path in sources_in(folder) {
            assert!(
                !fs::read_to_string(&path).unwrap().contains("#[test]"),
                "{path:?} is never run"
            );
        }
    }
}

#[test]
fn the_tutorials_picture_shows_every_crate_of_the_lab_and_all_that_it_uses() {
    let short = |name: &Value| name.as_str().unwrap().trim_start_matches("farnarkle-").to_owned();
    let mut uses = BTreeMap::new();
    for package in packages() {
        let manifest = Path::new(package["manifest_path"].as_str().unwrap());
        if !manifest.starts_with(root().join("crates/tools")) {
            let dependencies = package["dependencies"].as_array().unwrap().iter();
            let ours = dependencies.filter(|it| it["kind"].is_null() && it["path"].is_string());
            uses.insert(short(&package["name"]), ours.map(|it| short(&it["name"])).collect());
        }
    }

    let tutorial = fs::read_to_string(root().join("docs/tutorial.md")).unwrap();
    let picture = tutorial.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let mut drawn = BTreeMap::<String, BTreeSet<String>>::new();
    for line in picture.lines().filter(|line| !line.is_empty()) {
        let mut names = line.split([' ', '─', '▶', '(', ')']).filter(|name| !name.is_empty());
        drawn.insert(names.next().unwrap().to_owned(), names.map(str::to_owned).collect());
    }
    assert_eq!(drawn, uses);
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap().to_lowercase();
    // GitHub drops a heading's punctuation.
    let is_dropped = |it: char| it.is_ascii_punctuation() && !"-_".contains(it);
    text.lines()
        .filter_map(|line| line.split_once("# "))
        .any(|(_, it)| it.replace(is_dropped, "").replace(' ', "-") == anchor)
}

#[test]
fn every_link_in_the_docs_leads_somewhere() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|it| it == "md"));
    let mut links = 0;
    for page in pages.chain([root().join("README.md")]) {
        for rest in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if !link.starts_with("https://") {
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
                assert!(
                    target.exists() && (anchor.is_empty() || has_heading(&target, anchor)),
                    "{page:?} links to {link}"
                );
                links += 1;
            }
        }
    }
    assert!(links > 0);
}
