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

use farnarkle_transcript::text_of;
use toml::{Table, Value};

use crate::files::DESCRIPTION;
use crate::given::{Files, is_public};
use crate::{Lab, LabError, Part, Test};

/// The folder of a handout that says which lab it is for, and holds its tests.
pub const HANDOUT: &str = ".farnarkle";
pub(crate) const POINTER: &str = "shipped";

impl Lab {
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
            let files = test.data.iter().chain(&test.written);
            paths.extend(files.map(|(_, path)| path).chain([&test.path]));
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
        let solution = || part.files.iter().filter_map(|name| self.solution_file(name));
        let mut names = part.defines.clone();
        names.retain(|name| part.states_defines || solution().any(|file| file.has_function(name)));
        names
    }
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
