//! The structure of a Rust submission. The compiler itself refuses most of what goes wrong in C, so
//! what is left is the manifests, the constants, shared statics, and what the game calls.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use farnarkle_cc::Severity::Error;
use farnarkle_cc::findings::words;
use farnarkle_cc::{Check, Finding, Kind, Place, Settings, Symbols, listed, tidy};
use farnarkle_lab::farnarkle::{CORE, GAME, PLAYER, RustSources, board_of, crate_of};
use farnarkle_lab::{Part, Submission};
use lazy_regex::regex;

use super::build::{Compiler, Crates};
use crate::survey::{NOTHING_COMPILES, Surveyed, has_error};
use crate::{JointProgram, Program, Survey};

const FLAGS: [&str; 2] = ["-Copt-level=0", "--emit=link,obj"];

pub(crate) fn survey(
    compiler: &Compiler,
    settings: &Settings,
    submission: &Submission,
    sources: &RustSources,
    worth_running: &dyn Fn(&Part) -> bool,
) -> Surveyed {
    let (lab, directory) = (submission.lab(), Arc::new(farnarkle_runner::scratch()?));
    let rules = board_of(lab.usual_variant())?;
    let mut build = compiler.start(sources, rules, settings, directory.path())?;
    let (mut found, mut built, mut objects) = (Vec::new(), Vec::<&Part>::new(), BTreeMap::new());
    // In the lab's order, a library comes before those that use it.
    for parts in lab.parts.chunk_by(|one, next| crate_of(one) == crate_of(next)) {
        let package = crate_of(&parts[0]);
        let attempted: Vec<&Part> = parts.iter().filter(|part| submission.has(part)).collect();
        // Of the two counts, one may compile without the other.
        let alone = attempted.chunks(1).filter(|_| attempted.len() > 1);
        for theirs in [&attempted[..]].into_iter().chain(alone).filter(|it| !it.is_empty()) {
            build.copy(package, |part| theirs.contains(&part))?;
            if compile(&mut build, package, &sources.generous_dependencies(package))? {
                found.extend(check_manifest(&mut build, sources, package)?);
                found.extend(own_constants(sources, package));
                let object = directory.path().join(format!("{}.o", package.replace('-', "_")));
                objects.extend(Symbols::read(&object).map(|symbols| (package, symbols)));
                built.extend(theirs);
                break;
            }
        }
    }
    if built.is_empty() {
        return Ok(Err(NOTHING_COMPILES));
    }
    found.extend(shared_statics(sources, &objects));
    found.extend(objects.get(GAME).and_then(|game| check_game(sources, game)));

    let parts: Vec<&Part> = built.into_iter().filter(|part| part.name != PLAYER).collect();
    let mut programs = Vec::new();
    if let Some(game) = parts.iter().find(|part| part.name == GAME)
        && parts.len() > 1
        && parts.iter().all(|part| worth_running(part))
        && !has_error(&found)
    {
        let path = directory.path().join(GAME);
        let program = Program::joint(Arc::clone(&directory), path, GAME, settings);
        let (line, if_it_fails) = (lab.first_line_with(game), fails_together(sources));
        programs.push(JointProgram { line, parts, program, if_it_fails });
    }
    Ok(Ok(Survey { findings: tidy(found), programs }))
}

fn fails_together(sources: &RustSources) -> Finding {
    let message = "Each crate passes with our versions of the others, but built together they fail the lab's example \
                   game. One of them relies on something that the lab does not promise.";
    let (place, command) = (place_of(sources, GAME, "fn main"), "cargo run -p play_farnarkle");
    Finding::new(Check::FailsTogether, Error, &place, message.to_owned(), command.to_owned())
}

fn compile(build: &mut Crates, package: &str, uses: &[String]) -> io::Result<bool> {
    Ok(if package == GAME {
        build.program(package, uses, &FLAGS)?.is_ok()
    } else {
        build.library(package, uses, &FLAGS)?.is_ok()
    })
}

/// The crate has compiled with all that the starter gave it. It must do so with what it now lists.
fn check_manifest(
    build: &mut Crates,
    sources: &RustSources,
    package: &str,
) -> io::Result<Option<Finding>> {
    let place = Place { file: format!("crates/{package}/Cargo.toml"), line: 1 };
    let generous = sources.generous_dependencies(package);
    let seen = match sources.dependencies(package) {
        Ok(listed)
            if generous.iter().all(|it| listed.contains(it))
                || compile(build, package, &listed)? =>
        {
            return Ok(None);
        }
        Ok(own) => {
            let gone = listed(generous.iter().filter(|it| !own.contains(it)).map(String::as_str));
            format!(
                "The [dependencies] of {} lack {gone}, so the compiler stops with \"unresolved import\".",
                place.file
            )
        }
        Err(why) => format!("Cargo cannot use {}: {}.", place.file, why.trim()),
    };
    let message = format!(
        "{seen} That list is Rust's compile line: a crate can use only the crates that are on it."
    );
    Ok(Some(Finding::new(
        Check::MissingDependency,
        Error,
        &place,
        message,
        format!("cargo check -p {package}"),
    )))
}

