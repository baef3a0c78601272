//! Choosing what a new lab's students get. Nothing is handed out unless it is seen to hold no code.
//!
//! ```text
//! a .c file                                  its stub
//! an included file with only declarations    a copy
//! anything else                              left out, along with each #include of it
//! ```

use std::collections::BTreeSet;

use farnarkle_cc::{File, Unit, included_by, is_c};

use super::stubs::{emptied, stub};
use crate::shared::shared;

/// The name and text of each file of the starter. There is a unit for each `.c` file of the solution.
pub(crate) fn starter(files: &[File], units: &[Unit]) -> Vec<(String, Vec<u8>)> {
    let includes: Vec<(&str, Option<&str>)> = units.iter().flat_map(Unit::includes).collect();
    let with_code: BTreeSet<&str> = units.iter().flat_map(Unit::files_with_code).collect();
    let is_included = |file: &&File| {
        !is_c(&file.name) && includes.iter().any(|&(_, found)| found == Some(&file.name))
    };
    let (withheld, headers): (Vec<&File>, Vec<&File>) = files
        .iter()
        .filter(is_included)
        .partition(|file| file.has_code() || with_code.contains(file.name.as_str()));
    let is_withheld =
        |path: &str| withheld.iter().any(|file| includes.contains(&(path, Some(&file.name))));

    let mut starter = Vec::new();
    for header in headers {
        let mut lines: Vec<&[u8]> = header.text.split_inclusive(|&byte| byte == b'\n').collect();
        lines.retain(|line| !included_by(&String::from_utf8_lossy(line)).is_some_and(is_withheld));
        starter.push((header.name.clone(), lines.concat()));
    }
    for unit in units {
        let Some((file, names)) = file_and_its_names(unit, files, units) else { continue };
        let keeps =
            |path: &str| unit.includes().any(|(obeyed, _)| obeyed == path) && !is_withheld(path);
        starter.push((file.name.clone(), stub(file, &names, files, keeps).into_bytes()));
    }
    starter
}

/// A unit's file, in which the functions that other files need do nothing.
pub(crate) fn emptied_file(unit: &Unit, files: &[File], units: &[Unit]) -> Option<Vec<u8>> {
    file_and_its_names(unit, files, units).map(|(file, names)| emptied(file, &names))
}

/// The names are those that its object file offers, and that another file declares or uses.
fn file_and_its_names<'a>(
    unit: &Unit,
    files: &'a [File],
    units: &'a [Unit],
) -> Option<(&'a File, Vec<&'a str>)> {
    let file = files.iter().find(|file| file.name == unit.name)?;
    let mut names = shared(file, files);
    for used in units.iter().flat_map(|unit| &unit.symbols.undefined) {
        if !names.contains(&used.as_str()) {
            names.push(used);
        }
    }
    names.retain(|name| unit.offers(name));
    Some((file, names))
}
