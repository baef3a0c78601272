//! Linking a student's own files into one program, on which the lab's examples can be run.

use std::io;
use std::path::PathBuf;

use farnarkle_cc::{Settings, findings};
use farnarkle_lab::{CompileLine, Part};

use super::Surveyor;
use crate::{JointProgram, Program};

impl Surveyor<'_> {
    /// The student's parts on a compile line, if there is anything to learn from running them together.
    pub(super) fn parts_to_join(&self, number: usize) -> Option<Vec<&'static Part>> {
        let (lab, line) = (self.lab, &self.lab.lines[number]);
        let mut parts = lab.parts_on(line);
        parts.retain(|part| self.home(part).is_some());
        let has_tests = lab.structure.tests.iter().any(|test| test.line == number);
        // The lab's own files may not fit a changed header, which would be no fault of the structure.
        let fits = self.sources.changed_headers().is_empty()
            || line.files.iter().all(|name| parts.iter().any(|part| part.files.contains(name)));
        let has_one_main = parts.iter().all(|part| !lab.has_another_main_for(part));
        (has_tests && fits && has_one_main && parts.len() > 1).then_some(parts)
    }

    /// The lab's own finished files stand in for the student's copies, so that the examples are known.
    pub(super) fn link(
        &self,
        settings: &Settings,
        number: usize,
        parts: Vec<&'static Part>,
        members: &[usize],
    ) -> io::Result<Option<JointProgram>> {
        let line = &self.lab.lines[number];
        let mut units = self.at(members);
        units.retain(|unit| !self.lab.is_finished_file(&unit.name));
        let mut unwanted = self.given.clone();
        unwanted
            .extend(self.lab.parts.iter().flat_map(|part| &part.other_names).map(String::as_str));
        if unwanted.iter().any(|name| units.iter().any(|unit| unit.offers(name))) {
            return Ok(None);
        }

        let finished = line.files.iter().filter(|name| self.lab.is_finished_file(name));
        let finished: Vec<&str> = finished.map(String::as_str).collect();
        let if_it_fails = findings::fails_together(&units, &line.name, &finished);
        let path = self.bench.link(&units, self.our_objects(line, &parts)?, &line.name)?;
        Ok(path.map(|path| {
            let program = Program::joint(self.bench.directory(), path, &line.name, settings);
            JointProgram { line: number, parts, program, if_it_fails }
        }))
    }

    /// All that a line needs besides the student's `parts`.
    fn our_objects(&self, line: &CompileLine, parts: &[&Part]) -> io::Result<Vec<PathBuf>> {
        let (ours, driver) = (self.ours(), self.lab.structure.driver.as_ref());
        let mut objects = vec![ours.clock()?];
        if let Some(path) = driver {
            objects.extend([ours.driver(path, None)?, ours.constants()?]);
        }
        for name in
            line.files.iter().filter(|&name| parts.iter().all(|part| !part.files.contains(name)))
        {
            if driver.is_none() || self.lab.main_of(line) == Some(name) {
                objects.extend(ours.file(name)?);
            }
        }
        Ok(objects)
    }
}
