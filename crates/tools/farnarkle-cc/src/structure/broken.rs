//! Why a file does not compile, where the cause is in how the program is split.

use std::io;

use lazy_regex::{regex_captures, regex_is_match};

use super::commands::words;
use super::headers::{guard_of, reached_from, text_finding};
use super::{Check, Finding, Severity};
use crate::{File, Toolchain, is_c, missing_semicolon, words_of};

/// `log` is what the compiler said of this `file`, which is one of the `files`.
pub(super) fn why_broken(
    toolchain: &Toolchain,
    files: &[File],
    file: &File,
    log: &str,
) -> io::Result<Option<Finding>> {
    let Some(error) = log.lines().find(|line| line.contains("error: ")) else { return Ok(None) };
    let found = wrong_case(files, file, error)
        .or_else(|| read_twice(files, error))
        .or_else(|| out_of_sight(files, file, error));
    if found.is_some() {
        return Ok(found);
    }
    Ok(missing_semicolon(toolchain, files, file)?.map(|(header, place)| {
        let message = format!(
            "A ; is missing at the end of {place}. #include pastes the header in as it is, so the compiler \
             notices only in whatever comes next, and blames that."
        );
        let command = format!("sed -n {}p {}", place.line, words([header.name.as_str()]));
        Finding::new(Check::MissingSemicolon, Severity::Warning, &place, message, command)
    }))
}

fn wrong_case(files: &[File], file: &File, error: &str) -> Option<Finding> {
    let (_, gcc, clang) =
        regex_captures!(r"error: (?:(.+): No such file|'(.+)' file not found)", error)?;
    let path = [gcc, clang].concat();
    let meant = files.iter().find(|it| it.name != path && it.name.eq_ignore_ascii_case(&path))?;
    let message = format!(
        "There is no {path}, but there is {}. Windows and macOS ignore letter case in a file's name, and Linux \
         does not.",
        meant.name
    );
    Some(text_finding(Check::WrongCase, &[file], "include", message))
}

/// The error is a second definition, inside a header that has nothing to stop a second reading.
fn read_twice(files: &[File], error: &str) -> Option<Finding> {
    let (_, name) = regex_captures!(
        r"^(?:\./)*(.+?):[0-9]+:[0-9]+: error: (?:redefinition|redeclaration|conflicting types|typedef redefinition)",
        error
    )?;
    let header = files.iter().find(|it| it.name == name && !is_c(name))?;
    let includers = files.iter().filter(|it| it.quoted_includes().contains(&header.name));
    let includers: Vec<&File> = includers.collect();
    let is_guarded = guard_of(header).is_some()
        || words_of(&header.text).iter().any(|word| matches!(*word, b"pragma" | b"ifndef"));
    let message = format!(
        "{name} has no guard, and more than one file includes it. A file that reaches it by two ways reads it \
         twice, and so defines its types twice. A guard makes the second reading skip it all."
    );
    let is_through_a_header = includers.len() > 1 && includers.iter().any(|it| !is_c(&it.name));
    (!is_guarded && is_through_a_header)
        .then(|| text_finding(Check::MissingGuard, &includers, name, message))
}

/// The error names a type or a constant that is defined only in a file which this one does not read.
fn out_of_sight(files: &[File], file: &File, error: &str) -> Option<Finding> {
    if !regex_is_match!("unknown type|undeclared|undefined type|incomplete", error) {
        return None;
    }
    let (_, name) = regex_captures!("'([^']+)'", error)?;
    let defines = |it: &&File| it.shapes().iter().any(|shape| shape.name == name);
    if reached_from(file, files).iter().chain([&file]).any(defines) {
        return None;
    }
    let home = files.iter().find(defines)?;
    let cure = if is_c(&home.name) {
        "it belongs in a header that both include"
    } else {
        "it must include that header"
    };
    let message = format!(
        "{name} is defined in {}, which {} does not read. The compiler sees one .c file at a time, with what \
         that includes. For this file to use it, {cure}.",
        home.name, file.name
    );
    Some(text_finding(Check::OutOfSight, &[home, file], name, message))
}
