//! The files of a Rust starter, and which exercises they attempt.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::files::Folder;
use crate::starter::{CRATES, RUST_SOURCES, rust_starter};
use crate::{Absence, Exercise, names};

pub(crate) const CORE: &str = "farnarkle-core";

/// Our solution to each exercise, in the lab's order.
const REFERENCE: [&str; 5] = [
    include_str!("../../labs/farnarkle/rust/io.rs"),
    include_str!("../../labs/farnarkle/rust/count_farnarkles.rs"),
    include_str!("../../labs/farnarkle/rust/count_arkles.rs"),
    include_str!("../../labs/farnarkle/rust/play_farnarkle.rs"),
    include_str!("../../labs/farnarkle/rust/player.rs"),
];

/// Comments, and lines that only bring in a name or get a variable ready.
static IDLE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"//.*|/\*(?s:.*?)\*/|\buse\s[^;]*;|\blet\s(?:[^;(\[]|\[[^\](]*\])*;|#!?\[allow.*\]")
        .expect("a fixed pattern")
});

#[derive(Debug)]
pub(crate) struct Sources(BTreeMap<String, String>);

impl Sources {
    /// `None` unless the folder began as the starter.
    pub(crate) fn new(folder: &Folder) -> Option<Sources> {
        let text = |text: &Result<Vec<u8>, String>| match text {
            Ok(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Err(why) => format!("compile_error!(\"not read: {why}\");"),
        };
        let files = folder.sources.iter();
        let files = files.filter(|(name, _)| name.ends_with(".rs") || name.ends_with(".toml"));
        let files: BTreeMap<_, _> = files.map(|(name, file)| (name.clone(), text(file))).collect();
        let has_crates = files.keys().any(|name| name.starts_with("crates/"));
        (has_crates && files.contains_key("Cargo.toml")).then_some(Sources(files))
    }

    pub(crate) fn files(&self) -> Vec<(&str, &[u8])> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect()
    }

    pub(crate) fn source(&self, exercise: Exercise) -> Option<&[u8]> {
        self.0.get(file_of(exercise)).map(String::as_bytes)
    }

    pub(crate) fn absence(&self, exercise: Exercise) -> Option<Absence> {
        let name = file_of(exercise);
        let reason = match self.0.get(name).map(|text| working_code(text)) {
            None => format!("there is no {name}"),
            Some(code) if code.is_empty() || code == starter_code(name) => {
                format!("{name} is still the starter")
            }
            Some(_) => return None,
        };
        let is_stray = |path: &&String| {
            path.ends_with(".rs")
                && *path != name
                && names::nearest_exercise(path) == Some(exercise)
        };
        Some(Absence::seeing(reason, self.0.keys().filter(is_stray).map(String::as_str).collect()))
    }

    /// The files in a crate's `src`.
    pub(crate) fn files_of(&self, package: &str) -> impl Iterator<Item = (&str, &str)> {
        let folder = format!("crates/{package}/src/");
        let files = self.0.iter().filter(move |(path, _)| path.starts_with(&folder));
        files.map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// The code of the core, less its comments and spacing. Libraries built on it serve anyone whose
    /// core is the same.
    pub(super) fn core(&self) -> String {
        let lines =
            self.files_of(CORE).flat_map(|(path, text)| [path].into_iter().chain(text.lines()));
        let code = lines.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        code.collect::<Vec<_>>().join("\n")
    }

    /// The packages in a crate's `[dependencies]`, or what is wrong with its manifest.
    pub(crate) fn dependencies(&self, package: &str) -> Result<Vec<String>, String> {
        let text = self.0.get(&format!("crates/{package}/Cargo.toml")).ok_or("it is missing")?;
        let manifest: toml::Table =
            text.parse().map_err(|error: toml::de::Error| error.message().to_owned())?;
        let table = manifest.get("dependencies").and_then(toml::Value::as_table);
        Ok(table
            .into_iter()
            .flat_map(|table| table.keys())
            .map(|name| name.replace('_', "-"))
            .collect())
    }

    /// What the starter gives a crate, and whatever the student has added.
    pub(crate) fn generous_dependencies(&self, package: &str) -> Vec<String> {
        let given = CRATES.iter().filter(|&&(name, _)| name == package).flat_map(|(_, uses)| *uses);
        given
            .map(|it| format!("farnarkle-{it}"))
            .chain(self.dependencies(package).unwrap_or_default())
            .collect()
    }
}

pub(crate) fn crate_of(exercise: Exercise) -> &'static str {
    file_of(exercise).split('/').nth(1).unwrap_or_default()
}

pub(crate) fn file_of(exercise: Exercise) -> &'static str {
    match exercise {
        Exercise::Io => "crates/farnarkle-io/src/lib.rs",
        Exercise::CountFarnarkles => "crates/farnarkle-score/src/count_farnarkles.rs",
        Exercise::CountArkles => "crates/farnarkle-score/src/count_arkles.rs",
        Exercise::Play => "crates/play_farnarkle/src/main.rs",
        Exercise::Player => "crates/farnarkle-player/src/lib.rs",
    }
}

fn working_code(text: &str) -> String {
    IDLE.replace_all(text.trim_start_matches('\u{feff}'), "").split_whitespace().collect()
}

fn starter_code(name: &str) -> String {
    let found = RUST_SOURCES.iter().find(|&&(path, _)| path == name);
    found.map(|(_, text)| working_code(text)).unwrap_or_default()
}

/// The starter, with every exercise done.
pub(crate) fn reference() -> Vec<(String, String)> {
    let solutions = std::iter::zip(Exercise::ALL, REFERENCE);
    let solutions = solutions.map(|(it, text)| (file_of(it).to_owned(), text.to_owned()));
    rust_starter().into_iter().chain(solutions).collect()
}
