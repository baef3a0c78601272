//! Which files of a folder are linked together. No compile line says, so this goes by what each needs.
//!
//! Each `main` starts a program, which takes in a file for each name that it lacks. Where a folder has
//! just one `main`, people type `cc *.c`, so any file there that would clash is taken in too.

use crate::names::steps_between;
use crate::{Unit, folder_of, is_draft};

/// `has_one_main` says whether all that is in a folder may be taken for one program. Each program's
/// files are in order of name.
pub(super) fn programs(units: &[Unit], has_one_main: impl Fn(&str) -> bool) -> Vec<Vec<&Unit>> {
    let mut programs: Vec<Vec<&Unit>> = Vec::new();
    for main in units.iter().filter(|unit| unit.offers("main")) {
        let (mut program, folder) = (vec![main], folder_of(&main.name));
        while let Some(next) = next_needed(&program, units)
            .or_else(|| next_clash(&program, units, folder).filter(|_| has_one_main(folder)))
        {
            program.push(next);
        }
        programs.push(program);
    }
    if programs.is_empty() {
        programs = awaiting_a_main(units);
    }
    programs.iter_mut().for_each(|program| program.sort_by_key(|unit| &unit.name));
    programs
}

/// With no `main` that compiles, the files of each folder are taken together.
fn awaiting_a_main(units: &[Unit]) -> Vec<Vec<&Unit>> {
    let mut folders: Vec<&str> = units.iter().map(|unit| folder_of(&unit.name)).collect();
    folders.sort_unstable();
    folders.dedup();
    let gather = |folder| {
        let mut program: Vec<&Unit> =
            units.iter().filter(|it| folder_of(&it.name) == folder).collect();
        while let Some(next) = next_needed(&program, units) {
            program.push(next);
        }
        program
    };
    folders.into_iter().map(gather).collect()
}

/// The files that `user` is likeliest to get a name from. There are several if nothing tells them apart.
pub(super) fn sources_of<'a>(name: &str, user: &Unit, units: &'a [Unit]) -> Vec<&'a Unit> {
    let home = folder_of(&user.name);
    let is_an_old_copy = |unit: &Unit| {
        let (folder, file) = unit.name.split_at(folder_of(&unit.name).len());
        let has_one_at_home =
            || units.iter().any(|other| other.name.strip_prefix(home) == Some(file));
        folder != home && ((is_draft(folder) && !is_draft(home)) || has_one_at_home())
    };
    let rank = |unit: &Unit| {
        (unit.offers("main"), steps_between(&user.name, &unit.name), is_draft(&unit.name))
    };
    let mut sources: Vec<&Unit> =
        units.iter().filter(|it| it.offers(name) && !is_an_old_copy(it)).collect();
    let best = sources.iter().map(|unit| rank(unit)).min();
    sources.retain(|unit| Some(rank(unit)) == best);
    sources
}

/// A file that is the only source of some name comes first, since it may settle the choices between others.
fn next_needed<'a>(program: &[&Unit], units: &'a [Unit]) -> Option<&'a Unit> {
    let mut choices = Vec::new();
    for user in program {
        let unmet =
            user.symbols.undefined.iter().filter(|name| !program.iter().any(|it| it.offers(name)));
        choices.extend(unmet.map(|name| sources_of(name, user, units)).filter(|it| !it.is_empty()));
    }
    choices.into_iter().min_by_key(Vec::len).map(|sources| sources[0])
}

fn next_clash<'a>(program: &[&Unit], units: &'a [Unit], folder: &str) -> Option<&'a Unit> {
    let clashes = |unit: &&Unit| {
        let mut names = unit.symbols.defined.keys().filter(|name| unit.offers(name));
        folder_of(&unit.name) == folder
            && program.iter().all(|member| member.name != unit.name)
            && names.any(|name| program.iter().any(|member| member.offers(name)))
    };
    units.iter().find(clashes)
}
