//! What to tell a student about a failure, in the terms of their own language.

use farnarkle_cc::listed;
use farnarkle_lab::{Language, Part, Variant};

use crate::failure::{Failure, Fault};

/// One of two texts: the first for C, and the second for Rust.
fn in_language(texts: [&str; 2], language: Language) -> &str {
    texts[usize::from(language == Language::Rust)]
}

/// Gives a failure that has no advice yet the advice for its kind.
pub(super) fn by_fault(failure: Failure, part: &Part, language: Language) -> Failure {
    let hints = match failure.fault {
        _ if !failure.hint.is_empty() || failure.is_explained() => return failure,
        Fault::Answer | Fault::NoValue | Fault::OwnTests | Fault::Build => return failure,
        Fault::Status(status) if part.has_main() => {
            let way =
                in_language(["main must also return", "the program must also exit with"], language);
            return failure.hint(format!(
                "The output is right, and {way} {status} here. An exit status of 0 means success, and any other failure."
            ));
        }
        Fault::Status(_) | Fault::Quit => [
            "A function should return to its caller. exit ends the whole program.",
            "A function should return to its caller. std::process::exit ends the whole program.",
        ],
        Fault::Stderr => ["The output is right, but what went to stderr is not."; 2],
        Fault::Crash => [
            "Check that every array index stays in range, and that every variable has a value before it is used.",
            "A panic stops the program. Look on that line for an unwrap, an index, a subtraction that can go below 0, or a todo!().",
        ],
        Fault::Endless | Fault::Flood => ["Look for a loop that never ends."; 2],
        Fault::Waiting => {
            ["The program stopped to wait. Look for a pause or a read that it does not need."; 2]
        }
        Fault::Greedy => ["Look for something that grows each time round a loop."; 2],
    };
    failure.hint(in_language(hints, language))
}

/// For a test that fails with other constants, where the same passed with the `usual` ones.
pub(super) fn blame_constants(mut failure: Failure, variant: &Variant, usual: &Variant) -> Failure {
    let (mut changes, mut old_values) = (Vec::new(), Vec::new());
    for (name, old, new) in variant.changes_from(usual) {
        changes.push(format!("{name} to {new}"));
        old_values.push(old.to_string());
    }
    let cause = format!(
        "This test changes {}, and with the usual numbers it passes. Look for a hard-coded {}, or for code \
         that only suits {}.",
        listed(changes.iter().map(String::as_str)),
        old_values.join(" or "),
        if old_values.len() == 1 { "that number" } else { "those numbers" },
    );
    if failure.rank() > 1 {
        return failure.caused_by(cause);
    }
    failure.hint = cause;
    failure
}
