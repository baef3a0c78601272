//! Describing each file of a folder: what it defines, who uses that, and where its own needs are met.

use std::collections::BTreeSet;

use super::Split;
use super::programs::sources_of;
use crate::{File, Kind, Symbol, Unit, folder_of, is_c};

/// One `.c` file.
#[derive(Debug, Default)]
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
    /// What the system's headers declare for it, and the C library lacks.
    pub from_other_libraries: Vec<String>,
    /// What it uses that nothing defines.
    pub missing: Vec<String>,
    /// The files that could not be read, any of which may define those after all.
    pub unread: Vec<String>,
    /// Whether no program needs it, so that nothing in it can stop one from linking.
    pub is_unused: bool,
}

/// A function or a variable.
#[derive(Debug)]
pub struct Definition {
    /// Its name.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Whether it is kept from other files.
    pub is_static: bool,
    /// The other files that use it.
    pub users: Vec<String>,
    /// The files that may use it: they have its name in them, but do not compile.
    pub possible_users: Vec<String>,
    /// The files that define it too, of which a program needs only one.
    pub alternatives: Vec<String>,
    /// The other files of the same program that define it too.
    pub rivals: Vec<String>,
}

/// Each name once, in order.
pub(super) fn names<'a>(units: impl IntoIterator<Item = &'a Unit>) -> Vec<String> {
    Vec::from_iter(units.into_iter().map(|unit| unit.name.clone()).collect::<BTreeSet<_>>())
}

/// All that is known of a folder, from which each file is described.
pub(super) struct Chart<'a> {
    pub(super) split: Split<'a>,
    pub(super) programs: Vec<Vec<&'a Unit>>,
    /// The names that come from some library other than C's own.
    pub(super) foreign: BTreeSet<String>,
    /// The files that could not be read.
    pub(super) unread: Vec<String>,
    /// The name of each file that does not compile, and the words in it.
    pub(super) broken: Vec<(&'a str, BTreeSet<&'a [u8]>)>,
}

impl<'a> Chart<'a> {
    pub(super) fn describe(&self, unit: &Unit) -> LinkedFile {
        let partners = self.partners(unit);
        let mut symbols: Vec<_> =
            unit.symbols.defined.iter().filter(|(name, _)| !name.starts_with("__")).collect();
        symbols.sort_by_cached_key(|(name, _)| unit.definition(name));
        let definitions = symbols
            .into_iter()
            .map(|(name, symbol)| self.definition(name, symbol, unit, &partners));
        let mut file = LinkedFile {
            name: unit.name.clone(),
            definitions: definitions.collect(),
            unread: self.unread.clone(),
            ..LinkedFile::default()
        };

        let is_local = |path: &str| {
            self.split.files.iter().any(|it| it.name.rsplit('/').next() == path.rsplit('/').next())
        };
        // A header that is read already is not found again, so its name has to do.
        let includes = unit.source.includes.iter().filter(|it| {
            is_c(&it.place.file)
                && (it.found.is_some() || (!it.has_angle_brackets && is_local(&it.path)))
        });
        file.includes = includes.map(|it| it.path.clone()).collect();
        file.is_unused = self.is_unused(unit, &file.definitions);

        for name in &unit.symbols.undefined {
            // glibc renames scanf after the standard that it follows.
            let renamed = name.strip_prefix("__isoc").and_then(|it| it.split_once('_'));
            let plain = renamed.map_or(&name[..], |(_, plain)| plain);
            if !sources_of(name, unit, self.split.units).is_empty()
                || partners.iter().any(|it| it.offers(name))
            {
                continue;
            } else if self.split.unavailable.contains(name) {
                file.missing.push(name.clone());
            } else if self.foreign.contains(name) {
                file.from_other_libraries.push(name.clone());
            } else if !plain.starts_with('_')
                && !self
                    .split
                    .files
                    .iter()
                    .any(|file| is_c(&file.name) && file.seems_to_define(name))
            {
                file.from_library.push(plain.to_owned());
            }
        }
        file
    }

    /// The other files of the programs that a file is in.
    fn partners(&self, unit: &Unit) -> Vec<&'a Unit> {
        let own =
            self.programs.iter().filter(|program| program.iter().any(|it| it.name == unit.name));
        own.flatten().copied().filter(|it| it.name != unit.name).collect()
    }

    fn is_unused(&self, unit: &Unit, definitions: &[Definition]) -> bool {
        let is_it = |other: &&Unit| {
            let mut includes = other.source.includes.iter();
            other.name == unit.name || includes.any(|it| it.found.as_ref() == Some(&unit.name))
        };
        // What a file that does not compile needs is unknown, and so is all that those files need.
        self.broken.is_empty()
            && !self.programs.iter().flatten().any(is_it)
            && definitions.iter().all(|it| it.alternatives.is_empty())
    }

    fn definition(
        &self,
        name: &str,
        symbol: &Symbol,
        unit: &Unit,
        partners: &[&Unit],
    ) -> Definition {
        let mut definition = self.unlinked(name, symbol.kind, !symbol.is_global, &unit.name);
        if !symbol.is_global {
            return definition;
        }
        definition.rivals = names(partners.iter().copied().filter(|it| it.offers(name)));
        let mut alternatives = Vec::new();
        for user in self.users(name) {
            let sources = sources_of(name, user, self.split.units);
            let is_a_source = sources.iter().any(|it| it.name == unit.name);
            if is_a_source || partners.iter().any(|it| it.name == user.name) {
                definition.users.push(user.name.clone());
            }
            if is_a_source && definition.rivals.is_empty() {
                alternatives.extend(sources.into_iter().filter(|it| it.name != unit.name));
            }
        }
        Definition { alternatives: names(alternatives), ..definition }
    }

    /// A definition in this `file`, before any compiled file has been matched with it.
    fn unlinked(&self, name: &str, kind: Kind, is_static: bool, file: &str) -> Definition {
        let may_use = |(other, words): &&(&str, BTreeSet<&[u8]>)| {
            !is_static && name != "main" && *other != file && words.contains(name.as_bytes())
        };
        let possible_users =
            self.broken.iter().filter(may_use).map(|(other, _)| (*other).to_owned()).collect();
        let (users, alternatives, rivals) = Default::default();
        Definition {
            name: name.to_owned(),
            kind,
            is_static,
            users,
            possible_users,
            alternatives,
            rivals,
        }
    }

    fn users(&self, name: &str) -> impl Iterator<Item = &'a Unit> {
        self.split.units.iter().filter(move |unit| unit.symbols.undefined.contains(name))
    }

    /// With no object file, its outline has to do.
    pub(super) fn describe_broken(&self, file: &File, log: &str) -> LinkedFile {
        let error = log.lines().find(|line| line.contains("error")).or(log.lines().next());
        let error = error.unwrap_or("it does not compile");
        let mut definitions = Vec::new();
        for function in &file.outline.functions {
            let (name, is_static) = (&function.name, function.is_static);
            let is_nearest = |user: &&Unit| {
                folder_of(&user.name) == folder_of(&file.name)
                    || sources_of(name, user, self.split.units).is_empty()
            };
            let users = names(self.users(name).filter(|user| !is_static && is_nearest(user)));
            definitions.push(Definition {
                users,
                ..self.unlinked(name, Kind::Function, is_static, &file.name)
            });
        }
        let (name, error) = (file.name.clone(), Some(error.chars().take(160).collect()));
        LinkedFile { name, error, definitions, ..LinkedFile::default() }
    }
}
