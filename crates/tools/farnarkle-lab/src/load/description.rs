//! The keys of `lab.toml`. An unknown key is refused, since it is probably a typo.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use crate::Judged;
use crate::farnarkle::BuiltInCheck;

/// A table whose keys know where they stand.
pub(super) type Table<T> = BTreeMap<Spanned<String>, T>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Description {
    #[serde(rename = "version")]
    _version: i64,
    pub(super) name: Spanned<String>,
    pub(super) title: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) also_called: Vec<Spanned<String>>,
    pub(super) compiler: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) libraries: Vec<Spanned<String>>,
    pub(super) near_miss: Option<Spanned<f64>>,
    pub(super) leaks: Option<Leaks>,
    #[serde(default)]
    pub(super) exact: bool,
    pub(super) tolerance: Option<Spanned<f64>>,
    pub(super) cpu_limit: Option<Spanned<f64>>,
    pub(super) wall_limit: Option<Spanned<f64>>,
    pub(super) builtin: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) handout: bool,
    #[serde(default)]
    pub(super) constants: Table<u32>,
    #[serde(default)]
    pub(super) variants: Table<Table<u32>>,
    #[serde(default)]
    pub(super) hints: BTreeMap<String, HintEntry>,
    pub(super) part: Spanned<Vec<PartEntry>>,
    pub(super) program: Vec<ProgramEntry>,
    pub(super) structure: Option<StructureEntry>,
    #[serde(default)]
    pub(super) faults: Table<String>,
}

/// What comes of memory that is never freed.
#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Leaks {
    Report,
    Fail,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected a text, or a table with c and rust")]
pub(super) enum HintEntry {
    Both(String),
    Each { c: String, rust: String },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PartEntry {
    pub(super) file: Option<Spanned<String>>,
    pub(super) name: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) files: Vec<Spanned<String>>,
    pub(super) marks: Spanned<f64>,
    #[serde(default)]
    pub(super) bonus: bool,
    #[serde(default)]
    pub(super) judged: JudgedBy,
    pub(super) hint: Option<Spanned<String>>,
    pub(super) defines: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    pub(super) reaches: Vec<Spanned<String>>,
    pub(super) may_call: Option<Vec<Spanned<String>>>,
    #[serde(default)]
    pub(super) must_not_call: Vec<Spanned<String>>,
    pub(super) cpu_limit: Option<Spanned<f64>>,
    pub(super) wall_limit: Option<Spanned<f64>>,
    pub(super) tolerance: Option<Spanned<f64>>,
    pub(super) fill_unset: Option<bool>,
    pub(super) driver: Option<Spanned<String>>,
    pub(super) adapter: Option<Spanned<String>>,
    #[serde(default)]
    pub(super) tests: Table<TestEntry>,
}

impl PartEntry {
    /// Where a mistake in the part as a whole is shown.
    pub(super) fn heading(&self) -> Spanned<()> {
        let name = self.file.as_ref().or(self.name.as_ref()).or(self.files.first());
        Spanned::new(name.map_or(self.marks.span(), Spanned::span), ())
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum JudgedBy {
    #[default]
    Transcripts,
    Faults,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TestEntry {
    pub(super) weight: Option<Spanned<f64>>,
    pub(super) hint: Option<Spanned<String>>,
    pub(super) variant: Option<Spanned<String>>,
    pub(super) like: Option<Spanned<String>>,
    pub(super) judged: Option<Judged>,
    pub(super) tolerance: Option<Spanned<f64>>,
    pub(super) never: Option<Spanned<Vec<String>>>,
    pub(super) cpu_limit: Option<Spanned<f64>>,
    pub(super) wall_limit: Option<Spanned<f64>>,
    pub(super) check: Option<Spanned<BuiltInCheck>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProgramEntry {
    pub(super) name: Spanned<String>,
    pub(super) files: Vec<Spanned<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StructureEntry {
    pub(super) marks: Spanned<f64>,
    pub(super) driver: Option<Spanned<String>>,
    pub(super) examples: Option<Vec<Spanned<String>>>,
    pub(super) constants: Option<Vec<String>>,
    #[serde(default)]
    pub(super) allow: Vec<String>,
    #[serde(default)]
    pub(super) tests: Table<TestEntry>,
}

/// A table's entries, in the order in which they were written.
pub(super) fn in_order<T>(table: &Table<T>) -> Vec<(&Spanned<String>, &T)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}
