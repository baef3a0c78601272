//! Drafting a lab from a folder of working C.
//!
//! The object files say which files have a `main`, and which others each of those needs. Every such
//! file becomes a part, unless the lecturer's own starter has the same code. No file's name decides anything.

mod description;
mod programs;
mod starter;
mod stubs;

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use farnarkle_cc::{Compiler, File, Split, Unit, Workbench, from_first_error, is_c, words_of};
use farnarkle_transcript::excerpt;

use self::description::{Description, fault_of};
use self::programs::{Program, has};
use self::starter::{emptied_file, starter};
use crate::Lab;
use crate::files::{DESCRIPTION, Files};
use crate::load::{is_plain_name, load};

const MOST_C_FILES: usize = 60;

/// What a new lab is made from.
pub struct Draft<'a> {
    /// Where it will be.
    pub folder: &'a Path,
    /// Its name.
    pub name: &'a str,
    /// The folder of a correct answer.
    pub solution: &'a Path,
    /// The folder that students start from. Without one, a starter is made from the solution.
    pub starter: Option<&'a Path>,
    /// The compiler's command, if the lab is to keep it.
    pub compiler: Option<&'a str>,
}

impl Draft<'_> {
    /// The lab, which has no transcripts yet. Nothing is written.
    pub fn make(&self, compiler: &Compiler) -> io::Result<Lab> {
        let mut solution = Files::read(self.solution)?;
        let own_starter = self.starter.map(Files::read).transpose()?;
        // An answer is often only the files that had to be changed.
        for (name, bytes) in own_starter.iter().flat_map(|files| &files.0) {
            solution.0.entry(name.clone()).or_insert_with(|| bytes.clone());
        }
        let files = solution.source_under("");
        let given = own_starter.as_ref().map(|files| files.source_under(""));
        let bench = Workbench::new(compiler, &files)?;
        let units = compile_all(&bench, &files)?;
        let split = Split::new(&bench, &files, &units, |_| false)?;
        let description = self.describe(&files, given.as_deref(), &units, &split)?;

        let mut lab = Files::default();
        let starter =
            own_starter.map_or_else(|| starter(&files, &units), |it| Vec::from_iter(it.0));
        for (folder, files) in [("solution", Vec::from_iter(solution.0)), ("starter", starter)] {
            lab.0
                .extend(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
        }
        for unit in &description.faulty {
            let path = format!("faults/{}/{}", fault_of(unit), unit.name);
            lab.0.extend(emptied_file(unit, &files, &units).map(|text| (path, text)));
        }
        lab.0.insert(DESCRIPTION.to_owned(), description.text().into_bytes());
        Ok(load(lab, Some(self.folder.to_owned()))?)
    }

    /// `given` is the source of the lecturer's own starter.
    fn describe<'a>(
        &'a self,
        files: &[File],
        given: Option<&[File]>,
        units: &'a [Unit],
        split: &Split,
    ) -> io::Result<Description<'a>> {
        let is_given = |unit: &Unit| {
            let [ours, theirs] = [files, given.unwrap_or_default()]
                .map(|files| files.iter().find(|it| it.name == unit.name));
            ours.zip(theirs).is_some_and(|(ours, theirs)| ours.has_the_code_of(theirs))
        };
        let mains = units.iter().filter(|unit| unit.offers("main"));
        let programs = mains.map(|main| Program::around(main, units, is_given(main)));
        let mut programs = programs.collect::<io::Result<Vec<_>>>()?;
        if programs.is_empty() {
            return Err(io::Error::other("no file has a main, so there is no program to test"));
        }
        programs.retain(|program| !program.units().into_iter().all(is_given));
        if programs.is_empty() {
            return Err(io::Error::other(
                "no program is linked with a .c file that differs from the starter's, so there is nothing to mark",
            ));
        }
        let mut allowed = BTreeSet::new();
        for program in &mut programs {
            units.iter().filter(|unit| is_given(unit)).for_each(|unit| program.offer(unit, units));
            allowed.extend(program.names_to_allow(split)?);
        }

        let tests = programs.iter().filter(|it| !is_given(it.main) && it.is_own_tests(files));
        let own_tests = Vec::from_iter(tests.clone().map(|program| program.main));
        // A student's own tests need a fault to catch, and a file that does nothing is one.
        let faulty = each_once(tests.flat_map(|it| it.others.clone()).filter(|it| !is_given(it)));
        let mut written =
            each_once(programs.iter().flat_map(Program::units).filter(|it| !is_given(it)));
        // A file of tests comes after all that it could test.
        written.sort_by_key(|unit| (has(&own_tests, unit), unit.offers("main")));
        let mut parts = Vec::from_iter(written.into_iter().map(|unit| vec![unit]));
        if let Some(given) = given {
            join_helpers(&mut parts, &programs, given);
        }
        Ok(Description {
            name: self.name,
            compiler: self.compiler,
            parts,
            own_tests,
            programs,
            allowed,
            faulty,
        })
    }
}

fn each_once<'a>(units: impl Iterator<Item = &'a Unit>) -> Vec<&'a Unit> {
    let mut seen = BTreeSet::new();
    units.filter(|unit| seen.insert(&unit.name)).collect()
}

/// Students cannot be asked for functions that the starter never names. A file of those joins the part
/// that it is always built with, if only that one uses it.
fn join_helpers(parts: &mut Vec<Vec<&Unit>>, programs: &[Program], given: &[File]) {
    let words: BTreeSet<&[u8]> = given.iter().flat_map(|file| words_of(&file.text)).collect();
    let is_asked_for = |unit: &&Unit| {
        let mut names = unit.symbols.defined.keys().filter(|name| unit.offers(name));
        names.any(|name| name == "main" || words.contains(name.as_bytes()))
    };
    let uses = |user: &[&Unit], helper: &[&Unit]| {
        let mut names = user.iter().flat_map(|unit| &unit.symbols.undefined);
        names.any(|name| helper.iter().any(|unit| unit.offers(name)))
    };
    for place in (0..parts.len()).rev() {
        let users = (0..parts.len()).filter(|&it| it != place && uses(&parts[it], &parts[place]));
        let [user] = Vec::from_iter(users)[..] else { continue };
        let are_together = programs
            .iter()
            .map(Program::units)
            .all(|units| has(&units, parts[user][0]) == has(&units, parts[place][0]));
        if are_together && !parts[place].iter().any(is_asked_for) {
            let helpers = std::mem::take(&mut parts[place]);
            parts[user].extend(helpers);
        }
    }
    parts.retain(|files| !files.is_empty());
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
        if !file.name.split('/').all(is_plain_name) || !file.name.ends_with(".c") {
            return Err(io::Error::other(format!(
                "{:?} cannot be a part; a .c file's path can have only letters, digits, - and _",
                file.name
            )));
        }
        units.push(bench.compile(file)?.map_err(|log| {
            let said = excerpt(from_first_error(&log).as_bytes());
            io::Error::other(format!("{} does not compile:\n{}\nIf it needs flags, give them with --cc, as in --cc \"cc -Iinclude\"", file.name, said.trim_end()))
        })?);
    }
    Ok(units)
}
