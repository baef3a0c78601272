//! The files of any small C program: what each defines, and who uses it.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use super::{Finding, Split, tidy};
use crate::{Compiler, File, Folder, Kind, Symbol, Unit, Workbench, is_c};

const MOST_FILES: usize = 60;

/// A folder of C, as the linker sees it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Links {
    /// Those with a `main` come first.
    pub files: Vec<LinkedFile>,
    /// What is wrong with the split, errors first.
    pub findings: Vec<Finding>,
}

/// One `.c` file.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct LinkedFile {
    /// Its path in the folder.
    pub name: String,
    /// The compiler's first error, if it does not compile.
    pub error: Option<String>,
    /// The folder's own files that it includes.
    pub includes: Vec<String>,
    /// What it defines, in order.
    pub definitions: Vec<Definition>,
    /// What it takes from the C library.
    pub from_library: Vec<String>,
    /// What it uses that nothing defines.
    pub missing: Vec<String>,
}

/// A function or a variable.
#[derive(Debug)]
#[non_exhaustive]
pub struct Definition {
    /// Its name.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Whether it is kept from other files.
    pub is_static: bool,
    /// The other files that use it.
    pub users: Vec<String>,
    /// The other files of the same program that define it too.
    pub rivals: Vec<String>,
}

impl Links {
    /// Compiles each `.c` file in a folder, and matches up their names. Unless two files have a `main`,
    /// or `are_apart` says so of their names, all are taken to be one program.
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
        for file in c_files {
            match bench.compile(file)? {
                Ok(unit) => units.push(unit),
                Err(log) => broken.push((file, log)),
            }
        }

        let is_excused = |name: &str| broken.iter().any(|(file, _)| file.seems_to_define(name));
        let split = Split::new(&bench, &files, &units, is_excused)?;
        let has_two_apart =
            units.iter().any(|one| units.iter().any(|other| are_apart(&one.name, &other.name)));
        let programs = programs(&units, has_two_apart);
        let mut findings: Vec<Finding> =
            programs.iter().flat_map(|program| split.check_program(program)).collect();
        for name in shared_macros(&units) {
            findings.extend(split.check_constant(name, &[]));
        }
        findings.extend(split.check_files(&[]));

        let mut drawn: Vec<LinkedFile> =
            units.iter().map(|unit| describe(unit, &split, &programs)).collect();
        drawn.extend(broken.iter().map(|(file, log)| describe_broken(file, log, &units)));
        drawn.sort_by_key(|file| {
            (file.definitions.iter().all(|it| it.name != "main"), file.name.clone())
        });
        Ok(Links { files: drawn, findings: tidy(findings) })
    }
}

/// The sets of files that are linked together.
fn programs(units: &[Unit], has_two_apart: bool) -> Vec<Vec<&Unit>> {
    let (mains, libraries): (Vec<&Unit>, Vec<&Unit>) =
        units.iter().partition(|unit| unit.offers("main"));
    if mains.len() <= 1 && !has_two_apart {
        return vec![units.iter().collect()];
    }
    let with_its_needs = |main| {
        let mut program: Vec<&Unit> = vec![main];
        while let Some(next) = units.iter().find(|unit| {
            let serves = |member: &&Unit| {
                // Another program's file is taken only for what no library has.
                let is_source = |name: &String| {
                    unit.symbols.global(name).is_some()
                        && (unit.symbols.global("main").is_none()
                            || libraries.iter().all(|it| it.symbols.global(name).is_none()))
                };
                member.symbols.undefined.iter().any(is_source)
                    || member.source.includes.iter().any(|it| it.path == unit.name)
            };
            program.iter().all(|member| member.name != unit.name) && program.iter().any(serves)
        }) {
            program.push(next);
        }
        program.sort_by_key(|unit| &unit.name);
        program
    };
    mains.iter().copied().map(with_its_needs).chain([libraries.clone()]).collect()
}

/// The macros that more than one file defines for itself.
fn shared_macros(units: &[Unit]) -> BTreeSet<&str> {
    let all: BTreeSet<(&str, &str)> = units
        .iter()
        .flat_map(|unit| &unit.source.macros)
        .map(|(name, place)| (&name[..], &place.file[..]))
        .collect();
    let is_shared = |name: &&str| {
        !name.starts_with('_') && all.iter().filter(|(other, _)| other == name).count() > 1
    };
    all.iter().map(|&(name, _)| name).filter(is_shared).collect()
}

fn users(name: &str, units: &[Unit]) -> Vec<String> {
    units
        .iter()
        .filter(|unit| unit.symbols.undefined.contains(name))
        .map(|unit| unit.name.clone())
        .collect()
}

fn describe(unit: &Unit, split: &Split, programs: &[Vec<&Unit>]) -> LinkedFile {
    let own_programs =
        programs.iter().filter(|program| program.iter().any(|it| it.name == unit.name));
    let partners: Vec<&Unit> =
        own_programs.flatten().copied().filter(|it| it.name != unit.name).collect();
    let mut symbols: Vec<_> =
        unit.symbols.defined.iter().filter(|(name, _)| !name.starts_with("__")).collect();
    symbols.sort_by_cached_key(|(name, _)| unit.definition(name));
    let definition = |(name, symbol): (&String, &Symbol)| {
        let rivals =
            partners.iter().filter(|it| symbol.is_global && it.symbols.global(name).is_some());
        let rivals: BTreeSet<String> = rivals.map(|it| it.name.clone()).collect();
        let users = if symbol.is_global { users(name, split.units) } else { Vec::new() };
        Definition {
            name: name.clone(),
            kind: symbol.kind,
            is_static: !symbol.is_global,
            users,
            rivals: rivals.into_iter().collect(),
        }
    };

    let mut file = LinkedFile { name: unit.name.clone(), ..LinkedFile::default() };
    file.definitions = symbols.into_iter().map(definition).collect();
    let is_local = |path: &&String| {
        split.files.iter().any(|it| it.name.rsplit('/').next() == path.rsplit('/').next())
    };
    let includes = unit.source.includes.iter().filter(|it| is_c(&it.place.file)).map(|it| &it.path);
    file.includes = includes.filter(is_local).cloned().collect();
    for name in unit
        .symbols
        .undefined
        .iter()
        .filter(|name| partners.iter().all(|it| it.symbols.global(name).is_none()))
    {
        // glibc renames scanf after the standard that it follows.
        let plain = name
            .strip_prefix("__isoc")
            .and_then(|it| it.split_once('_'))
            .map_or(&name[..], |(_, plain)| plain);
        if split.unavailable.contains(name) {
            file.missing.push(name.clone());
        } else if !plain.starts_with('_')
            && !split.files.iter().any(|file| is_c(&file.name) && file.seems_to_define(name))
        {
            file.from_library.push(plain.to_owned());
        }
    }
    file
}

/// With no object file, its outline has to do.
fn describe_broken(file: &File, log: &str, units: &[Unit]) -> LinkedFile {
    let error = log.lines().find(|line| line.contains("error")).or(log.lines().next());
    let error = error.unwrap_or("it does not compile");
    let definitions = file.outline.functions.iter().map(|function| Definition {
        name: function.name.clone(),
        kind: Kind::Function,
        is_static: function.is_static,
        users: if function.is_static { Vec::new() } else { users(&function.name, units) },
        rivals: Vec::new(),
    });
    let (name, error) = (file.name.clone(), Some(error.chars().take(160).collect()));
    LinkedFile { name, error, definitions: definitions.collect(), ..LinkedFile::default() }
}
