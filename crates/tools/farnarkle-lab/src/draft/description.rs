//! The text of a new `lab.toml`.

use std::collections::BTreeSet;

use farnarkle_cc::Unit;
use toml::Value;

use super::programs::{Program, has};
use crate::names::stem_of;

const MARKS_A_PART: u32 = 10;

/// What has been found out about a solution.
pub(super) struct Description<'a> {
    pub(super) name: &'a str,
    pub(super) compiler: Option<&'a str>,
    /// The files of each.
    pub(super) parts: Vec<Vec<&'a Unit>>,
    /// The files that are a student's own tests.
    pub(super) own_tests: Vec<&'a Unit>,
    pub(super) programs: Vec<Program<'a>>,
    pub(super) allowed: BTreeSet<String>,
    /// The files that each have a fault, in which they do nothing.
    pub(super) faulty: Vec<&'a Unit>,
}

pub(super) fn fault_of(unit: &Unit) -> String {
    format!("{}_unwritten", stem_of(&unit.name))
}

impl Description<'_> {
    pub(super) fn text(&self) -> String {
        [self.top(), self.parts(), self.programs(), self.structure(), self.faults()].concat()
    }

    fn top(&self) -> String {
        let mut text = format!("version = 1\nname = {}\n", Value::from(self.name));
        text.extend(self.compiler.map(|command| format!("compiler = {}\n", Value::from(command))));
        text += "\n# If spacing, letter case and punctuation are no part of the exercise, output that is wrong only\n\
                 # in those can keep a share of its test's marks.\n# near_miss = 0.75\n";
        if self.parts.iter().flatten().any(|unit| unit.symbols.undefined.contains("free")) {
            text += "\n# The solution frees its memory, so a leak fails a test. With \"report\" it costs nothing.\n\
                     leaks = \"fail\"\n";
        }
        text
    }

    fn parts(&self) -> String {
        let mut text = "\n# The files that the student writes. To give one out finished, delete its [[part]], and copy\n\
                        # it from solution/ to starter/.\n".to_owned();
        for files in &self.parts {
            text += &match files[..] {
                [only] => format!("\n[[part]]\nfile = \"{}\"\n", only.name),
                _ => format!(
                    "\n[[part]]\nname = \"{}\"\nfiles = {}\n",
                    stem_of(&files[0].name),
                    names_of(files)
                ),
            };
            text += &format!("marks = {MARKS_A_PART}\n");
            if has(&self.own_tests, files[0]) {
                text += "judged = \"faults\"\n";
            }
        }
        text
    }

    fn programs(&self) -> String {
        let mut text =
            "\n# The compile lines. A transcript's $ line names one of these programs.\n"
                .to_owned();
        for program in &self.programs {
            let (name, files) = (stem_of(&program.main.name), names_of(&program.units()));
            text += &format!("\n[[program]]\nname = \"{name}\"\nfiles = {files}\n");
        }
        text
    }

    /// Only where students write several parts of one program is the split theirs.
    fn structure(&self) -> String {
        let has_several = |program: &Program| {
            self.parts.iter().filter(|files| has(&program.units(), files[0])).count() > 1
        };
        if !self.programs.iter().any(has_several) {
            return String::new();
        }
        let mut text = format!(
            "\n# How the program is split into files.\n[structure]\nmarks = {}\n",
            self.parts.len()
        );
        if !self.allowed.is_empty() {
            let names = Value::from(Vec::from_iter(self.allowed.iter().cloned()));
            text += &format!(
                "# The solution shares these without a header, or as variables.\nallow = {names}\n"
            );
        }
        text
    }

    fn faults(&self) -> String {
        if self.faulty.is_empty() {
            return String::new();
        }
        let mut text =
            "\n# What a student is told when their tests miss a folder of faults/.\n[faults]\n"
                .to_owned();
        for unit in &self.faulty {
            text += &format!(
                "\"{}\" = \"The functions in {} do nothing.\"\n",
                fault_of(unit),
                unit.name
            );
        }
        text
    }
}

fn names_of(units: &[&Unit]) -> Value {
    Value::from(Vec::from_iter(units.iter().map(|unit| &*unit.name)))
}
