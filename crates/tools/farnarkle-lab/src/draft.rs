//! Drafting a lab from a folder of working C.
//!
//! The object files say which files have a `main`, and which others each of those needs. Every such
//! file becomes a part, but for one named like `area_test.c`. If that uses `assert` it is the
//! student's own tests, and otherwise it is finished and handed out.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use farnarkle_cc::{
    Check, Compiler, File, Severity, Split, Unit, Workbench, from_first_error, is_c, is_source,
    words_of,
};
use farnarkle_transcript::excerpt;
use toml::Value;

use crate::files::Files;
use crate::load::{DESCRIPTION, is_plain_name};
use crate::names::shared;
use crate::stubs::{emptied, stub};

const MARKS_A_PART: u32 = 10;
const MOST_C_FILES: usize = 60;

/// The path and bytes of each file of a new lab, which has no transcripts yet.
pub fn draft_lab(
    name: &str,
    solution: &Path,
    compiler: &Compiler,
) -> io::Result<Vec<(String, Vec<u8>)>> {
    let all = Files::read(solution)?;
    let files = all.source_under("");
    let bench = Workbench::new(compiler, &files)?;
    let units = compile_all(&bench, &files)?;
    let split = Split::new(&bench, &files, &units, |_| false)?;
    let mains = units.iter().filter(|unit| unit.offers("main"));
    let programs: Vec<Vec<&Unit>> =
        mains.map(|main| with_its_needs(main, &units)).collect::<io::Result<_>>()?;
    if programs.is_empty() {
        return Err(io::Error::other("no file has a main, so there is no program to test"));
    }
    let allowed = names_to_allow(&split, &programs)?;

    // A file of tests comes after all that it could test.
    let mut parts: Vec<&Unit> = Vec::new();
    for &unit in programs.iter().flatten().filter(|unit| !is_a_test(unit) || uses_assert(unit)) {
        if parts.iter().all(|part| part.name != unit.name) {
            parts.push(unit);
        }
    }
    parts.sort_by_key(|unit| (is_a_test(unit), unit.offers("main")));
    let is_alone = |unit: &Unit| {
        programs.iter().any(|program| program.len() == 1 && program[0].name == unit.name)
    };
    parts.retain(|unit| !is_a_test(unit) || !is_alone(unit));
    if parts.is_empty() {
        return Err(io::Error::other(
            "every file is named like a test, so none is left for a student",
        ));
    }

    let mut draft = Draft { parts, programs, files: &files, written: Vec::new() };
    draft.write_solution_and_starter(&all);
    let faults = draft.write_faults();
    let description = draft.description(name, &allowed, &faults);
    draft.written.push((DESCRIPTION.to_owned(), description.into_bytes()));
    Ok(draft.written)
}

struct Draft<'a> {
    parts: Vec<&'a Unit>,
    /// Each with its `main` last.
    programs: Vec<Vec<&'a Unit>>,
    files: &'a [File],
    written: Vec<(String, Vec<u8>)>,
}

fn compile_all(bench: &Workbench, files: &[File]) -> io::Result<Vec<Unit>> {
    let c_files: Vec<&File> = files.iter().filter(|file| is_c(&file.name)).collect();
    if c_files.is_empty() || c_files.len() > MOST_C_FILES {
        return Err(io::Error::other(format!(
            "expected from 1 to {MOST_C_FILES} .c files, found {}",
            c_files.len()
        )));
    }
    let mut units = Vec::new();
    for file in c_files {
        if !is_plain_name(&file.name) || !file.name.ends_with(".c") {
            return Err(io::Error::other(format!(
                "{:?} cannot be a part; keep each .c file at the top, with only letters, digits, - and _ in its name",
                file.name
            )));
        }
        units.push(bench.compile(file)?.map_err(|log| {
            let said = excerpt(from_first_error(&log).as_bytes());
            io::Error::other(format!("{} does not compile:\n{}", file.name, said.trim_end()))
        })?);
    }
    Ok(units)
}

/// The files that `main` needs, each after those that it needs itself, and then `main`.
fn with_its_needs<'a>(main: &'a Unit, units: &'a [Unit]) -> io::Result<Vec<&'a Unit>> {
    let (mut program, mut next) = (vec![main], 0);
    while let Some(&user) = program.get(next) {
        next += 1;
        for name in &user.symbols.undefined {
            if program.iter().any(|member| member.offers(name)) {
                continue;
            }
            let mut owners = units.iter().filter(|unit| unit.offers(name) && !unit.offers("main"));
            if let (Some(first), Some(second)) = (owners.clone().next(), owners.clone().nth(1)) {
                return Err(io::Error::other(format!(
                    "{} and {} both define {name}, which {} uses; take one of them out",
                    first.name, second.name, user.name
                )));
            }
            program.extend(owners.next());
        }
    }
    program.reverse();
    Ok(program)
}

