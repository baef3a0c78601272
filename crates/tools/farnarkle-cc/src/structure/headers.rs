//! Mistakes among headers. A compiler reports only what follows from them, so these checks read the text.

use std::collections::BTreeMap;

use super::Severity::Warning;
use super::commands::words;
use super::{Check, Finding};
use crate::names::joined;
use crate::{File, Place, Unit, folder_of, is_c, words_of};

pub(super) fn header_mistakes(files: &[File]) -> Vec<Finding> {
    let reached: Vec<Vec<&File>> = files.iter().map(|file| reached_from(file, files)).collect();
    let has = |reached: &[&File], file: &File| reached.iter().any(|it| it.name == file.name);
    let headers: Vec<(&File, &Vec<&File>, Option<String>)> = (files.iter().zip(&reached))
        .filter(|(file, _)| !is_c(&file.name))
        .map(|(file, reached)| (file, reached, guard_of(file)))
        .collect();
    let mut findings: Vec<Finding> =
        headers.iter().filter_map(|(header, ..)| mistyped_guard(header, files)).collect();
    for (i, (one, from_one, guard)) in headers.iter().enumerate() {
        for (other, from_other, other_guard) in &headers[i + 1..] {
            if has(from_one, other) && has(from_other, one) {
                findings.push(include_each_other(one, other));
            } else if let Some(guard) =
                guard.as_ref().filter(|_| guard == other_guard && one.text != other.text)
                && reached.iter().any(|reached| has(reached, one) && has(reached, other))
            {
                findings.push(share_a_guard(one, other, guard));
            }
        }
    }
    findings
}

/// The files of the folder that a file includes, directly or not.
pub(super) fn reached_from<'a>(start: &'a File, files: &'a [File]) -> Vec<&'a File> {
    let (mut reached, mut waiting) = (Vec::<&File>::new(), vec![start]);
    while let Some(file) = waiting.pop() {
        for path in &file.quoted_includes() {
            let named = |name: &str| files.iter().find(|it| it.name == name);
            let found = named(&joined(folder_of(&file.name), path)).or_else(|| named(path));
            if let Some(found) =
                found.filter(|found| reached.iter().all(|it| it.name != found.name))
            {
                reached.push(found);
                waiting.push(found);
            }
        }
    }
    reached
}

pub(super) fn guard_of(header: &File) -> Option<String> {
    match words_of(&header.text)[..] {
        [b"#", b"ifndef", tested, b"#", b"define", defined, ..] if tested == defined => {
            Some(String::from_utf8_lossy(tested).into_owned())
        }
        _ => None,
    }
}

/// A header that starts as a guard does, but tests a name that nothing defines.
fn mistyped_guard(header: &File, files: &[File]) -> Option<Finding> {
    let [b"#", b"ifndef", tested, b"#", b"define", defined, ..] = words_of(&header.text)[..] else {
        return None;
    };
    let defines_it =
        |file: &File| words_of(&file.text).windows(2).any(|it| it == [b"define", tested]);
    let is_a_guard = tested.to_ascii_uppercase().windows(2).any(|pair| pair == b"_H");
    if !is_a_guard || files.iter().any(defines_it) {
        return None;
    }
    let [tested, defined] = [tested, defined].map(String::from_utf8_lossy);
    let message = format!(
        "{} tests {tested}, and then defines {defined}. A guard works only if the two names are the same, so \
         a file that includes this header twice reads it twice.",
        header.name
    );
    Some(text_finding(Check::MissingGuard, &[header], "#", message))
}

fn include_each_other(one: &File, other: &File) -> Finding {
    let message = format!(
        "{} and {} include each other. Only one of them can be read first, so the other then uses its names \
         before they are declared. A pointer to a struct needs only the struct's name, as in \"struct cat;\", and \
         not its header.",
        one.name, other.name
    );
    text_finding(Check::IncludeEachOther, &[one, other], "include", message)
}

fn share_a_guard(one: &File, other: &File, guard: &str) -> Finding {
    let message = format!(
        "{} and {} both have the guard {guard}. Once either has been read, all of the other is skipped. Each \
         header needs a guard of its own.",
        one.name, other.name
    );
    text_finding(Check::SharedGuard, &[one, other], guard, message)
}

/// A warning about the last of these `files`, which a search of them for a `word` shows.
pub(super) fn text_finding(check: Check, files: &[&File], word: &str, message: String) -> Finding {
    let names = files.iter().map(|file| file.name.as_str());
    let place = Place { file: names.clone().next_back().unwrap_or_default().to_owned(), line: 1 };
    let command = format!("grep -n -- {}", words([word].into_iter().chain(names)));
    Finding::new(check, Warning, &place, message, command)
}

/// The types and constants that two files of one program define differently.
pub(super) fn differing_copies(program: &[&Unit], files: &[File]) -> Vec<Finding> {
    let is_read = |file: &&File| {
        let reads = |unit: &&Unit| unit.includes().any(|(_, found)| found == Some(&file.name));
        program.iter().any(|unit| unit.name == file.name || reads(unit))
    };
    let (mut first_copies, mut findings) = (BTreeMap::new(), Vec::new());
    for file in files.iter().filter(is_read) {
        for shape in file.shapes() {
            let Some((other, first)) = first_copies.get(&shape.name) else {
                first_copies.insert(shape.name.clone(), (file, shape));
                continue;
            };
            let is_passed = [other, file].iter().any(|file| passes_it_on(file, &shape.name));
            if other.name != file.name && *first != shape && is_passed {
                findings.push(copies_differ(&shape.name, [other, file]));
            }
        }
    }
    findings
}

/// Whether a function that other files can call has this type or constant in its head, or uses it on
/// something that it is given a pointer to.
fn passes_it_on(file: &File, name: &str) -> bool {
    let has = |text: &[u8], word: &str| words_of(text).contains(&word.as_bytes());
    let mut offered = file.outline.functions.iter().filter(|it| !it.is_static && it.name != "main");
    offered.any(|function| {
        let [head, body] = [&function.head, &function.body].map(|range| &file.text[range.clone()]);
        let takes_a_pointer = has(head, "[") || has(head, "*");
        has(head, last_word(name)) || (takes_a_pointer && has(body, last_word(name)))
    })
}

/// Of a name such as `struct book`.
fn last_word(name: &str) -> &str {
    name.rsplit(' ').next().unwrap_or(name)
}

fn copies_differ(name: &str, files: [&File; 2]) -> Finding {
    let message = format!(
        "{} and {} define {name} differently. That does no harm if each is for its own file alone. But if they \
         are meant to be one thing, the files now disagree, and neither the compiler nor the linker can tell. \
         What files share belongs in one header.",
        files[0].name, files[1].name
    );
    text_finding(Check::CopiesDiffer, &files, last_word(name), message)
}
