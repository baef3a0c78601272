//! Reading what a compiler or a linker said. Each pattern covers gcc, clang and Apple's tools.

use lazy_regex::{regex, regex_is_match};

/// The names that a linker could not find.
pub fn undefined_symbols(log: &str) -> impl Iterator<Item = &str> {
    let undefined =
        regex!(r#"(?:undefined reference to [`']|undefined symbol: |^\s*"_)((?-u:\w)+)"#);
    log.lines().filter_map(|line| Some(undefined.captures(line)?.get(1)?.as_str()))
}

/// Whether a linker found two of `main`.
pub fn has_a_second_main(log: &str) -> bool {
    regex_is_match!(r"(?:multiple definition of|duplicate symbol:?) [`']?_?main(?-u:\b)", log)
}

/// Whether a compiler found that a function does not match its prototype.
pub fn has_conflicting_types(log: &str, function: &str) -> bool {
    log.contains(&format!("conflicting types for '{function}'"))
}

/// The log without the warnings at its start, which can push the error out of sight.
pub fn from_first_error(log: &str) -> String {
    let lines: Vec<&str> = log.lines().collect();
    let first = lines.iter().position(|line| line.contains("error:")).unwrap_or(0);
    lines[first..].join("\n")
}

/// The functions that were called before any declaration of them.
pub(crate) fn undeclared_functions(log: &str) -> impl Iterator<Item = &str> {
    let undeclared = regex!(
        "(?:implicit declaration of function|call to undeclared (?:library )?function\
         |implicitly declaring library function) '([0-9A-Za-z_]+)'"
    );
    undeclared.captures_iter(log).filter_map(|found| Some(found.get(1)?.as_str()))
}
