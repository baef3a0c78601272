//! What is wrong with the way that a student's files fit together.

use std::collections::BTreeSet;
use std::io;

use farnarkle_cc::{
    Check, File, Finding, Severity, Split, Symbols, Unit, findings, silent_mistakes,
};
use farnarkle_lab::Part;

use super::Surveyor;

impl Surveyor<'_> {
    pub(super) fn findings(&self, lines: &[(usize, Vec<usize>)]) -> io::Result<Vec<Finding>> {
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
}