/// A constant leaves no trace in an object file, so this one check reads the text.
fn own_constants(sources: &RustSources, package: &str) -> Vec<Finding> {
    let constant = regex!(
        r"^\s*(?:pub(?:\(.*\))?\s+)?(?:const|static)\s+(N_TILES|MAX_TILE)\s*:[^=]*=\s*[0-9]"
    );
    let mut found = Vec::new();
    for (file, text) in sources.files_of(package) {
        for (line, name) in (1..)
            .zip(text.lines())
            .filter_map(|(line, text)| Some((line, constant.captures(text)?)))
        {
            let (place, name) = (Place { file: file.to_owned(), line }, &name[1]);
            let message = format!(
                "{place} has its own {name}. When the one in {CORE} changes this one stays behind, and the crates \
                 then disagree. A constant that crates share belongs in one of them only."
            );
            found.push(Finding::new(
                Check::OwnConstant,
                Error,
                &place,
                message,
                format!("grep -rn ' {name}:' crates"),
            ));
        }
    }
    found
}

/// A static that can change, and that two crates use. It may live in either, or in the core.
fn shared_statics(sources: &RustSources, objects: &BTreeMap<&str, Symbols>) -> Vec<Finding> {
    let mut found = Vec::new();
    for (&package, symbols) in objects {
        for symbol in &symbols.undefined {
            let path = path_of(symbol);
            let Some((name, owner)) = path.last().zip(path.first().map(|it| it.replace('_', "-")))
            else {
                continue;
            };
            let is_shared = match objects.get(owner.as_str()) {
                Some(owner) => {
                    owner.defined.get(symbol).is_some_and(|it| it.kind == Kind::Variable)
                }
                None => {
                    let is_changeable = |line: &str| {
                        line.contains(&format!("static mut {name}:"))
                            || (line.contains(&format!("static {name}:"))
                                && ["Atomic", "Mutex", "RwLock"].iter().any(|it| line.contains(it)))
                    };
                    owner == CORE
                        && sources.files_of(CORE).any(|(_, text)| text.lines().any(is_changeable))
                        && objects.values().filter(|it| it.undefined.contains(symbol)).count() > 1
                }
            };
            if is_shared {
                let (definition, place) = (
                    place_of(sources, &owner, &format!(" {name}:")),
                    place_of(sources, package, name),
                );
                let message = format!(
                    "The static {name} is defined at {definition} and used at {place}, so it is one variable for several \
                     crates. Each can change what the others see, and none can be tested alone. Crates should talk \
                     through parameters and return values."
                );
                found.push(Finding::new(
                    Check::SharedVariable,
                    Error,
                    &place,
                    message,
                    format!("grep -rnw {} crates", words([name.as_str()])),
                ));
            }
        }
    }
    found
}

/// rustc compiles only the functions that `main` can reach, so the object file's names are enough.
fn check_game(sources: &RustSources, game: &Symbols) -> Option<Finding> {
    let paths: Vec<Vec<String>> =
        game.undefined.iter().chain(game.defined.keys()).map(|it| path_of(it)).collect();
    let is_reached = |&(package, name): &(&str, &str)| {
        paths
            .iter()
            .any(|path| path.iter().any(|it| it == package) && path.iter().any(|it| it == name))
    };
    let needs = [
        ("farnarkle_io", "read_tiles"),
        ("farnarkle_score", "count_farnarkles"),
        ("farnarkle_score", "count_arkles"),
    ];
    let missed = listed(needs.iter().filter(|need| !is_reached(need)).map(|&(_, name)| name));
    let place = place_of(sources, GAME, "fn main");
    let message = format!(
        "The game that starts at {place} never calls the lab's {missed}. A game that does this work itself has a \
         second copy of the rule, which no test of the first will check."
    );
    let command = format!("grep -nE 'read_tiles|count_' crates/{GAME}/src/main.rs");
    (!missed.is_empty())
        .then(|| Finding::new(Check::UnusedFunction, Error, &place, message, command))
}

/// The names in a symbol, from its crate's to its own.
fn path_of(symbol: &str) -> Vec<String> {
    let path = format!("{:#}", rustc_demangle::demangle(symbol));
    path.split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect()
}

fn place_of(sources: &RustSources, package: &str, text: &str) -> Place {
    let found = sources.files_of(package).find_map(|(file, whole)| {
        Some(Place {
            file: file.to_owned(),
            line: whole.lines().position(|line| line.contains(text))? + 1,
        })
    });
    found.unwrap_or_else(|| Place { file: format!("crates/{package}/Cargo.toml"), line: 1 })
}
