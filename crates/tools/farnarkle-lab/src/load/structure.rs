//! The `[structure]` table.

use lazy_regex::bytes_regex;

use super::description::{StructureEntry, Table, TestEntry};
use super::loader::{Checked, Loader};
use crate::{STRUCTURE, StructureRules, Test, TestKind};

/// Unless the lab chooses, this many transcripts of each part are run on the student's files together.
const EXAMPLES_A_PART: usize = 3;

impl Loader<'_> {
    pub(super) fn add_structure(&mut self) -> Checked<()> {
        let Some(entry) = &self.description.structure else {
            let tests = [self.first_examples(), self.own_tests(&Table::new())?].concat();
            self.lab.structure =
                StructureRules { tests, constants: self.constants(), ..StructureRules::default() };
            return Ok(());
        };
        let tests = [self.examples(entry)?, self.own_tests(&entry.tests)?].concat();
        self.lab.structure = StructureRules {
            marks: self.amount(&entry.marks)?,
            tests,
            driver: entry.driver.as_ref().map(|path| self.driver(path)).transpose()?,
            constants: entry.constants.clone().unwrap_or_else(|| self.constants()),
            allowed: entry.allow.clone(),
            ..StructureRules::default()
        };
        Ok(())
    }

    /// Those in `tests/structure`.
    fn own_tests(&self, table: &Table<TestEntry>) -> Checked<Vec<Test>> {
        let mut tests = self.described(self.transcripts(STRUCTURE, None)?, table, None)?;
        let (times, tolerance) = (self.usual_times()?, self.usual_tolerance()?);
        for test in &mut tests {
            (test.times, test.tolerance) = (test.times.or(times), test.tolerance.or(tolerance));
        }
        Ok(tests)
    }

    fn is_example(&self, test: &Test) -> bool {
        matches!(test.kind, TestKind::Transcript(_))
            && test.variant == *self.lab.usual_variant()
            && !test.is_hidden
    }

    fn first_examples(&self) -> Vec<Test> {
        let mut examples = Vec::new();
        for part in self.lab.parts.iter().filter(|part| part.harness.is_none()) {
            let own = part.tests.iter().filter(|test| self.is_example(test));
            examples.extend(own.take(EXAMPLES_A_PART).cloned());
        }
        examples
    }

    fn examples(&self, entry: &StructureEntry) -> Checked<Vec<Test>> {
        let Some(labels) = &entry.examples else { return Ok(self.first_examples()) };
        let mut examples = Vec::new();
        for label in labels {
            let mut tests = self.lab.parts.iter().flat_map(|part| &part.tests);
            let test = tests.find(|test| test.label == *label.get_ref() && self.is_example(test));
            let why = "expected the label of a transcript that is not hidden and has no variant";
            examples.push(test.ok_or_else(|| self.at(label, why))?.clone());
        }
        Ok(examples)
    }

    /// The numbers that the given headers name.
    fn constants(&self) -> Vec<String> {
        let definition = bytes_regex!(r"(?m-u)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+\(?-?\d");
        let found = self.lab.headers().flat_map(|header| definition.captures_iter(&header.text));
        found.map(|found| String::from_utf8_lossy(&found[1]).into_owned()).collect()
    }
}