/// The names that the structure verdict would fault in the solution itself. It is an error if a
/// program would not link.
fn names_to_allow(split: &Split, programs: &[Vec<&Unit>]) -> io::Result<BTreeSet<String>> {
    let mut allowed = BTreeSet::new();
    for program in programs {
        for finding in split.check_program(program) {
            if finding.is(Check::DefinedNowhere) || finding.is(Check::DefinedTwice) {
                return Err(io::Error::other(finding.message));
            }
            let mut names = program.iter().flat_map(|unit| &unit.symbols.undefined);
            if finding.severity == Severity::Error {
                allowed.extend(names.find(|name| finding.is_about(name)).cloned());
            }
        }
    }
    Ok(allowed)
}

fn stem(unit: &Unit) -> &str {
    unit.name.strip_suffix(".c").unwrap_or(&unit.name)
}

fn is_a_test(unit: &Unit) -> bool {
    let is_named_so = stem(unit).split(['_', '-']).any(|word| word == "test" || word == "tests");
    is_named_so && unit.offers("main")
}

fn uses_assert(unit: &Unit) -> bool {
    unit.symbols.undefined.iter().any(|name| name.starts_with("__assert"))
}

impl Draft<'_> {
    fn stub_of(&self, name: &str) -> Option<Vec<u8>> {
        let (file, names) = self.part_and_its_names(name)?;
        Some(stub(file, &names).into_bytes())
    }

    /// The names are those that its object file offers, and that another file declares or uses.
    fn part_and_its_names(&self, name: &str) -> Option<(&File, Vec<&str>)> {
        let file = self.files.iter().find(|file| file.name == name)?;
        let part = self.parts.iter().find(|part| part.name == name)?;
        let mut names = shared(file, self.files);
        for used in self.programs.iter().flatten().flat_map(|unit| &unit.symbols.undefined) {
            if !names.contains(&used.as_str()) {
                names.push(used);
            }
        }
        names.retain(|name| part.offers(name));
        Some((file, names))
    }

    /// The starter gets the headers, the finished files, and any file that the code names in quotes.
    /// It gets no other, since notes may hold the answer.
    fn write_solution_and_starter(&mut self, all: &Files) {
        for (name, bytes) in &all.0 {
            self.written.push((format!("solution/{name}"), bytes.clone()));
            let is_used = self.programs.iter().flatten().any(|unit| unit.name == *name);
            let is_header = !is_c(name) && self.files.iter().any(|file| file.name == *name);
            let quoted = format!("\"{name}\"");
            let is_data = !is_source(name)
                && self.files.iter().any(|file| words_of(&file.text).contains(&quoted.as_bytes()));
            if is_header || is_used || is_data {
                let text = self.stub_of(name).unwrap_or_else(|| bytes.clone());
                self.written.push((format!("starter/{name}"), text));
            }
        }
    }

    /// A student's own tests need a fault to catch, and a file that does nothing is one. Returns the parts that it used.
    fn write_faults(&mut self) -> BTreeSet<String> {
        let mut faults = BTreeSet::new();
        for program in &self.programs {
            let Some((main, others)) = program.split_last() else { continue };
            if is_a_test(main) && uses_assert(main) {
                faults.extend(others.iter().map(|unit| stem(unit).to_owned()));
            }
        }
        for part in &faults {
            let found = self.part_and_its_names(&format!("{part}.c"));
            let text = found.map(|(file, names)| emptied(file, &names)).unwrap_or_default();
            self.written.push((format!("faults/{part}_unwritten/{part}.c"), text));
        }
        faults
    }

    fn description(
        &self,
        name: &str,
        allowed: &BTreeSet<String>,
        faults: &BTreeSet<String>,
    ) -> String {
        let mut text = format!("version = 1\nname = {}\n", Value::from(name));
        text += "\n# The files that the student writes. To give one out finished, delete its [[part]], and copy\n\
                 # it from solution/ to starter/.\n";
        for part in &self.parts {
            text += &format!("\n[[part]]\nfile = \"{}\"\nmarks = {MARKS_A_PART}\n", part.name);
            if is_a_test(part) {
                text += "judged = \"faults\"\n";
            }
        }
        text += "\n# The compile lines. A transcript's $ line names one of these programs.\n";
        for program in &self.programs {
            let files = Value::from(program.iter().map(|unit| &*unit.name).collect::<Vec<_>>());
            let name = program.last().map_or("", |main| stem(main));
            text += &format!("\n[[program]]\nname = \"{name}\"\nfiles = {files}\n");
        }
        if self.programs.iter().any(|program| program.len() > 1) {
            text += &format!(
                "\n# How the program is split into files.\n[structure]\nmarks = {}\n",
                self.parts.len()
            );
            if !allowed.is_empty() {
                let names = Value::from(allowed.iter().cloned().collect::<Vec<_>>());
                text += &format!(
                    "# The solution shares these without a header, or as variables.\nallow = {names}\n"
                );
            }
        }
        if !faults.is_empty() {
            text +=
                "\n# What a student is told when their tests miss a folder of faults/.\n[faults]\n";
        }
        for part in faults {
            text += &format!("\"{part}_unwritten\" = \"The functions in {part}.c do nothing.\"\n");
        }
        text
    }
}
