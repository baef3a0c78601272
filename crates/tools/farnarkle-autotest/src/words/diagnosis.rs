//! What a tool found, and the student's lines that it names.

use std::fmt;

use farnarkle_cc::{Place, without_filler};

use crate::failure::cause::Quote;
use crate::failure::diagnosis::Diagnosis;
use crate::failure::sanitizer::{Fault, Object};

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Said(words) => f.write_str(&without_filler(words).unwrap_or(words.clone())),
            Fault::Panic(words) => write!(f, "panicked: {words}"),
            Fault::Assertion(condition) => write!(f, "assertion failed: {condition}"),
            Fault::Memory { name, is_write, object } => {
                f.write_str(&memory_error(name, *is_write, object.as_ref()))
            }
            Fault::Leak(1) => write!(f, "a block of memory is never freed"),
            Fault::Leak(blocks) => write!(f, "{blocks} blocks of memory are never freed"),
        }
    }
}

/// The address sanitizer's `name` for an error, in plain words.
fn memory_error(name: &str, is_write: bool, object: Option<&Object>) -> String {
    let verb = if is_write { "writes" } else { "reads" };
    let thing = match object {
        Some(Object::Variable { name, bytes }) => format!("the {bytes} bytes of {name}"),
        Some(Object::Block { bytes }) => format!("a block of {bytes} bytes from malloc"),
        None => "an array".to_owned(),
    };
    match name {
        "stack-overflow" => "a function calls itself too deeply, or an array is too big".to_owned(),
        _ if name.ends_with("flow") => format!("{verb} outside {thing}"),
        "heap-use-after-free" => format!("{verb} memory that has been freed"),
        "stack-use-after-return" => format!("{verb} a variable of a function that has returned"),
        "stack-use-after-scope" => format!("{verb} a variable of a block that has ended"),
        "double-free" => "frees the same memory twice".to_owned(),
        "free" => "frees a pointer that malloc did not return".to_owned(),
        "SEGV" | "BUS" => "invalid memory access".to_owned(),
        "ABRT" => "aborted".to_owned(),
        _ => name.to_owned(),
    }
}

/// A few words, with the line.
pub(super) fn summary(Diagnosis { fault, place, .. }: &Diagnosis) -> String {
    let word = if matches!(fault, Fault::Leak(_)) { "allocated at" } else { "at" };
    place.as_ref().map_or(fault.to_string(), |place| format!("{fault}, {word} {place}"))
}

/// Whole lines. `quotes` has the text of those places that are in the student's source.
pub(super) fn in_full(diagnosis: &Diagnosis, quotes: &[Quote]) -> String {
    let Diagnosis { fault, place, stacks, dcc_said, .. } = diagnosis;
    // dcc quotes the line itself.
    if !dcc_said.is_empty() {
        let lines: String = dcc_said.iter().map(|line| format!("    {line}\n")).collect();
        return format!("dcc said:\n{lines}");
    }
    let quote = |place: &Place| quotes.iter().find(|quote| quote.place == *place);
    let Some(Quote { place, text }) = place.as_ref().and_then(quote) else { return String::new() };
    let mut lines = match fault {
        Fault::Leak(_) => format!("Memory that is allocated at {place} is never freed:\n"),
        Fault::Memory { name, .. } if name.contains('-') && *name != fault.to_string() => {
            format!("It went wrong at {place} ({name}: {fault}):\n")
        }
        _ => format!("It went wrong at {place} ({fault}):\n"),
    };
    lines += &format!("    {text}\n");
    let others = (stacks.calls.iter().map(|place| ("That was called from", place)))
        .chain(stacks.freed.iter().map(|place| ("The memory was freed at", place)))
        .chain(stacks.allocated.iter().map(|place| ("The memory was allocated at", place)));
    for (words, place) in others {
        lines.extend(quote(place).map(|it| format!("{words} {place}:\n    {}\n", it.text)));
    }
    lines + rule(fault, text)
}

/// A rule of C that bears on the fault, at a line with this `text`.
fn rule(fault: &Fault, text: &str) -> &'static str {
    if matches!(fault, Fault::Said(words) | Fault::Panic(words) if words.contains("out of bounds"))
    {
        "An array of n elements has the indexes 0 to n - 1.\n"
    } else if fault.is_called("SEGV")
        && text.contains("scanf")
        && !text.replace("&&", "").contains('&')
    {
        "scanf needs the address of a variable, which & gives.\n"
    } else {
        ""
    }
}
