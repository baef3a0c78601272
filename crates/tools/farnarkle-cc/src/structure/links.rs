//! The files of any small C program: what each defines, and who uses it.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::broken::why_broken;
use super::chart::{Chart, LinkedFile, names};
use super::headers::{differing_copies, header_mistakes};
use super::programs::programs;
use super::rules::copies_of_constant;
use super::{Check, Finding, Split, findings, silent_mistakes, tidy};
use crate::{Compiler, File, Folder, Unit, Workbench, folder_of, is_c, words_of};

const MOST_FILES: usize = 60;

/// A folder of C, as the linker sees it.
#[derive(Debug)]
pub struct Links {
    /// Those with a `main` come first.
    pub files: Vec<LinkedFile>,
    /// The files that were taken to be linked together, for each `main` that compiles.
    pub programs: Vec<Vec<String>>,
    /// What is wrong with the split, errors first.
    pub findings: Vec<Finding>,
}

impl Links {
    /// Compiles each `.c` file in a folder, and matches up their names. Files are not taken for
    /// one program just for sharing a folder if `are_apart` says so of any two names.
    pub fn of(
        compiler: &Compiler,
        folder: &Path,
        are_apart: impl Fn(&str, &str) -> bool,
    ) -> io::Result<Links> {
        let files = Folder::read(folder)?.files_of_c();
        let c_files: Vec<&File> = files.iter().filter(|file| is_c(&file.name)).collect();
        if c_files.is_empty() {
            return Err(io::Error::other("there is no .c file in this folder"));
        } else if c_files.len() > MOST_FILES {
            return Err(io::Error::other(format!(
                "a drawing can have at most {MOST_FILES} .c files"
            )));
        }
        let mut bench = Workbench::new(compiler, &files)?;
        bench.find_headers_anywhere(&files);
        let (mut units, mut broken) = (Vec::new(), Vec::new());
        for &file in &c_files {
            match bench.compile(file)? {
                Ok(unit) => units.push(unit),
                Err(log) => broken.push((file, log)),
            }
        }

        let is_excused = |name: &str| broken.iter().any(|(file, _)| file.seems_to_define(name));
        let mut split = Split::new(&bench, &files, &units, is_excused)?;
        let is_foreign = |name: &String| {
            let mut users = units.iter().filter(|unit| unit.symbols.undefined.contains(name));
            !units.iter().any(|unit| unit.offers(name))
                && users.any(|it| it.has_from_the_system(name))
        };
        let foreign = split.unavailable.extract_if(.., is_foreign).collect();

        let has_two_apart =
            units.iter().any(|one| units.iter().any(|other| are_apart(&one.name, &other.name)));
        let has_one_main = |folder: &str| {
            let mains = c_files
                .iter()
                .filter(|it| folder_of(&it.name) == folder && it.has_function("main"));
            !has_two_apart && mains.count() <= 1
        };
        let programs = programs(&units, has_one_main);
        let mut findings = Vec::new();
        for program in &programs {
            findings.extend(split.check_program(program));
            findings.extend(silent_mistakes(&bench, program)?);
            findings.extend(differing_copies(program, &files));
            findings.extend(
                shared_macros(program)
                    .iter()
                    .flat_map(|name| copies_of_constant(name, program, &[])),
            );
        }
        findings.extend(split.check_files(&[]));
        findings.extend(undeclared_calls(&units));
        findings.extend(header_mistakes(&files));
        for (file, log) in &broken {
            findings.extend(why_broken(bench.toolchain(), &files, file, log)?);
        }
        let unread: Vec<String> =
            files.iter().filter(|it| it.unread.is_some()).map(|it| it.name.clone()).collect();
        if !unread.is_empty() {
            findings.retain(|finding| !finding.is(Check::DefinedNowhere));
        }

        let words = broken
            .iter()
            .map(|(file, _)| (&file.name[..], words_of(&file.text).into_iter().collect()));
        let chart = Chart { split, programs, foreign, unread, broken: words.collect() };
        let mut drawn: Vec<LinkedFile> = units.iter().map(|unit| chart.describe(unit)).collect();
        drawn.extend(broken.iter().map(|(file, log)| chart.describe_broken(file, log)));
        drawn.sort_by_key(|file| {
            (file.definitions.iter().all(|it| it.name != "main"), file.is_unused, file.name.clone())
        });
        let programs =
            chart.programs.iter().filter(|program| program.iter().any(|it| it.offers("main")));
        let programs = programs.map(|program| names(program.iter().copied())).collect();
        Ok(Links { files: drawn, programs, findings: tidy(findings) })
    }
}

/// The calls of another file's function that come before any prototype of it.
fn undeclared_calls(units: &[Unit]) -> impl Iterator<Item = Finding> {
    let calls = units.iter().flat_map(|unit| unit.undeclared.iter().map(move |name| (name, unit)));
    let between_files = calls.filter(|(name, _)| units.iter().any(|other| other.offers(name)));
    between_files.map(|(name, unit)| findings::undeclared(name, unit))
}

/// The macros that more than one file defines for itself.
fn shared_macros<'a>(units: &[&'a Unit]) -> BTreeSet<&'a str> {
    let macros = units.iter().flat_map(|unit| &unit.source.macros);
    let all: BTreeSet<(&str, &str)> =
        macros.map(|(name, place)| (&name[..], &place.file[..])).collect();
    let all =
        Vec::from_iter(all.into_iter().map(|(name, _)| name).filter(|name| !name.starts_with('_')));
    all.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect()
}
