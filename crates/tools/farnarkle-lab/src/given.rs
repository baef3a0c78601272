//! The files of a lab that students are given, and those that a test is.

use farnarkle_cc::{File, header_folders, is_c, is_source};

use crate::farnarkle::rust_starter;
use crate::files::{ENDING, HIDDEN};
use crate::{Lab, Test, TestKind};

/// The path and bytes of each of some files.
pub(crate) type Files = Vec<(String, Vec<u8>)>;

impl Lab {
    /// The files of `starter/`, and the finished files of the solution that those cannot do without.
    pub fn starter(&self) -> Files {
        let own = self.files.under("starter/").into_iter();
        let mut files: Files = own.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).collect();
        for file in &self.given {
            if !files.iter().any(|(name, _)| *name == file.name) {
                files.push((file.name.clone(), file.text.clone()));
            }
        }
        files
    }

    /// The starters of all the languages that it can be done in.
    pub fn every_starter(&self) -> Files {
        let rust = if self.is_farnarkle { rust_starter() } else { Vec::new() };
        let rust = rust.into_iter().map(|(path, text)| (path, text.into_bytes()));
        self.starter().into_iter().chain(rust).collect()
    }

    /// The files that a test in this folder of `tests/` finds where it runs: the others beside it, and
    /// those that the starter and the solution both have. Each has its name there, and its path here.
    pub fn data_for(&self, folder: &str, is_hidden: bool) -> Vec<(String, String)> {
        let mut data = Vec::new();
        for (name, _) in self.files.under("starter/") {
            let is_in_solution = self.file(&format!("solution/{name}")).is_some();
            if !is_source(name) && (is_in_solution || self.is_handout) {
                data.push((name.to_owned(), format!("starter/{name}")));
            }
        }
        let mut files = self.files.tests_under(&format!("tests/{folder}/"));
        files.retain(|(name, _)| {
            !name.ends_with(ENDING) && (is_hidden || !name.starts_with(HIDDEN))
        });
        // A hidden file is written last, so it replaces another of its name.
        files.sort_by_key(|(name, _)| name.starts_with(HIDDEN));
        for (name, _) in files {
            let own_name = name.strip_prefix(HIDDEN).unwrap_or(name);
            data.push((own_name.to_owned(), format!("tests/{folder}/{name}")));
        }
        data
    }
}

pub(crate) fn is_public(test: &Test) -> bool {
    !test.is_hidden && !matches!(test.kind, TestKind::OwnTestsCatch(_))
}

/// The starter's source, the finished files of each program that a student can test, and the headers
/// that any of those or the parts need.
pub(crate) fn given_source(lab: &Lab) -> Vec<File> {
    let mut given = lab.given.clone();
    let tests = lab.parts.iter().filter(|part| part.harness.is_none()).flat_map(|part| &part.tests);
    let lines = tests.filter(|test| is_public(test)).map(|test| &lab.lines[test.line]);
    let mut wanted: Vec<&String> = lines.flat_map(|line| &line.files).collect();
    wanted.retain(|name| lab.is_finished_file(name));
    let folders = header_folders(lab.compiler.as_deref().unwrap_or_default());
    let mut included: Vec<String> =
        given.iter().flat_map(|file| file.may_include(&folders)).collect();
    loop {
        let is_needed = |file: &&File| {
            given.iter().all(|other| other.name != file.name)
                && if is_c(&file.name) {
                    wanted.contains(&&file.name)
                } else {
                    included.contains(&file.name)
                }
        };
        let Some(file) = lab.solution.iter().find(is_needed) else { return given };
        included.extend(file.may_include(&folders));
        given.push(file.clone());
    }
}
