//! The structure of a submission in C: the student's own files, put together as the lab's compile
//! lines put them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use farnarkle_cc::{
    Check, Compiler, File, Finding, Settings, Severity, Split, Symbols, Unit, Workbench, findings,
    is_c, silent_mistakes, tidy,
};
use farnarkle_lab::{CSources, CompileLine, Lab, Part};

use super::ours::Ours;
use crate::survey::{NOTHING_COMPILES, Surveyed, has_error};
use crate::{JointProgram, Program, Survey};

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
        let mut parts = lab.parts_on(&lab.lines[*line]);
        parts.retain(|part| surveyor.home(part).is_some());
        let has_tests = lab.structure.tests.iter().any(|test| test.line == *line);
        // The lab's own files may not fit a changed header, which would be no fault of the structure.
        let fits = sources.changed_headers().is_empty()
            || lab.lines[*line]
                .files
                .iter()
                .all(|name| parts.iter().any(|part| part.files.contains(name)));
        let has_one_main = parts.iter().all(|part| !lab.has_another_main_for(part));
        if has_tests
            && fits
            && has_one_main
            && parts.len() > 1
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

    fn findings(&self, lines: &[(usize, Vec<usize>)]) -> io::Result<Vec<Finding>> {
        let lab = self.lab;
        let mut split = Split::new(&self.bench, self.sources.files(), &self.units, |name| {
            self.is_excused(name)
        })?;
        split.expect(self.given.clone());
        if !self.sources.has_own_header() {
            split.forgive_prototypes();
        }

        let mut found = Vec::new();
        for (_, members) in lines {
            found.extend(split.check_program(&self.at(members)));
            found.extend(silent_mistakes(&self.bench, &self.at(members))?);
        }
        found.extend(self.check_parts(&found)?);
        found.extend(self.check_shared_file());
        let headers: Vec<&str> = lab.headers().map(|header| header.name.as_str()).collect();
        for name in &lab.structure.constants {
            found.extend(split.check_constant(name, &headers));
        }
        for (line, members) in lines {
            for part in lab.parts_on(&lab.lines[*line]) {
                found.extend(self.check_reaches(part, &self.at(members)));
            }
        }
        let mut public = self.given.clone();
        public.extend(lab.parts.iter().flat_map(Part::names));
        found.extend(split.check_files(&public));

        let is_allowed = |finding: &Finding| {
            let stops_the_linker =
                finding.is(Check::DefinedTwice) || finding.is(Check::DefinedNowhere);
            !stops_the_linker && lab.structure.allowed.iter().any(|name| finding.is_about(name))
        };
        found.retain(|finding| !is_allowed(finding) && !self.is_the_labs_doing(finding));
        Ok(found)
    }

    /// A course's library may be included as the system's are, and is not the student's to tidy.
    fn is_the_labs_doing(&self, finding: &Finding) -> bool {
        let lab = self.lab;
        if finding.is(Check::AngleBrackets) {
            let is_on_the_path =
                self.bench.toolchain().header_folders().iter().any(|it| it == "." || it == "./");
            let mut paths = lab.solution.iter().flat_map(File::angled_includes);
            return is_on_the_path || paths.any(|path| finding.is_about(&path));
        }
        finding.severity == Severity::Warning && lab.is_finished_file(&finding.file)
    }

    /// A name is excused if its file is missing or does not compile, since that has had its cost.
    fn is_excused(&self, name: &str) -> bool {
        if let Some(part) = self.lab.owner_of(name) {
            return self.home(part).is_none();
        }
        let is_unusable = |file: &File| {
            let is_starter = self.lab.part(&file.name).is_some() && !self.sources.is_home(file);
            is_starter || self.tried.get(file.name.as_str()) == Some(&None)
        };
        self.given.contains(&name)
            || self.sources.c_files().any(|file| is_unusable(file) && file.seems_to_define(name))
    }

    /// Each part's file must offer its names to the lab's other files, which may not be here.
    fn check_parts(&self, so_far: &[Finding]) -> io::Result<Vec<Finding>> {
        let is_known =
            |check, name| so_far.iter().any(|finding| finding.is(check) && finding.is_about(name));
        let is_offered = |name: &&str| self.units.iter().any(|unit| unit.offers(name));
        let (mut missing, mut mains) = (Vec::new(), Vec::new());
        for part in &self.lab.parts {
            let Some(home) = self.home(part) else { continue };
            let line = &self.lab.lines[self.lab.first_line_with(part)];
            let has_other_name = part.other_names.iter().any(|name| is_offered(&name.as_str()));
            for name in part.defines.iter().map(String::as_str) {
                let is_there = if name == "main" {
                    self.units.iter().any(|unit| {
                        unit.offers(name)
                            && (unit.name == home.name || part.files.contains(&unit.name))
                    })
                } else {
                    is_offered(&name) || has_other_name
                };
                if !is_there
                    && !is_known(Check::DefinedNowhere, name)
                    && self.is_demanded(part, name)?
                {
                    missing.push(findings::not_offered(name, home, &line.name));
                }
            }
            let may_have_main = part.has_main() || self.lab.has_another_main_for(part);
            if !may_have_main && home.offers("main") && !is_known(Check::DefinedTwice, "main") {
                mains
                    .extend(self.lab.main_of(line).map(|other| findings::second_main(home, other)));
            }
        }
        Ok([missing, mains].concat())
    }

    /// Whether a part must define one of its names: the lab lists it, or the solution's object file offers
    /// it to the other files.
    fn is_demanded(&self, part: &Part, name: &str) -> io::Result<bool> {
        if part.states_defines {
            return Ok(true);
        }
        for file in &part.files {
            let symbols = self.ours().file(file)?.and_then(|object| Symbols::read(&object));
            let symbol = symbols.as_ref().and_then(|symbols| symbols.defined.get(name));
            if symbol.is_some_and(|symbol| symbol.is_weak || name == "main") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn check_shared_file(&self) -> Option<Finding> {
        let names = self.lab.structure.may_share_a_file?;
        let [first, second] = names.map(|name| self.home(self.lab.part(name)?));
        let unit = first.filter(|first| second.is_some_and(|second| second.name == first.name))?;
        let is_starter = |file: &&File| {
            let is_for =
                |name: &&str| file.name == format!("{name}.c") && file.seems_to_define(name);
            names.iter().any(is_for) && !self.sources.is_home(file)
        };
        let starter = self.sources.c_files().find(is_starter).map(|file| file.name.as_str());
        Some(findings::in_one_file(names, unit, starter))
    }

    /// Follows the calls from what the part defines. What the wanted functions call among themselves does not count.
    fn check_reaches(&self, part: &Part, program: &[&Unit]) -> Option<Finding> {
        let home = self.home(part)?;
        let mut reached = BTreeSet::new();
        let start = part.defines.iter().find(|name| home.offers(name))?;
        let mut waiting: Vec<&String> = part.defines.iter().collect();
        while let Some(name) = waiting.pop() {
            if !reached.insert(name) || part.reaches.contains(name) {
                continue;
            }
            match program.iter().find_map(|unit| unit.symbols.global(name)) {
                Some(symbol) => waiting.extend(&symbol.needs),
                // A helper that we could not compile may call anything.
                None if self.is_a_helper(name) && self.sources.file_defining(name).is_some() => {
                    return None;
                }
                None => {}
            }
        }
        let missed = part.reaches.iter().filter(|name| !reached.contains(name));
        let missed: Vec<&str> = missed.map(String::as_str).collect();
        (!missed.is_empty()).then(|| findings::unreached(start, &missed, home))
    }

    /// The lab's own finished files stand in for the student's copies, so that the examples are known.
    fn link(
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
    fn our_objects(
        &self,
        line: &CompileLine,
        parts: &[&Part],
    ) -> io::Result<Vec<std::path::PathBuf>> {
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
