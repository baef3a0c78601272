//! The files of a Rust starter, and which exercises they attempt.

use std::collections::BTreeMap;

use farnarkle_cc::Folder;
use farnarkle_transcript::text_of;
use lazy_regex::regex;

use super::rust_starter::{CRATES, RUST_SOURCES, rust_starter};
use crate::names::nearest_part;
use crate::work::home::Absence;
use crate::{Lab, Part};

/// The crate with the constants.
pub const CORE: &str = "farnarkle-core";

/// The file that each part is in, and our solution to it, in the lab's order.
const PARTS: [(&str, &str); 5] = [
    ("crates/farnarkle-io/src/lib.rs", include_str!("../../labs/farnarkle/rust/io.rs")),
    (
        "crates/farnarkle-score/src/count_farnarkles.rs",
        include_str!("../../labs/farnarkle/rust/count_farnarkles.rs"),
    ),
    (
        "crates/farnarkle-score/src/count_arkles.rs",
        include_str!("../../labs/farnarkle/rust/count_arkles.rs"),
    ),
    (
        "crates/play_farnarkle/src/main.rs",
        include_str!("../../labs/farnarkle/rust/play_farnarkle.rs"),
    ),
    ("crates/farnarkle-player/src/lib.rs", include_str!("../../labs/farnarkle/rust/player.rs")),
];

/// A submission in Rust.
#[derive(Debug)]
pub struct RustSources {
    files: BTreeMap<String, String>,
    /// The name of each file that could not be read, and why. Its text is empty.
    unread: Vec<(String, String)>,
}

impl RustSources {
    /// `None` unless the folder began as the starter.
    pub(crate) fn new(folder: &Folder) -> Option<RustSources> {
        let (mut files, mut unread) = (BTreeMap::new(), Vec::new());
        for (name, text) in &folder.sources {
            if name.ends_with(".rs") || name.ends_with(".toml") {
                let bytes = text.as_deref().unwrap_or_default();
                files.insert(name.clone(), String::from_utf8_lossy(bytes).into_owned());
                unread.extend(text.clone().err().map(|why| (name.clone(), why)));
            }
        }
        let has_crates = files.keys().any(|name| name.starts_with("crates/"));
        (has_crates && files.contains_key("Cargo.toml")).then_some(RustSources { files, unread })
    }

    pub(crate) fn unread(&self) -> &[(String, String)] {
        &self.unread
    }

    pub(crate) fn files(&self) -> Vec<(&str, &[u8])> {
        self.files.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect()
    }

    pub(crate) fn source(&self, part: &Part) -> Option<&[u8]> {
        self.files.get(file_of(part)).map(String::as_bytes)
    }

    pub(crate) fn absence(&self, lab: &Lab, part: &Part) -> Option<Absence> {
        let name = file_of(part);
        let reason = match self.files.get(name).map(|text| working_code(text)) {
            _ if self.unread.iter().any(|(unread, _)| unread == name) => return None,
            None => format!("there is no {name}"),
            Some(code) if code.is_empty() || code == starter_code(name) => {
                format!("{name} is still the starter")
            }
            Some(_) => return None,
        };
        let is_stray = |path: &&String| {
            path.ends_with(".rs") && *path != name && nearest_part(lab, path) == Some(part)
        };
        Some(Absence::seeing(reason, self.files.keys().filter(is_stray).cloned()))
    }

    /// The files in a crate's `src`.
    pub fn files_of(&self, package: &str) -> impl Iterator<Item = (&str, &str)> {
        let folder = format!("crates/{package}/src/");
        let files = self.files.iter().filter(move |(path, _)| path.starts_with(&folder));
        files.map(|(path, text)| (path.as_str(), text.as_str()))
    }

    /// The code of the core, less its comments and spacing. Libraries built on it serve anyone whose
    /// core is the same.
    pub fn core(&self) -> String {
        let lines =
            self.files_of(CORE).flat_map(|(path, text)| [path].into_iter().chain(text.lines()));
        let code = lines.map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        code.collect::<Vec<_>>().join("\n")
    }

    /// The packages in a crate's `[dependencies]`, or what is wrong with its manifest.
    pub fn dependencies(&self, package: &str) -> Result<Vec<String>, String> {
        let text =
            self.files.get(&format!("crates/{package}/Cargo.toml")).ok_or("it is missing")?;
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
    pub fn generous_dependencies(&self, package: &str) -> Vec<String> {
        let given = CRATES.iter().filter(|&&(name, _)| name == package).flat_map(|(_, uses)| *uses);
        given
            .map(|it| format!("farnarkle-{it}"))
            .chain(self.dependencies(package).unwrap_or_default())
            .collect()
    }
}

/// The package that a part is in.
pub fn crate_of(part: &Part) -> &'static str {
    file_of(part).split('/').nth(1).unwrap_or_default()
}

/// The path of the file that a part is in.
pub fn file_of(part: &Part) -> &'static str {
    PARTS[part.place].0
}

/// A text without its comments, its spacing, and the lines that only bring in a name or get a variable ready.
fn working_code(text: &str) -> String {
    let idle = regex!(
        r"//.*|/\*(?s:.*?)\*/|\buse\s[^;]*;|\blet\s(?:[^;(\[]|\[[^\](]*\])*;|#!?\[allow.*\]"
    );
    idle.replace_all(&text_of(text.as_bytes()), "").split_whitespace().collect()
}

fn starter_code(name: &str) -> String {
    let found = RUST_SOURCES.iter().find(|&&(path, _)| path == name);
    found.map(|(_, text)| working_code(text)).unwrap_or_default()
}

/// The starter, with every exercise done.
pub fn rust_solution() -> Vec<(String, String)> {
    let solutions = PARTS.map(|(path, text)| (path.to_owned(), text.to_owned()));
    rust_starter().into_iter().chain(solutions).collect()
}
