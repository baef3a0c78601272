//! Turning what a compiler said into a cause that a beginner can act on.

use std::sync::LazyLock;

use regex::Regex;

use crate::starter::C_HEADER;
use crate::{BuildFailure, Exercise};

/// How GNU ld, lld and Apple's linker report a missing symbol.
static UNDEFINED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:undefined reference to [`']|undefined symbol: |^\s*"_)((?-u:\w)+)"#)
        .expect("a fixed pattern")
});
static SECOND_MAIN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:multiple definition of|duplicate symbol:?) [`']?_?main(?-u:\b)")
        .expect("a fixed pattern")
});

pub(super) fn undefined_symbols(log: &str) -> impl Iterator<Item = &str> {
    log.lines().filter_map(|line| Some(UNDEFINED.captures(line)?.get(1)?.as_str()))
}

pub(super) fn failure(exercise: Exercise, log: &str) -> BuildFailure {
    let conflicts = |function: &&str| log.contains(&format!("conflicting types for '{function}'"));
    // A linker's own words are left out: they are full of our file names, and help no beginner.
    if SECOND_MAIN.is_match(log) {
        let advice = format!(
            "A program has one main, and {}.c brings it. Take main out of the file with your function.",
            exercise.program()
        );
        BuildFailure::new("a second main", advice, "")
    } else if let Some(symbol) = undefined_symbols(log).next() {
        let advice = format!(
            "{symbol} is needed, but nothing defines it. Check its spelling, and that it has a body."
        );
        BuildFailure::new(format!("undefined reference to {symbol}"), advice, "")
    } else if exercise.functions().iter().any(conflicts) {
        wrong_signature(exercise, log)
    } else {
        BuildFailure::compile_error(&from_first_error(log))
    }
}

pub(super) fn wrong_signature(exercise: Exercise, log: &str) -> BuildFailure {
    let declares =
        |line: &&str| exercise.functions().iter().any(|name| line.contains(&format!(" {name}(")));
    let game =
        (exercise == Exercise::Play).then_some("void play_farnarkle(int hidden_tiles[N_TILES]);");
    let prototypes: String =
        C_HEADER.lines().filter(declares).chain(game).map(|line| format!("\n    {line}")).collect();
    let advice =
        format!("The name, the return type and the parameters must be the lab's:{prototypes}");
    BuildFailure::new("wrong signature", advice, &from_first_error(log))
}

/// Warnings can push the error that matters out of sight.
fn from_first_error(log: &str) -> String {
    let lines: Vec<&str> = log.lines().collect();
    let first = lines.iter().position(|line| line.contains("error:")).unwrap_or(0);
    lines[first..].join("\n")
}
