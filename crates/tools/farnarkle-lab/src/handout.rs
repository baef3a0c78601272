//! What students are given: the starter, and enough of the lab to test themselves with.
//!
//! ```text
//! area.c, area.h, ...       the starter
//! .farnarkle/lab.toml       the description, less its faults and hidden tests
//! .farnarkle/tests/         the other tests
//! .farnarkle/starter/       the starter again, to tell what has been changed
//! ```
//!
//! A shipped lab is in the student's own `farnarkle`, so `.farnarkle/shipped` only names it.

use std::collections::BTreeSet;

use farnarkle_cc::{File, is_c, words_of};
use farnarkle_transcript::text_of;
use toml::{Table, Value};

use crate::farnarkle::rust_starter;
use crate::load::DESCRIPTION;
use crate::{Lab, LabError, Part, Test};

/// The folder of a handout that says which lab it is for, and holds its tests.
pub const HANDOUT: &str = ".farnarkle";
pub(crate) const POINTER: &str = "shipped";

/// The path and bytes of each of some files.
type Files = Vec<(String, Vec<u8>)>;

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

    /// The same, with the starter of any other language that it can be done in.
    pub fn every_starter(&self) -> Files {
        let rust = if self.is_farnarkle { rust_starter() } else { Vec::new() };
        let rust = rust.into_iter().map(|(path, text)| (path, text.into_bytes()));
        self.starter().into_iter().chain(rust).collect()
    }

    /// The starter, and the files that let `farnarkle autotest` test it.
    pub fn handout(&self) -> Result<Files, LabError> {
        let mut files = self.starter();
        let own = match self.folder {
            // With no other word, a folder is taken to be for this lab.
            None if self.is_farnarkle => Vec::new(),
            None => vec![(POINTER.to_owned(), format!("{}\n", self.name).into_bytes())],
            Some(_) => self.public_files()?,
        };
        files.extend(own.into_iter().map(|(path, bytes)| (format!("{HANDOUT}/{path}"), bytes)));
        Ok(files)
    }

    fn public_files(&self) -> Result<Files, LabError> {
        if self.structure.driver.is_some() || self.parts.iter().any(|part| part.harness.is_some()) {
            let why = "a driver may hold solutions, so a lab with one has no handout; give out its starter/";
            return Err(LabError::new(self.path_of(DESCRIPTION), why));
        }
        if let Some(leak) = self.leaks().into_iter().next() {
            return Err(LabError::new(self.path_of(""), leak));
        }
        let description = self.public_description();
        let description =
            description.map_err(|why| LabError::new(self.path_of(DESCRIPTION), why))?;
        let mut files = vec![(DESCRIPTION.to_owned(), description.into_bytes())];
        files.extend(
            self.starter().into_iter().map(|(path, bytes)| (format!("starter/{path}"), bytes)),
        );
        let tests = self.parts.iter().flat_map(|part| &part.tests).chain(&self.structure.tests);
        let mut paths = BTreeSet::new();
        for test in tests.filter(|test| is_public(test)) {
            paths.extend(test.data.iter().map(|(_, path)| path).chain([&test.path]));
        }
        for path in paths.into_iter().filter(|path| path.starts_with("tests/")) {
            files.extend(self.file(path).map(|bytes| (path.clone(), bytes.to_vec())));
        }
        Ok(files)
    }

    /// `lab.toml`, with none of its comments and nothing that only the lecturer should know.
    fn public_description(&self) -> Result<String, String> {
        let text = text_of(self.file(DESCRIPTION).unwrap_or_default());
        let mut top: Table = text.parse().map_err(|error| format!("{error}"))?;
        top.insert("handout".to_owned(), true.into());
        top.remove("faults");
        for (table, part) in tables_in(&mut top, "part").zip(&self.parts) {
            keep_public_tests(table, &part.tests);
            table.insert("defines".to_owned(), self.demanded_functions(part).into());
        }
        if let Some(table) = top.get_mut("structure").and_then(Value::as_table_mut) {
            keep_public_tests(table, &self.structure.tests);
            // A label can be shorter once the hidden tests are gone.
            table.remove("examples");
        }
        for table in tables_in(&mut top, "program") {
            let is_known =
                |name: &str| self.part(name).is_some() || self.given_file(name).is_some();
            if let Some(files) = table.get_mut("files").and_then(Value::as_array_mut) {
                files.retain(|file| file.as_str().is_some_and(is_known));
            }
        }
        if let Some(programs) = top.get_mut("program").and_then(Value::as_array_mut) {
            programs.retain(|program| {
                program["files"].as_array().is_some_and(|files| !files.is_empty())
            });
        }

        let used = top.get("part").map(Value::to_string).unwrap_or_default();
        for key in ["hints", "variants"] {
            if let Some(table) = top.get_mut(key).and_then(Value::as_table_mut) {
                table.retain(|name, _| used.contains(&Value::from(name).to_string()));
            }
        }
        toml::to_string(&top).map_err(|error| error.to_string())
    }

    /// A name that only looks like a variable would be demanded for ever, with no object file to deny it.
    fn demanded_functions(&self, part: &Part) -> Vec<String> {
        let solution = self.solution_file(&part.file);
        let mut names = part.defines.clone();
        names.retain(|name| {
            part.states_defines || solution.is_some_and(|file| file.has_function(name))
        });
        names
    }
}

fn is_public(test: &Test) -> bool {
    !test.is_hidden && !matches!(test.kind, crate::TestKind::OwnTestsCatch(_))
}

fn tables_in<'a>(top: &'a mut Table, key: &str) -> impl Iterator<Item = &'a mut Table> + use<'a> {
    let array = top.get_mut(key).and_then(Value::as_array_mut);
    array.into_iter().flatten().filter_map(Value::as_table_mut)
}

fn keep_public_tests(owner: &mut Table, tests: &[Test]) {
    if let Some(table) = owner.get_mut("tests").and_then(Value::as_table_mut) {
        table.retain(|key, _| tests.iter().any(|test| test.key == key && is_public(test)));
    }
}

/// The starter's source, the finished files of each program that a student can test, and the headers
/// that any of those or the parts need.
pub(crate) fn given_source(lab: &Lab) -> Vec<File> {
    let mut given = lab.files.source_under("starter/");
    let tests = lab.parts.iter().filter(|part| part.harness.is_none()).flat_map(|part| &part.tests);
    let lines = tests.filter(|test| is_public(test)).map(|test| &lab.lines[test.line]);
    let mut wanted: Vec<&String> = lines.flat_map(|line| &line.files).collect();
    wanted.retain(|name| lab.is_finished_file(name));
    loop {
        let is_needed = |file: &&File| {
            let is_included = || given.iter().any(|other| includes(other, &file.name));
            given.iter().all(|other| other.name != file.name)
                && if is_c(&file.name) { wanted.contains(&&file.name) } else { is_included() }
        };
        match lab.solution.iter().find(is_needed) {
            Some(file) => given.push(file.clone()),
            None => return given,
        }
    }
}

fn includes(file: &File, header: &str) -> bool {
    let quoted = format!("\"{header}\"");
    words_of(&file.text).windows(2).any(|pair| pair == [b"include", quoted.as_bytes()])
}
