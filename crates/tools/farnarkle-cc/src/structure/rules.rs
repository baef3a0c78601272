//! The structure checks that apply to any C program, such as a name that is defined twice.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use super::{Finding, findings};
use crate::{File, Kind, Unit, Workbench, is_c};

/// The compiled files of a folder.
pub struct Split<'a> {
    pub(super) files: &'a [File],
    pub(super) units: &'a [Unit],
    /// Names that neither the C library has, nor a file that is missing or does not compile.
    pub(super) unavailable: BTreeSet<String>,
    /// Functions that another file is meant to define, even if none here does.
    expected: Vec<&'a str>,
    /// Whether the headers are the author's own, so that a prototype can be expected there.
    has_headers: bool,
}

impl<'a> Split<'a> {
    /// The `units` were compiled from some of the `files`. A name that `is_excused` is not reported as
    /// missing, since its file is absent or does not compile.
    pub fn new(
        bench: &Workbench,
        files: &'a [File],
        units: &'a [Unit],
        is_excused: impl Fn(&str) -> bool,
    ) -> io::Result<Split<'a>> {
        let mut needed = BTreeSet::new();
        for name in units.iter().flat_map(|unit| &unit.symbols.undefined) {
            if !is_excused(name) {
                needed.insert(name.as_str());
            }
        }
        let unavailable = bench.not_in_library(needed)?;
        Ok(Split { files, units, unavailable, expected: Vec::new(), has_headers: true })
    }

    /// Names functions that another file is meant to define, even if none here does.
    pub fn expect(&mut self, functions: Vec<&'a str>) {
        self.expected = functions;
    }

    /// Says that the headers are not the author's, so no prototype of theirs can be expected there.
    pub fn forgive_prototypes(&mut self) {
        self.has_headers = false;
    }

    /// What goes wrong when these files are linked into one program.
    pub fn check_program(&self, program: &[&Unit]) -> Vec<Finding> {
        let mut found = Vec::new();
        let mut owners: BTreeMap<&str, Vec<&Unit>> = BTreeMap::new();
        for &unit in program {
            for (name, _) in unit.symbols.defined.iter().filter(|(_, symbol)| symbol.is_global) {
                owners.entry(name).or_default().push(unit);
            }
        }
        for (name, units) in owners.iter().filter(|(_, units)| units.len() > 1) {
            // The first two show it, and are the same two in every program that has them.
            found.push(findings::defined_twice(
                name,
                units[0].symbols.defined[*name].kind,
                &units[..2],
            ));
        }

        for &unit in program {
            for name in &unit.symbols.undefined {
                match owners
                    .get(name.as_str())
                    .map(|units| (units[0], units[0].symbols.defined[name].kind))
                {
                    Some((_, Kind::Function)) => found.extend(self.check_call(name, unit)),
                    Some((owner, kind)) => {
                        found.push(findings::shared_variable(name, kind, owner, unit))
                    }
                    None if self.unavailable.contains(name) => {
                        found.push(findings::defined_nowhere(name, unit, program, self.units));
                    }
                    None if self.expected.contains(&name.as_str()) => {
                        found.extend(self.check_call(name, unit))
                    }
                    None => {}
                }
            }
        }
        found
    }

    /// What is wrong with each file by itself. `public` names are for others to use, even if none does.
    pub fn check_files(&self, public: &[&str]) -> Vec<Finding> {
        let mut found = Vec::new();
        for unit in self.units {
            for include in unit
                .source
                .includes
                .iter()
                .filter(|it| it.has_angle_brackets && it.found.as_ref() == Some(&it.path))
            {
                found.push(
                    findings::angle_brackets(&include.path, &include.place).about(&include.path),
                );
            }
            let others = || self.units.iter().filter(|other| other.name != unit.name);
            for name in &unit.undeclared {
                let is_between_files = unit.symbols.undefined.contains(name)
                    && (self.unavailable.contains(name)
                        || (self.has_headers
                            && others().any(|it| it.symbols.global(name).is_some())));
                found.extend((!is_between_files).then(|| findings::undeclared(name, unit)));
            }
            for (name, symbol) in unit.symbols.defined.iter().filter(|(_, symbol)| symbol.is_global)
            {
                let is_shared = others().any(|it| {
                    it.symbols.undefined.contains(name) || it.symbols.global(name).is_some()
                });
                match symbol.kind {
                    _ if is_shared || name == "main" || public.contains(&name.as_str()) => {}
                    Kind::Variable => found.push(findings::global(name, unit)),
                    _ => found.push(findings::could_be_static(name, unit)),
                }
            }
        }
        found
    }

    /// A shared constant may have one home, and that must be a header: a `usual` one if it is there.
    pub fn check_constant(&self, name: &str, usual: &[&str]) -> Vec<Finding> {
        copies_of_constant(name, &Vec::from_iter(self.units), usual)
    }

    fn check_call(&self, name: &str, caller: &Unit) -> Option<Finding> {
        let prototypes = self.units.iter().flat_map(|unit| unit.source.prototypes());
        let mut headers = prototypes.filter(|&(other, place)| other == name && !is_c(&place.file));
        let header = headers.next().map(|(_, place)| place.file.as_str()).or_else(|| {
            // No compiler has seen a header that nothing includes.
            let declares =
                |file: &&File| file.outline.prototypes.iter().any(|(other, _)| other == name);
            self.files
                .iter()
                .filter(|file| file.name.ends_with(".h"))
                .find(declares)
                .map(|it| &*it.name)
        });
        match header {
            _ if !self.has_headers => None,
            None => Some(findings::missing_prototype(name, caller)),
            Some(header) => caller
                .undeclared
                .contains(name)
                .then(|| findings::header_not_included(name, caller, header)),
        }
    }
}

pub(super) fn copies_of_constant(name: &str, units: &[&Unit], usual: &[&str]) -> Vec<Finding> {
    let places: BTreeSet<_> = units.iter().flat_map(|unit| unit.source.constants(name)).collect();
    let headers: BTreeSet<&str> =
        places.iter().map(|it| it.file.as_str()).filter(|it| !is_c(it)).collect();
    let home = headers.iter().find(|header| usual.contains(header)).or(headers.first()).copied();
    let copies = places.iter().filter(|place| Some(place.file.as_str()) != home);
    copies.map(|place| findings::own_constant(name, place)).collect()
}
