//! The folders in `faults/`, and the tests that they make of a student's own tests.

use std::collections::BTreeSet;

use farnarkle_cc::is_c;

use super::description::PartEntry;
use super::loader::{Checked, Loader, is_plain_name};
use crate::{KnownFault, Part, Test, TestKind};

impl Loader<'_> {
    pub(super) fn add_faults(&mut self) -> Checked<()> {
        let mut names = BTreeSet::new();
        for (path, _) in self.lab.files.under("faults/") {
            match path.split_once('/') {
                Some((name, _)) => _ = names.insert(name.to_owned()),
                None if farnarkle_cc::is_source(path) => {
                    let why = "each fault needs a folder of its own, such as faults/off_by_one/";
                    return Err(self.in_file(&format!("faults/{path}"), why));
                }
                None => {}
            }
        }
        if let Some(name) =
            self.description.faults.keys().find(|key| !names.contains(key.get_ref()))
        {
            return Err(self.at(
                name,
                format!(
                    "this key stands under [faults], and there are no files in faults/{}",
                    name.get_ref()
                ),
            ));
        }
        self.lab.faults = names.into_iter().map(|name| self.fault(name)).collect::<Checked<_>>()?;
        Ok(())
    }

    fn fault(&self, name: String) -> Checked<KnownFault> {
        let folder = format!("faults/{name}/");
        if !is_plain_name(&name) {
            return Err(
                self.in_file(&folder, "a fault's name can have only letters, digits, - and _")
            );
        }
        let mut files = Vec::new();
        for file in self.lab.files.source_under(&folder) {
            match self.lab.solution_file(&file.name) {
                Some(right) if right.text == file.text => {}
                Some(_) => files.push(file),
                None => {
                    let why = format!("there is no solution/{} for it to replace", file.name);
                    return Err(self.in_file(&format!("{folder}{}", file.name), why));
                }
            }
        }
        if files.is_empty() {
            return Err(self.in_file(&folder, "it changes no source file of the solution"));
        }
        let description = self.description.faults.get(name.as_str()).cloned().unwrap_or_default();
        Ok(KnownFault { name, description, files })
    }

    /// First the test that decides whether the part earns anything, and then one for each fault.
    pub(super) fn tests_from_faults(&self, entry: &PartEntry, part: &Part) -> Checked<Vec<Test>> {
        let line = self.lab.first_line_with(part);
        let test = |key, kind| Test::new(key, kind, line, self.lab.usual_variant().clone());
        let passes = test(format!("{}_passes", part.name), TestKind::OwnTestsPass);
        // A handout has no faults, so there this test stands for the whole part.
        let mut tests = vec![Test { weight: f64::from(u8::from(self.lab.is_handout)), ..passes }];

        let program = &self.lab.lines[line];
        for (place, fault) in self.lab.faults.iter().enumerate() {
            let is_in_program = |name: &String| {
                !is_c(name) || (program.files.contains(name) && !part.files.contains(name))
            };
            if fault.files.iter().any(|file| is_in_program(&file.name)) {
                let catches =
                    test(format!("catches_{}", fault.name), TestKind::OwnTestsCatch(place));
                tests.push(Test { path: format!("faults/{}", fault.name), ..catches });
            }
        }
        if tests.len() == 1 && !self.lab.is_handout {
            let why = format!(
                "{} is judged by faults, and none in faults/ changes another file of {}",
                part.name, program.name
            );
            return Err(self.at(&entry.heading(), why));
        }
        Ok(tests)
    }
}
