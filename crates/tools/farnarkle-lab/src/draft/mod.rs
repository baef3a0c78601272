//! Drafting a lab from a folder of working C.
//!
//! The object files say which files have a `main`, and which others each of those needs. Every such
//! file becomes a part. No file's name decides anything.

mod starter;
mod stubs;

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use farnarkle_cc::{
    Check, Compiler, File, Severity, Split, Unit, Workbench, from_first_error, is_c,
};
use farnarkle_transcript::excerpt;
use toml::Value;

use self::starter::{emptied_file, starter};
use crate::files::{DESCRIPTION, Files};
use crate::load::is_plain_name;

const MARKS_A_PART: u32 = 10;
const MOST_C_FILES: usize = 60;
/// The C library gives these to a program that reads, and some systems add to the start or the end of a name.
const WAYS_TO_READ: [&str; 7] = ["scanf", "getc", "gets", "getline", "read", "open", "stdin"];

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

    let tests = programs.iter().filter(|program| is_own_tests(program, &files));
    let tests: Vec<&Unit> = tests.flat_map(|program| program.last().copied()).collect();
    let mut parts: Vec<&Unit> = Vec::new();
    for &unit in programs.iter().flatten() {
        if !has(&parts, unit) {
            parts.push(unit);
        }
    }
    // A file of tests comes after all that it could test.
    parts.sort_by_key(|unit| (has(&tests, unit), unit.offers("main")));

    let mut draft = Draft { parts, tests, programs, written: Vec::new() };
    for (folder, files) in
        [("solution", Vec::from_iter(all.0)), ("starter", starter(&files, &units))]
    {
        draft
            .written
            .extend(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
    }
    let faults = draft.write_faults(&files, &units);
    let description = draft.description(name, &allowed, &faults);
    draft.written.push((DESCRIPTION.to_owned(), description.into_bytes()));
    Ok(draft.written)
}

struct Draft<'a> {
    parts: Vec<&'a Unit>,
    /// Those of the parts that are a student's own tests.
    tests: Vec<&'a Unit>,
    /// Each with its `main` last.
    programs: Vec<Vec<&'a Unit>>,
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

fn has(units: &[&Unit], unit: &Unit) -> bool {
    units.iter().any(|other| other.name == unit.name)
}

/// Whether a program's `main` asserts things about its other files, and is given nothing to work on.
fn is_own_tests(program: &[&Unit], files: &[File]) -> bool {
    let [_, .., main] = program else { return false };
    let mut reached = vec!["main"];
    let mut next = 0;
    while let Some(&name) = reached.get(next) {
        next += 1;
        for symbol in program.iter().filter_map(|unit| unit.symbols.global(name)) {
            for needed in &symbol.needs {
                reached.extend((!reached.contains(&needed.as_str())).then_some(needed.as_str()));
            }
        }
    }
    reached.retain(|name| program.iter().all(|unit| !unit.offers(name)));
    let reads = reached.iter().any(|name| WAYS_TO_READ.iter().any(|way| name.contains(way)));
    let uses_arguments =
        files.iter().any(|file| file.name == main.name && file.first_use("argv").is_some());
    let asserts = main.symbols.undefined.iter().any(|name| name.starts_with("__assert"));
    asserts && !reads && !uses_arguments
}

impl Draft<'_> {
    /// A student's own tests need a fault to catch, and a file that does nothing is one. Returns the parts that it used.
    fn write_faults(&mut self, files: &[File], units: &[Unit]) -> BTreeSet<String> {
        let mut faults = BTreeSet::new();
        for (main, others) in self.programs.iter().filter_map(|program| program.split_last()) {
            for unit in others.iter().filter(|_| has(&self.tests, main)) {
                if faults.insert(stem(unit).to_owned()) {
                    let path = format!("faults/{}_unwritten/{}", stem(unit), unit.name);
                    self.written.extend(emptied_file(unit, files, units).map(|text| (path, text)));
                }
            }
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
        text += "\n# If spacing, letter case and punctuation are no part of the exercise, output that is wrong only\n\
                 # in those can keep a share of its test's marks.\n# near_miss = 0.75\n";
        if self.parts.iter().any(|part| part.symbols.undefined.iter().any(|name| name == "free")) {
            text += "\n# The solution frees its memory, so a leak fails a test. With \"report\" it costs nothing.\n\
                     leaks = \"fail\"\n";
        }
        text += "\n# The files that the student writes. To give one out finished, delete its [[part]], and copy\n\
                 # it from solution/ to starter/.\n";
        for part in &self.parts {
            text += &format!("\n[[part]]\nfile = \"{}\"\nmarks = {MARKS_A_PART}\n", part.name);
            if has(&self.tests, part) {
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
