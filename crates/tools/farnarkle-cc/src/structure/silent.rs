//! Two mistakes about which neither the compiler nor the linker says a word.

use std::collections::BTreeMap;
use std::io;

use super::{Finding, findings};
use crate::types::Type;
use crate::{Kind, Unit, Workbench, is_c};

/// Warns of files that disagree on a name's type, and of a `static` variable that files seem to share.
pub fn silent_mistakes(bench: &Workbench, program: &[&Unit]) -> io::Result<Vec<Finding>> {
    Ok([disagreements(bench, program)?, statics_in_headers(program)].concat())
}

fn disagreements(bench: &Workbench, program: &[&Unit]) -> io::Result<Vec<Finding>> {
    // Where two files read one declaration, the compiler has compared them, so most programs cost nothing here.
    let mut unchecked: Vec<(&str, &Unit, &Unit)> = Vec::new();
    for &user in program {
        for name in &user.symbols.undefined {
            let Some(&owner) = program.iter().find(|unit| unit.offers(name)) else { continue };
            let (used, defined) = (user.source.declarations(name), owner.source.declarations(name));
            let is_declared = !used.is_empty() || user.undeclared.contains(name);
            if is_declared && !used.iter().any(|place| defined.contains(place)) {
                unchecked.push((name, user, owner));
            }
        }
    }

    let mut types: BTreeMap<&str, BTreeMap<String, Type>> = BTreeMap::new();
    for &unit in program {
        let its_own = unchecked
            .iter()
            .filter(|(_, user, owner)| user.name == unit.name || owner.name == unit.name);
        let mut names: Vec<&str> = its_own.map(|&(name, ..)| name).collect();
        names.sort_unstable();
        names.dedup();
        let guessed: Vec<&str> = names
            .extract_if(.., |name| unit.undeclared.contains(*name) && !unit.offers(name))
            .collect();
        let mut known = bench.types_of(unit, &names)?;
        known.extend(
            guessed.into_iter().map(|name| (name.to_owned(), Type::of_an_undeclared_function())),
        );
        types.insert(&unit.name, known);
    }

    let mut found = Vec::new();
    for (name, user, owner) in unchecked {
        if let [Some(used), Some(defined)] =
            [user, owner].map(|unit| types[unit.name.as_str()].get(name))
            && !used.agrees_with(defined)
        {
            found.push(findings::types_disagree(name, (user, used), (owner, defined)));
        }
    }
    Ok(found)
}

fn statics_in_headers(program: &[&Unit]) -> Vec<Finding> {
    let mut users: BTreeMap<_, Vec<&Unit>> = BTreeMap::new();
    for &unit in program {
        for (name, symbol) in &unit.symbols.defined {
            if symbol.kind == Kind::Variable && !symbol.is_global && unit.source.is_used(name) {
                users.entry((name, unit.definition(name))).or_default().push(unit);
            }
        }
    }
    users.retain(|(_, place), units| !is_c(&place.file) && units.len() > 1);
    users
        .iter()
        .map(|((name, place), units)| findings::static_in_header(name, place, units))
        .collect()
}
