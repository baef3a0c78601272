//! What the object files show of a solution: its programs, and which of their files students write.

use std::collections::BTreeSet;
use std::io;

use farnarkle_cc::{Check, File, Severity, Split, Unit};

/// The C library gives these to a program that reads, and some systems add to the start or the end of a name.
const WAYS_TO_READ: [&str; 7] = ["scanf", "getc", "gets", "getline", "read", "open", "stdin"];

/// A compile line's files, each after those that it needs.
pub(super) struct Program<'a> {
    pub(super) others: Vec<&'a Unit>,
    pub(super) main: &'a Unit,
}

impl<'a> Program<'a> {
    /// The files that `main` needs. If it is `given`, it can test a function in a file that has another `main`.
    pub(super) fn around(main: &'a Unit, units: &'a [Unit], is_given: bool) -> io::Result<Self> {
        let (mut members, mut next) = (vec![main], 0);
        while let Some(&user) = members.get(next) {
            next += 1;
            for name in &user.symbols.undefined {
                if members.iter().any(|member| member.offers(name)) {
                    continue;
                }
                let (programs, mut owners): (Vec<&Unit>, _) = units
                    .iter()
                    .filter(|unit| unit.offers(name))
                    .partition(|unit| unit.offers("main"));
                if owners.is_empty() && is_given {
                    owners = programs;
                }
                if let [first, second, ..] = owners[..] {
                    return Err(io::Error::other(format!(
                        "{} and {} both define {name}, which {} uses; take one of them out",
                        first.name, second.name, user.name
                    )));
                }
                members.extend(owners);
            }
        }
        Ok(Program { others: members.drain(1..).rev().collect(), main })
    }

    /// Adds a given file that the solution does not need and a student may, if it links with the rest.
    pub(super) fn offer(&mut self, library: &'a Unit, units: &[Unit]) {
        let members = self.units();
        let is_met = |name: &str| members.iter().any(|member| member.offers(name));
        let clashes =
            library.symbols.defined.keys().any(|name| library.offers(name) && is_met(name));
        let mut needs = library.symbols.undefined.iter();
        if !clashes && needs.all(|name| is_met(name) || units.iter().all(|unit| !unit.offers(name)))
        {
            self.others.insert(0, library);
        }
    }

    /// With `main` last.
    pub(super) fn units(&self) -> Vec<&'a Unit> {
        [&self.others[..], &[self.main]].concat()
    }

    /// The names that the structure verdict would fault in the solution itself. It is an error if
    /// this would not link.
    pub(super) fn names_to_allow(&self, split: &Split) -> io::Result<BTreeSet<String>> {
        let (units, mut allowed) = (self.units(), BTreeSet::new());
        for finding in split.check_program(&units).into_iter().filter(|it| !it.is_about("main")) {
            if finding.is(Check::DefinedNowhere) {
                let advice = "If a library has it, name that with --cc, as in --cc \"cc -L/opt/course -lcourse\"";
                return Err(io::Error::other(format!("{} {advice}", finding.message)));
            } else if finding.is(Check::DefinedTwice) {
                return Err(io::Error::other(finding.message));
            }
            let mut names = units.iter().flat_map(|unit| &unit.symbols.undefined);
            if finding.severity == Severity::Error {
                allowed.extend(names.find(|name| finding.is_about(name)).cloned());
            }
        }
        Ok(allowed)
    }

    /// Whether its `main` asserts things about its other files, and is given nothing to work on.
    pub(super) fn is_own_tests(&self, files: &[File]) -> bool {
        let (program, main) = (self.units(), self.main);
        let mut reached = vec!["main"];
        let mut next = 0;
        while let Some(&name) = reached.get(next) {
            next += 1;
            for symbol in program.iter().filter_map(|unit| unit.symbols.global(name)) {
                for needed in &symbol.needs {
                    reached
                        .extend((!reached.contains(&needed.as_str())).then_some(needed.as_str()));
                }
            }
        }
        reached.retain(|name| program.iter().all(|unit| !unit.offers(name)));
        let reads = reached.iter().any(|name| WAYS_TO_READ.iter().any(|way| name.contains(way)));
        let uses_arguments =
            files.iter().any(|file| file.name == main.name && file.first_use("argv").is_some());
        let asserts = main.symbols.undefined.iter().any(|name| name.starts_with("__assert"));
        !self.others.is_empty() && asserts && !reads && !uses_arguments
    }
}

pub(super) fn has(units: &[&Unit], unit: &Unit) -> bool {
    units.iter().any(|other| other.name == unit.name)
}
