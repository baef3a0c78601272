//! The type that one file gives to a name, as the compiler sees it.
//!
//! The file is compiled with a pointer added for each name, and the debugging information of the
//! object file then describes what each pointer points to. A `typedef` or a `const` makes no difference.

use std::collections::BTreeMap;
use std::rc::Rc;

use gimli::{EndianSlice, Reader as _, RelocateReader, RunTimeEndian, UnitOffset, UnitRef};
use object::{Object, ObjectSection, RelocationMap};

const POINTER: &str = "autotest_type_of_";
/// No sensible type is built in more steps.
const DEEPEST: usize = 32;

#[derive(Clone, Debug)]
pub(crate) enum Type {
    /// A number, `void`, a `struct` or a `union`.
    Named(String),
    Enum(String),
    Pointer(Box<Type>),
    /// With its length, if that is given.
    Array(Box<Type>, Option<u64>),
    /// What it returns, and its parameters if they are given.
    Function(Box<Type>, Option<Vec<Type>>),
}

impl Type {
    /// What an old compiler assumes of a function that nothing has declared.
    pub(crate) fn of_an_undeclared_function() -> Type {
        Type::Function(Box::new(Type::Named("int".to_owned())), None)
    }

    /// Whether C lets one name have both types. What only one of them gives is no disagreement.
    pub(crate) fn agrees_with(&self, other: &Type) -> bool {
        match (self, other) {
            (Type::Named(a), Type::Named(b)) => a == b,
            (Type::Enum(_), Type::Enum(_)) => true,
            (Type::Enum(_), Type::Named(name)) | (Type::Named(name), Type::Enum(_)) => {
                name == "int" || name == "unsigned int"
            }
            (Type::Pointer(a), Type::Pointer(b)) => a.agrees_with(b),
            (Type::Array(a, m), Type::Array(b, n)) => {
                a.agrees_with(b) && m.zip(*n).is_none_or(|(m, n)| m == n)
            }
            (Type::Function(a, Some(m)), Type::Function(b, Some(n))) => {
                a.agrees_with(b)
                    && m.len() == n.len()
                    && m.iter().zip(n).all(|(m, n)| m.agrees_with(n))
            }
            (Type::Function(a, _), Type::Function(b, _)) => a.agrees_with(b),
            _ => false,
        }
    }

    /// How C declares `name` with this type, such as `int (*name)[4]`.
    pub(crate) fn declaring(&self, name: &str) -> String {
        let bound = if name.starts_with('*') { format!("({name})") } else { name.to_owned() };
        match self {
            Type::Named(own) | Type::Enum(own) => format!("{own} {name}").trim_end().to_owned(),
            Type::Pointer(target) => target.declaring(&format!("*{name}")),
            Type::Array(element, Some(length)) => element.declaring(&format!("{bound}[{length}]")),
            Type::Array(element, None) => element.declaring(&format!("{bound}[]")),
            Type::Function(result, Some(none)) if none.is_empty() => {
                result.declaring(&format!("{bound}(void)"))
            }
            Type::Function(result, parameters) => {
                let list: Vec<String> =
                    parameters.iter().flatten().map(|it| it.declaring("")).collect();
                result.declaring(&format!("{bound}({})", list.join(", ")))
            }
        }
    }
}

/// The C that goes after a file, for [`read`] to find the types of these names.
pub(crate) fn probe(names: &[&str]) -> String {
    names.iter().map(|name| format!("__typeof__({name}) *{POINTER}{name};\n")).collect()
}

/// The type of each name that was probed in this object file.
pub(crate) fn read(object: &[u8]) -> Option<BTreeMap<String, Type>> {
    let file = object::File::parse(object).ok()?;
    let order = if file.is_little_endian() { RunTimeEndian::Little } else { RunTimeEndian::Big };
    let load = |id: gimli::SectionId| -> object::Result<Reader> {
        let (bytes, relocations) = match file.section_by_name(id.name()) {
            Some(section) => (section.data()?, section.relocation_map().unwrap_or_default()),
            None => Default::default(),
        };
        Ok(RelocateReader::new(EndianSlice::new(bytes, order), Relocations(Rc::new(relocations))))
    };
    let dwarf = gimli::Dwarf::load(load).ok()?;
    let unit = dwarf.unit(dwarf.units().next().ok()??).ok()?;
    let (unit, mut types) = (unit.unit_ref(&dwarf), BTreeMap::new());
    let mut entries = unit.entries();
    while let Some((_, entry)) = entries.next_dfs().ok()? {
        if let Some(name) = name_of(unit, entry).as_deref().and_then(|it| it.strip_prefix(POINTER))
            && let Some(Type::Pointer(target)) = type_of(unit, entry, 0)
        {
            types.insert(name.to_owned(), *target);
        }
    }
    Some(types)
}

