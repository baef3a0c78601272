//! Mistakes among headers. A compiler reports only what follows from them, so these checks read the text.

use super::Severity::Warning;
use super::commands::words;
use super::{Check, Finding};
use crate::{File, Place, folder_of, is_c, words_of};

pub(super) fn header_mistakes(files: &[File]) -> Vec<Finding> {
    let reached: Vec<Vec<&File>> = files.iter().map(|file| reached_from(file, files)).collect();
    let has = |reached: &[&File], file: &File| reached.iter().any(|it| it.name == file.name);
    let headers: Vec<(&File, &Vec<&File>, Option<String>)> = (files.iter().zip(&reached))
        .filter(|(file, _)| !is_c(&file.name))
        .map(|(file, reached)| (file, reached, guard_of(file)))
        .collect();
    let mut findings = Vec::new();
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
fn reached_from<'a>(start: &'a File, files: &'a [File]) -> Vec<&'a File> {
    let (mut reached, mut waiting) = (Vec::<&File>::new(), vec![start]);
    while let Some(file) = waiting.pop() {
        for pair in words_of(&file.text).windows(2).filter(|pair| pair[0] == b"include") {
            let path = String::from_utf8_lossy(pair[1]);
            let path = path.trim_matches('"');
            let named = |name: &str| files.iter().find(|it| it.name == name);
            let found = named(&format!("{}{path}", folder_of(&file.name))).or_else(|| named(path));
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

fn guard_of(header: &File) -> Option<String> {
    match words_of(&header.text)[..] {
        [b"#", b"ifndef", tested, b"#", b"define", defined, ..] if tested == defined => {
            Some(String::from_utf8_lossy(tested).into_owned())
        }
        _ => None,
    }
}

fn include_each_other(one: &File, other: &File) -> Finding {
    let message = format!(
        "{} and {} include each other. Only one of them can be read first, so the other then uses its names \
         before they are declared. A pointer to a struct needs only the struct's name, as in \"struct cat;\", and \
         not its header.",
        one.name, other.name
    );
    finding(Check::IncludeEachOther, [one, other], "include", message)
}

fn share_a_guard(one: &File, other: &File, guard: &str) -> Finding {
    let message = format!(
        "{} and {} both have the guard {guard}. Once either has been read, all of the other is skipped. Each \
         header needs a guard of its own.",
        one.name, other.name
    );
    finding(Check::SharedGuard, [one, other], guard, message)
}

fn finding(check: Check, [one, other]: [&File; 2], word: &str, message: String) -> Finding {
    let command = format!("grep -n -- {}", words([word, &one.name, &other.name]));
    Finding::new(check, Warning, &Place { file: other.name.clone(), line: 1 }, message, command)
}
