//! What an object file defines and uses: the linker's view of a source file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use object::{
    BinaryFormat, Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex, SectionKind,
    SymbolKind,
};

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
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
    /// neighbours do.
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
                let (is_weak, needs) = (symbol.is_weak(), needs(&file, index));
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
    let can_change = matches!(section.kind(), SectionKind::Data | SectionKind::UninitializedData)
        && !section.name().ok()?.contains(".rel.ro");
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

fn needs(file: &object::File, start: SectionIndex) -> BTreeSet<String> {
    let (mut names, mut sections) = (BTreeSet::new(), vec![start]);
    let mut next = 0;
    while let Some(Ok(section)) = sections.get(next).map(|&index| file.section_by_index(index)) {
        next += 1;
        for (_, relocation) in section.relocations() {
            let private = match relocation.target() {
                RelocationTarget::Section(index) => Some(index),
                RelocationTarget::Symbol(index) => match file.symbol_by_index(index) {
                    Ok(symbol) if symbol.is_local() => symbol.section_index(),
                    Ok(symbol) => {
                        names.extend(name_of(file, &symbol));
                        None
                    }
                    Err(_) => None,
                },
                _ => None,
            };
            sections.extend(private.filter(|index| !sections.contains(index)));
        }
    }
    names
}
