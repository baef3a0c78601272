//! What either drawing says about each file.

use farnarkle_cc::{Definition, Kind, LinkedFile};
use farnarkle_transcript::printable;

/// One line under a file's name, in either drawing.
pub(super) struct Row<'a> {
    pub(super) name: String,
    pub(super) note: String,
    pub(super) is_wrong: bool,
    pub(super) is_private: bool,
    pub(super) users: &'a [String],
}

impl Row<'_> {
    pub(super) fn new(name: &str, note: &str, is_wrong: bool) -> Row<'static> {
        let [name, note] = [name, note].map(|text| printable(text.as_bytes()));
        Row { name, note, is_wrong, is_private: false, users: &[] }
    }
}

pub(super) fn rows(file: &LinkedFile) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    if let Some(error) = &file.error {
        rows.push(Row::new("", &format!("does not compile: {error}"), true));
    } else if file.is_unused {
        rows.push(Row::new("", "no program needs this file", false));
    }
    for definition in &file.definitions {
        let brackets = if definition.kind == Kind::Function { "()" } else { "" };
        let name = format!("{}{brackets}", definition.name);
        let row = Row::new(&name, &note_on(definition), !definition.rivals.is_empty());
        rows.push(Row { is_private: definition.is_static, users: &definition.users, ..row });
    }
    let missing = |name: &String| match file.unread.join(", ").as_str() {
        "" => Row::new(name, "missing: used here, defined nowhere", !file.is_unused),
        unread => {
            Row::new(name, &format!("perhaps defined in {unread}, which was not read"), false)
        }
    };
    rows.extend(file.missing.iter().map(missing));
    rows
}

fn note_on(definition: &Definition) -> String {
    let Definition { name, kind, is_static, users, possible_users, alternatives, rivals, .. } =
        definition;
    match (kind, is_static) {
        _ if !rivals.is_empty() => format!("doubled: also in {}", rivals.join(", ")),
        _ if !alternatives.is_empty() => {
            format!("also in {}: link only one", alternatives.join(", "))
        }
        _ if !possible_users.is_empty() => {
            format!("perhaps used by {}, which did not compile", possible_users.join(", "))
        }
        (Kind::Function, true) => "static".to_owned(),
        (_, true) => "static variable".to_owned(),
        (Kind::Function, _) if users.is_empty() && name != "main" => {
            "no other file uses it".to_owned()
        }
        (Kind::Function, _) => String::new(),
        (Kind::Constant, _) => "constant".to_owned(),
        _ => "global variable".to_owned(),
    }
}
