//! Turning what a compiler said into a cause that a beginner can act on.

use farnarkle_cc::{
    File, Function, Place, defined_twice, findings, from_first_error, has_an_open_brace,
    has_conflicting_types, is_a_slip_from, listed, undefined_symbols,
};
use farnarkle_lab::{CSources, CompileLine, Lab, Part};

use crate::BuildFailure;

/// The build that failed.
pub(super) struct Diagnoser<'a> {
    pub(super) lab: &'a Lab,
    pub(super) sources: &'a CSources,
    pub(super) part: &'a Part,
    pub(super) line: &'a CompileLine,
    /// One that the part must match, and that no header has.
    pub(super) prototype: Option<&'a str>,
}

impl Diagnoser<'_> {
    pub(super) fn failure(&self, log: &str) -> BuildFailure {
        // A linker's own words are left out: they are full of our file names, and help no beginner.
        if defined_twice(log).any(|name| name == "main") {
            let advice = format!(
                "A program has one main, and {} brings it. Take main out of the file with your function.",
                self.lab.main_of(self.line).unwrap_or("another file")
            );
            BuildFailure::new("a second main", advice, "")
        } else if let Some(symbol) = undefined_symbols(log).next() {
            BuildFailure::new(
                format!("undefined reference to {symbol}"),
                self.why_undefined(symbol),
                "",
            )
        } else if let Some(name) = defined_twice(log)
            .find(|name| self.sources.files().iter().any(|file| file.seems_to_define(name)))
        {
            let files = self.sources.files().iter().filter(|file| file.seems_to_define(name));
            let advice = format!(
                "A program can have only one {name}. Look in {}.",
                listed(files.map(|file| file.name.as_str()))
            );
            BuildFailure::new(format!("{name} is defined twice"), advice, "")
        } else if self.functions().iter().any(|function| has_conflicting_types(log, function)) {
            self.wrong_signature(log)
        } else if has_an_open_brace(log) {
            let advice = "The compiler reached the end of the file with a { still open. Look for a missing }, \
                          at or before its first error.";
            BuildFailure::new("does not compile", advice, &from_first_error(log))
        } else {
            BuildFailure::compile_error(&from_first_error(log))
        }
    }

    fn why_undefined(&self, symbol: &str) -> String {
        if let Some(place) = self.sources.files().iter().find_map(|file| file.plain_inline(symbol))
        {
            return findings::why_inline_is_missing(symbol, &place);
        }
        let own = self.sources.home(self.part).map(|file| &file.name);
        let elsewhere = self.sources.file_defining(symbol).filter(|file| Some(&file.name) != own);
        match (elsewhere.filter(|file| self.sources.is_home(file)), self.lab.owner_of(symbol)) {
            (Some(file), Some(part)) if part == self.part => format!(
                "The lab expects {symbol} in {}, and yours is in {}. Each file is tested without your others.",
                part.file(), file.name
            ),
            (_, Some(part)) if !self.line.files.contains(part.file()) => {
                format!(
                    "{symbol} is in {}, and {} is not built from that file.",
                    part.file(), self.line.name
                )
            }
            _ => self.sources.home(self.part).and_then(|file| seen_in(file, symbol)).unwrap_or_else(|| {
                format!("{symbol} is needed, but nothing defines it. Check its spelling, and that it has a body.")
            }),
        }
    }

    pub(super) fn wrong_signature(&self, log: &str) -> BuildFailure {
        let declares = |line: &&str| {
            let is_declared = |name: &&str| {
                [' ', '*'].iter().any(|before| line.contains(&format!("{before}{name}(")))
            };
            !line.trim_start().starts_with(['/', '*']) && self.functions().iter().any(is_declared)
        };
        let headers: String =
            self.lab.headers().map(|header| String::from_utf8_lossy(&header.text) + "\n").collect();
        let prototypes = headers.lines().filter(declares).chain(self.prototype);
        let prototypes: String = prototypes.map(|line| format!("\n    {}", line.trim())).collect();
        let end = if prototypes.is_empty() { '.' } else { ':' };
        let advice = format!(
            "The name, the return type and the parameters must be the lab's{end}{prototypes}"
        );
        BuildFailure::new("wrong signature", advice, &from_first_error(log))
    }

    fn functions(&self) -> Vec<&str> {
        self.part.names().collect()
    }
}

/// What the part's own file has of a name that the linker missed.
fn seen_in(file: &File, symbol: &str) -> Option<String> {
    let functions = &file.outline.functions;
    let place = |function: &Function| file.place_of(function.head.end);
    if let Some(function) = file.outline.function(symbol).filter(|function| function.is_static) {
        return Some(format!(
            "{symbol}, at {}, is static, so no other file can call it.",
            place(function)
        ));
    } else if let Some(other) =
        functions.iter().find(|other| other.name != symbol && is_a_slip_from(symbol, &other.name))
    {
        return Some(format!(
            "{symbol} is needed, and {} defines {}. Is one of the two misspelt?",
            place(other),
            other.name
        ));
    }
    let place = file.first_use(symbol)?;
    Some(format!(
        "{symbol} is used at {place}, but nothing defines it. Check its spelling, and that it has a body."
    ))
}

/// A `;` is missing at this `place` in a `header`.
pub(super) fn unended_header(header: &File, place: &Place) -> BuildFailure {
    let advice = format!(
        "The error comes from {}, where a ; is missing at the end of this line:\n    {place}: {}",
        header.name,
        header.line(place.line)
    );
    BuildFailure::new("does not compile", advice, "")
}
