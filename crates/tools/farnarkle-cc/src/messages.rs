//! Reading what a compiler or a linker said. Each pattern covers gcc, clang and Apple's tools.

use lazy_regex::{regex, regex_is_match};

/// The names that a linker could not find.
pub fn undefined_symbols(log: &str) -> impl Iterator<Item = &str> {
    let undefined = regex!(
        r#"(?-u)(?:undefined reference to [`']|undefined symbol: )(\w+)|^\s*"?_(\w+)"?, referenced from"#
    );
    let name = |found: regex::Captures<'_>| found.get(1).or(found.get(2)).map(|it| it.range());
    log.lines().filter_map(move |line| Some(&line[name(undefined.captures(line)?)?]))
}

/// The names that a linker found two of. A Mac's linker gives each an `_` more.
pub fn defined_twice(log: &str) -> impl Iterator<Item = &str> {
    let twice = regex!(r"(?-u)(?:multiple definition of [`']|duplicate symbol(?:: | '?_))(\w+)");
    twice.captures_iter(log).filter_map(|found| Some(found.get(1)?.as_str()))
}

/// Whether a compiler found that a function does not match its prototype.
pub fn has_conflicting_types(log: &str, function: &str) -> bool {
    log.contains(&format!("conflicting types for '{function}'"))
}

/// Whether a compiler came to the end of a file inside a pair of braces.
pub fn has_an_open_brace(log: &str) -> bool {
    log.contains("expected declaration or statement at end of input")
        || log.contains("error: expected '}'")
}

/// The log from its first error on, without the warnings. Those can push an error out of sight, and mean
/// little in code that is not yet whole.
pub fn from_first_error(log: &str) -> String {
    let first = log.lines().position(|line| line.contains("error:")).unwrap_or(0);
    let mut is_in_a_warning = false;
    let is_kept = |line: &&str| {
        is_in_a_warning = !line.contains("error:")
            && (is_in_a_warning || regex_is_match!(r"^\S+:[0-9]+: warning: ", line));
        !is_in_a_warning
    };
    log.lines().skip(first).filter(is_kept).collect::<Vec<_>>().join("\n")
}

/// The functions that were called before any declaration of them.
pub(crate) fn undeclared_functions(log: &str) -> impl Iterator<Item = &str> {
    let undeclared = regex!(
        "(?:implicit declaration of function|call to undeclared (?:library )?function\
         |implicitly declaring library function) '([0-9A-Za-z_]+)'"
    );
    undeclared.captures_iter(log).filter_map(|found| Some(found.get(1)?.as_str()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_has_its_own_words_for_a_missing_name() {
        for log in [
            "main.c:(.text+0x9): undefined reference to `twice'",
            "ld.lld: error: undefined symbol: twice",
            "Undefined symbols for architecture arm64:\n  \"_twice\", referenced from:\n      _main in main.o",
            "ld: Undefined symbols:\n  _twice, referenced from:\n      _main in main.o",
        ] {
            assert_eq!(Vec::from_iter(undefined_symbols(log)), ["twice"], "{log}");
        }
    }
}
