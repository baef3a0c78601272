//! What an object file defines and uses: the linker's view of a source file.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use object::{
    BinaryFormat, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex, SectionKind,
    SymbolKind,
};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Code.
    Function,
    /// Data that can change.
    Variable,
    /// Data that cannot.
    Constant,
}

/// A function or a variable in an object file.
#[derive(Debug)]
pub struct Symbol {
    /// What it is.
    pub kind: Kind,
    /// Whether other files can use it.
    pub(crate) is_global: bool,
    /// Whether other files can use it unless one defines the same name.
    pub is_weak: bool,
    /// The global names that it uses, itself or through this file's private helpers.
    pub needs: BTreeSet<String>,
}

/// The names in one object file.
#[derive(Debug, Default)]
pub struct Symbols {
    /// What it defines, for itself or for others.
    pub defined: BTreeMap<String, Symbol>,
    /// What it needs from other files.
    pub undefined: BTreeSet<String>,
    /// Its variables that last from one call to the next, those inside functions included.
    pub lasting_variables: BTreeSet<String>,
}

impl Symbols {
    /// Each function should be in a section of its own. Otherwise it seems to need all that its
    /// neighbours do, except in a Mac's object file.
    pub fn read(path: &Path) -> Option<Symbols> {
        let bytes = std::fs::read(path).ok()?;
        let file = object::File::parse(&*bytes).ok()?;
        let mut symbols = Symbols::default();
        for symbol in file.symbols() {
            symbols.lasting_variables.extend(lasting_variable(&file, &symbol));
            let Some(name) = name_of(&file, &symbol) else { continue };
            if symbol.is_undefined() {
                symbols.undefined.insert(name);
            } else if let Some(index) = symbol.section_index() {
                let section = file.section_by_index(index).ok()?;
                let kind = match section.kind() {
                    SectionKind::Text => Kind::Function,
                    SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => Kind::Constant,
                    // A constant that holds pointers is written once, by the loader.
                    _ if section.name().is_ok_and(|it| it.contains(".rel.ro")) => Kind::Constant,
                    _ => Kind::Variable,
                };
                let (is_weak, needs) = (symbol.is_weak(), needs(&file, &symbol));
                let is_global = symbol.is_global() && !is_weak;
                symbols.defined.insert(name, Symbol { kind, is_global, is_weak, needs });
            }
        }
        Some(symbols)
    }

    /// Its definition of this name, if other files can use that.
    pub fn global(&self, name: &str) -> Option<&Symbol> {
        self.defined.get(name).filter(|symbol| symbol.is_global)
    }
}

/// gcc calls a static variable of a function `total.0`, and clang calls it `count.total`.
fn lasting_variable(file: &object::File, symbol: &object::Symbol) -> Option<String> {
    let section = file.section_by_index(symbol.section_index()?).ok()?;
    let writable = [SectionKind::Data, SectionKind::UninitializedData, SectionKind::Common];
    let can_change =
        writable.contains(&section.kind()) && !section.name().ok()?.contains(".rel.ro");
    let name = symbol.name().ok().filter(|_| can_change && symbol.kind() == SymbolKind::Data)?;
    let name = if file.format() == BinaryFormat::MachO { name.strip_prefix('_')? } else { name };
    let own = name.rsplit('.').find(|piece| piece.starts_with(|c: char| !c.is_ascii_digit()))?;
    (!name.starts_with(['_', '.'])).then(|| own.to_owned())
}

/// `None` for the compiler's own labels, and for static variables inside functions.
fn name_of(file: &object::File, symbol: &object::Symbol) -> Option<String> {
    let name = symbol.name().ok()?;
    let name = if file.format() == BinaryFormat::MachO { name.strip_prefix('_')? } else { name };
    let is_label =
        matches!(symbol.kind(), SymbolKind::Section | SymbolKind::File | SymbolKind::Label);
    let is_made_up =
        name.is_empty() || name.starts_with('$') || (name.contains('.') && !name.starts_with("_Z"));
    (!is_label && !is_made_up).then(|| name.to_owned())
}

/// The section that a symbol is in, and the offsets there that belong to it. On a Mac all functions share
/// one section, whatever the flags, so each runs up to the next symbol.
fn extent(file: &object::File, symbol: &object::Symbol) -> Option<(SectionIndex, Range<u64>)> {
    let index = symbol.section_index()?;
    if file.format() != BinaryFormat::MachO {
        return Some((index, 0..u64::MAX));
    }
    let (base, start) = (file.section_by_index(index).ok()?.address(), symbol.address());
    let neighbours = file.symbols().filter(|other| other.section_index() == Some(index));
    let end = neighbours.map(|other| other.address()).filter(|&address| address > start).min();
    Some((index, start.checked_sub(base)?..end.map_or(u64::MAX, |end| end - base)))
}

fn needs(file: &object::File, start: &object::Symbol) -> BTreeSet<String> {
    let (mut names, mut reached) = (BTreeSet::new(), Vec::from_iter(extent(file, start)));
    let mut next = 0;
    while let Some((index, offsets)) = reached.get(next).cloned() {
        next += 1;
        let Ok(section) = file.section_by_index(index) else { continue };
        for (_, relocation) in section.relocations().filter(|(at, _)| offsets.contains(at)) {
            let private = match relocation.target() {
                RelocationTarget::Section(index) => Some((index, 0..u64::MAX)),
                RelocationTarget::Symbol(index) => match file.symbol_by_index(index) {
                    Ok(symbol) if symbol.is_local() => extent(file, &symbol),
                    Ok(symbol) => {
                        names.extend(name_of(file, &symbol));
                        None
                    }
                    Err(_) => None,
                },
                _ => None,
            };
            reached.extend(private.filter(|extent| !reached.contains(extent)));
        }
    }
    names
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    #[ignore = "it needs clang, so .ci/mac runs it"]
    fn a_macs_object_file_shows_what_each_function_needs() {
        let folder = tempfile::tempdir().unwrap();
        let source = "int a(void), b(void), total; const int most = 8;
            static int helper(void) { static int calls; return a() + calls++; }
            int unused(void) { return b(); }
            int main(void) { return helper(); }";
        std::fs::write(folder.path().join("main.c"), source).unwrap();
        for target in ["--target=arm64-apple-macos11", "--target=x86_64-apple-macos11"] {
            let args = [target, "-ffunction-sections", "-fno-common", "-c", "main.c"];
            assert!(
                Command::new("clang").args(args).current_dir(&folder).status().unwrap().success()
            );
            let symbols = Symbols::read(&folder.path().join("main.o")).unwrap();
            assert_eq!(Vec::from_iter(&symbols.defined["main"].needs), ["a"], "{target}");
            assert_eq!(Vec::from_iter(&symbols.defined["unused"].needs), ["b"], "{target}");
            assert_eq!(Vec::from_iter(&symbols.lasting_variables), ["calls", "total"], "{target}");
            assert_eq!(symbols.defined["most"].kind, Kind::Constant, "{target}");
        }
    }
}