/// In an object file, the places of names are still to be filled in by the linker.
#[derive(Clone, Debug)]
struct Relocations(Rc<RelocationMap>);

impl gimli::Relocate for Relocations {
    fn relocate_address(&self, offset: usize, value: u64) -> gimli::Result<u64> {
        Ok(self.0.relocate(offset as u64, value))
    }

    fn relocate_offset(&self, offset: usize, value: usize) -> gimli::Result<usize> {
        Ok(self.0.relocate(offset as u64, value as u64) as usize)
    }
}

type Reader<'a> = RelocateReader<EndianSlice<'a, RunTimeEndian>, Relocations>;
type Entry<'a, 'b> = gimli::DebuggingInformationEntry<'b, 'b, Reader<'a>>;

fn name_of<'a>(unit: UnitRef<Reader<'a>>, entry: &Entry<'a, '_>) -> Option<String> {
    let name = unit.attr_string(entry.attr_value(gimli::DW_AT_name).ok()??).ok()?;
    Some(name.to_string_lossy().ok()?.into_owned())
}

/// The type that an entry has, returns, or is made from.
fn type_of<'a>(unit: UnitRef<Reader<'a>>, entry: &Entry<'a, '_>, depth: usize) -> Option<Type> {
    match entry.attr_value(gimli::DW_AT_type).ok()? {
        None => Some(Type::Named("void".to_owned())),
        Some(gimli::AttributeValue::UnitRef(offset)) if depth < DEEPEST => {
            // A struct with no tag is known by its typedef.
            let typedef = name_of(unit, entry).filter(|_| entry.tag() == gimli::DW_TAG_typedef);
            type_at(unit, offset, typedef, depth + 1)
        }
        Some(_) => None,
    }
}

fn type_at(
    unit: UnitRef<Reader>,
    offset: UnitOffset,
    typedef: Option<String>,
    depth: usize,
) -> Option<Type> {
    let entry = unit.entry(offset).ok()?;
    let inner = || type_of(unit, &entry, depth);
    let tagged = |word: &str| name_of(unit, &entry).map(|tag| format!("{word} {tag}")).or(typedef);
    let has = |entry: &Entry, attribute| entry.attr_value(attribute).is_ok_and(|it| it.is_some());
    Some(match entry.tag() {
        gimli::DW_TAG_base_type => Type::Named(name_of(unit, &entry)?),
        gimli::DW_TAG_structure_type => Type::Named(tagged("struct")?),
        gimli::DW_TAG_union_type => Type::Named(tagged("union")?),
        gimli::DW_TAG_enumeration_type => Type::Enum(tagged("enum")?),
        gimli::DW_TAG_pointer_type => Type::Pointer(Box::new(inner()?)),
        gimli::DW_TAG_array_type => {
            let mut array = inner()?;
            for range in children(unit, offset)?.into_iter().rev() {
                let range = unit.entry(range).ok()?;
                let number = |attribute| range.attr_value(attribute).ok()??.udata_value();
                let after_last = || number(gimli::DW_AT_upper_bound)?.checked_add(1);
                array =
                    Type::Array(Box::new(array), number(gimli::DW_AT_count).or_else(after_last));
            }
            array
        }
        gimli::DW_TAG_subroutine_type => {
            let parameter = |child| match unit.entry(child).ok()? {
                child if has(&child, gimli::DW_AT_type) => type_of(unit, &child, depth),
                _ => Some(Type::Named("...".to_owned())),
            };
            let parameters =
                children(unit, offset)?.into_iter().map(parameter).collect::<Option<_>>()?;
            Type::Function(
                Box::new(inner()?),
                has(&entry, gimli::DW_AT_prototyped).then_some(parameters),
            )
        }
        // A typedef, or a word such as const.
        _ => inner()?,
    })
}

fn children(unit: UnitRef<Reader>, offset: UnitOffset) -> Option<Vec<UnitOffset>> {
    let (mut tree, mut offsets) = (unit.entries_tree(Some(offset)).ok()?, Vec::new());
    let mut children = tree.root().ok()?.children();
    while let Some(child) = children.next().ok()? {
        offsets.push(child.entry().offset());
    }
    Some(offsets)
}
