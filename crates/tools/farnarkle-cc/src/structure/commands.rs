//! The shell commands that let someone see a finding for themselves. Each is run from the top folder.

use std::collections::BTreeSet;

use farnarkle_transcript::quote;

use crate::{Unit, folder_of};

/// Paths as a shell needs them, none of which can be taken for a flag.
pub fn words<'a>(paths: impl IntoIterator<Item = &'a str>) -> String {
    let safe =
        |path: &str| if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
    quote(paths.into_iter().map(safe).collect::<Vec<_>>().iter().map(String::as_str))
}

/// The part of a compile line that names these files, and the folders of their headers.
pub(super) fn sources(units: &[&Unit]) -> String {
    let mut flags = BTreeSet::new();
    for include in units.iter().flat_map(|unit| &unit.source.includes) {
        let Some(folder) = include.found.as_ref().and_then(|path| path.strip_suffix(&include.path))
        else {
            continue;
        };
        let place = words([folder.strip_suffix('/').unwrap_or(".")]);
        if include.has_angle_brackets {
            flags.insert(format!("-I {place} "));
        } else if folder != folder_of(&include.place.file) {
            flags.insert(format!("-iquote {place} "));
        }
    }
    let language = if units.iter().all(|unit| unit.name.ends_with(".c")) { "" } else { "-x c " };
    String::from_iter(flags) + language + &words(units.iter().map(|unit| unit.name.as_str()))
}

/// Lists a name in the object files. `T` or `B` marks a definition, and `U` a use.
pub(super) fn nm(units: &[&Unit], name: &str) -> String {
    let object = |path: &str| format!("{}.o", path.rsplit_once('.').map_or(path, |(stem, _)| stem));
    let mut objects: Vec<String> =
        units.iter().map(|unit| object(&unit.name[folder_of(&unit.name).len()..])).collect();
    // A new compiler stops at a call that an old one let through, unless it is told not to.
    let is_lax = units.iter().any(|unit| !unit.undeclared.is_empty());
    let cc = if is_lax { "cc -w -Wno-error=implicit-function-declaration -c" } else { "cc -w -c" };
    let mut compile = format!("{cc} {}", sources(units));
    if BTreeSet::from_iter(&objects).len() < objects.len() {
        // Files of one name in two folders would have one object file.
        objects = units.iter().map(|unit| object(&unit.name)).collect();
        let one = |(unit, object): (&&Unit, &String)| {
            format!("{cc} {} -o {}", sources(&[unit]), words([&object[..]]))
        };
        compile = units.iter().zip(&objects).map(one).collect::<Vec<_>>().join(" && ");
    }
    format!(
        "{compile} && nm -A {} | grep -E '[ _]({name})$'",
        words(objects.iter().map(String::as_str))
    )
}

pub(super) fn refuse_undeclared(unit: &Unit) -> String {
    format!("cc -c -Werror=implicit-function-declaration {}", sources(&[unit]))
}

/// Searches every `.c` file and header. `flag` is grep's.
pub(super) fn grep(flag: char, pattern: &str) -> String {
    format!("grep -rn{flag} --include='*.[ch]' {} .", quote([pattern]))
}
