//! The drills, as they are written in `drills/c.toml` and `drills/rust.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

const SETS: [&str; 2] = [include_str!("../drills/c.toml"), include_str!("../drills/rust.toml")];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Set {
    drill: Vec<Drill>,
}

/// One broken program.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drill {
    name: String,
    task: String,
    hint: String,
    /// What is typed to the program, and what it must print.
    #[serde(default)]
    pub(crate) input: String,
    pub(crate) output: String,
    pub(crate) files: BTreeMap<String, String>,
    /// For a C file here, an older text. The drill starts with the object file of that.
    #[serde(default)]
    pub(crate) stale: BTreeMap<String, String>,
    /// Functions that must each end up in a different file. The structure is then checked too.
    #[serde(default)]
    pub(crate) apart: Vec<String>,
    /// Files that are right, and must stay as they are but for spacing and comments.
    #[serde(default)]
    pub(crate) keep: Vec<String>,
    #[serde(default)]
    pub(crate) lessons: Vec<Lesson>,
    /// For the tests, one way to mend it.
    #[cfg_attr(not(test), expect(dead_code))]
    pub(crate) mend: Vec<Edit>,
    /// For the tests, likely ways to make it work that miss its point.
    #[cfg_attr(not(test), expect(dead_code))]
    pub(crate) wrong: Vec<Vec<Edit>>,
}

/// A file, some text, and its replacement. With no text, the replacement is the whole file.
pub(crate) type Edit = [String; 3];

/// Something that a file must have once the drill's point has been taken.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lesson {
    pub(crate) file: String,
    /// A regular expression, which is looked for outside the file's comments.
    pub(crate) has: String,
    /// What to say after "It works, but".
    pub(crate) otherwise: String,
}

/// Every drill, in the order that they are done.
pub fn drills() -> Vec<Drill> {
    let read = |text| toml::from_str::<Set>(text).expect("a test reads the drills").drill;
    SETS.into_iter().flat_map(read).collect()
}

impl Drill {
    /// The name of its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is about, and what to do.
    pub fn task(&self) -> &str {
        self.task.trim()
    }

    /// A nudge.
    pub fn hint(&self) -> &str {
        self.hint.trim()
    }

    /// `c` or `rust`.
    pub fn language(&self) -> &'static str {
        if self.files.contains_key("Cargo.toml") { "rust" } else { "c" }
    }
}
