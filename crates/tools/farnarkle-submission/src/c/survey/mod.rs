//! The structure of a submission in C: the student's own files, put together as the lab's compile
//! lines put them.

mod joint;
mod rules;

use std::collections::BTreeMap;
use std::io;

use farnarkle_cc::{Compiler, File, Unit, Workbench, is_c, tidy};
use farnarkle_lab::{CSources, Lab, Part};

use super::ours::Ours;
use crate::Survey;
use crate::survey::{NOTHING_COMPILES, Surveyed, has_error};

/// The files that have been compiled so far.
struct Surveyor<'a> {
    lab: &'static Lab,
    sources: &'a CSources,
    /// The names that the lab's finished files define.
    given: Vec<&'static str>,
    bench: Workbench<'a>,
    units: Vec<Unit>,
    /// For each file that has been tried, its place in `units` if it compiled.
    tried: BTreeMap<&'a str, Option<usize>>,
}

pub(crate) fn survey(
    compiler: &Compiler,
    lab: &'static Lab,
    sources: &CSources,
    worth_running: &dyn Fn(&Part) -> bool,
) -> Surveyed {
    // A student may have been trying other constants.
    let mut files = sources.files().to_vec();
    for header in files.iter_mut().filter(|file| !is_c(&file.name)) {
        header.text = lab.usual_variant().apply(&header.text);
    }
    let bench = Workbench::new(compiler, &files)?;
    let (given, units, tried) = (lab.given_names(), Vec::new(), BTreeMap::new());
    let mut surveyor = Surveyor { lab, sources, given, bench, units, tried };
    let mut lines = Vec::new();
    for line in 0..lab.lines.len() {
        lines.extend(surveyor.gather(line)?.map(|members| (line, members)));
    }
    if lines.is_empty() {
        return Ok(Err(NOTHING_COMPILES));
    }

    let found = surveyor.findings(&lines)?;
    let mut programs = Vec::new();
    for (line, members) in lines.iter().filter(|_| !has_error(&found)) {
        if let Some(parts) = surveyor.parts_to_join(*line)
            && parts.iter().all(|part| worth_running(part))
        {
            programs.extend(surveyor.link(compiler.settings(), *line, parts, members)?);
        }
    }
    Ok(Ok(Survey { findings: tidy(found), programs }))
}

impl<'a> Surveyor<'a> {
    /// The files of one compile line, and the helpers that they need. `None` if the line is not to be
    /// tried, since no part that it is there to try compiles.
    fn gather(&mut self, number: usize) -> io::Result<Option<Vec<usize>>> {
        let (lab, sources) = (self.lab, self.sources);
        let (line, mut members) = (&lab.lines[number], Vec::new());
        let mut parts = lab.parts_on(line);
        for file in parts.iter().flat_map(|part| sources.files_of(part)) {
            self.add(file, &mut members)?;
        }
        if parts.iter().any(|part| lab.first_line_with(part) == number) {
            parts.retain(|part| lab.first_line_with(part) == number);
        }
        if parts.iter().all(|part| self.home(part).is_none()) {
            return Ok(None);
        }

        // The student's own program is the one with their own `main`.
        let has_own_main = lab.parts_on(line).iter().any(|part| lab.has_another_main_for(part));
        let is_left_out = |name: &str| has_own_main && lab.main_of(line) == Some(name);
        for name in
            line.files.iter().filter(|name| lab.is_finished_file(name) && !is_left_out(name))
        {
            let names =
                lab.solution_file(name).map(|file| lab.shared_names(file)).unwrap_or_default();
            let is_it = |file: &&File| {
                file.name == *name && names.iter().any(|name| file.seems_to_define(name))
            };
            if let Some(file) = sources.c_files().find(is_it) {
                self.add(file, &mut members)?;
            }
        }
        let mut next = 0;
        while let Some(&member) = members.get(next) {
            next += 1;
            for name in self.units[member].symbols.undefined.clone() {
                let is_met = members.iter().any(|&member| self.units[member].offers(&name));
                if let Some(file) = self.helper_file(&name).filter(|_| !is_met) {
                    self.add(file, &mut members)?;
                }
            }
        }
        Ok(Some(members))
    }

    /// The student's own extra file with this name in it. Another program's file is never one.
    fn helper_file(&self, name: &str) -> Option<&'a File> {
        let file = self.sources.file_defining(name).filter(|_| self.is_a_helper(name))?;
        (!self.sources.is_home(file) && !file.name.ends_with("_test.c")).then_some(file)
    }

    fn is_a_helper(&self, name: &str) -> bool {
        name != "main" && self.lab.owner_of(name).is_none() && !self.given.contains(&name)
    }

    fn add(&mut self, file: &'a File, members: &mut Vec<usize>) -> io::Result<()> {
        if !self.tried.contains_key(file.name.as_str()) {
            let unit = self.bench.compile(file)?.ok();
            self.tried.insert(&file.name, unit.as_ref().map(|_| self.units.len()));
            self.units.extend(unit);
        }
        members.extend(self.tried[file.name.as_str()].filter(|place| !members.contains(place)));
        Ok(())
    }

    fn home(&self, part: &Part) -> Option<&Unit> {
        let file = self.sources.home(part)?;
        Some(&self.units[(*self.tried.get(file.name.as_str())?)?])
    }

    fn at(&self, members: &[usize]) -> Vec<&Unit> {
        members.iter().map(|&member| &self.units[member]).collect()
    }

    fn ours(&self) -> Ours<'_> {
        let (lab, toolchain) = (self.lab, self.bench.toolchain());
        Ours { lab, toolchain, variant: lab.usual_variant(), fault: None, flags: &["-O0"] }
    }
}
