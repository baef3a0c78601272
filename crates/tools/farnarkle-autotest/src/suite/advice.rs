//! What to tell a student about a failure, in the terms of their own language.

use farnarkle_core::Rules;
use farnarkle_submission::{Exercise, Language};

use crate::report::{Failure, Fault};

/// Advice for C, and for Rust.
#[derive(Clone, Copy)]
pub(crate) struct Hint(pub(super) &'static str, pub(super) &'static str);

impl Hint {
    pub(super) const fn both(text: &'static str) -> Hint {
        Hint(text, text)
    }

    pub(super) fn in_language(self, language: Language) -> &'static str {
        if language == Language::Rust { self.1 } else { self.0 }
    }
}

/// Gives a failure that has no advice yet the advice for its kind.
pub(super) fn by_fault(failure: Failure, exercise: Exercise, language: Language) -> Failure {
    let hint = match failure.fault {
        _ if !failure.hint.is_empty() => return failure,
        Fault::Answer | Fault::Build => return failure,
        Fault::Status if exercise == Exercise::Play => Hint(
            "The output is right. main must also return 0 after a win: any other number means failure.",
            "The output is right. After a win, let main return: any exit status but 0 means failure.",
        ),
        Fault::Status | Fault::Quit => Hint(
            "A function should return to its caller. exit ends the whole program.",
            "A function should return to its caller. std::process::exit ends the whole program.",
        ),
        Fault::Stderr => Hint(
            "The output is right, but nothing may go to stderr. Take out any fprintf(stderr, ...).",
            "The output is right, but nothing may go to stderr. Take out any eprintln! or dbg!.",
        ),
        Fault::Crash => Hint(
            "Check that every array index stays in range, and that every variable has a value before it is used.",
            "A panic stops the program. Look on that line for an unwrap, an index, a subtraction that can go below 0, or a todo!().",
        ),
        Fault::Endless | Fault::Flood => Hint::both("Look for a loop that never ends."),
        Fault::Waiting => Hint::both(
            "The program stopped to wait. Look for a pause or a read that it does not need.",
        ),
        Fault::Greedy => Hint::both("Look for something that grows each time round a loop."),
    };
    failure.hint(hint.in_language(language))
}

/// On another board, code that is right on the lab's has one likely fault.
pub(super) fn blame_constants(failure: Failure, rules: Rules) -> Failure {
    let hint = format!(
        "This test changes N_TILES to {} and MAX_TILE to {}. Look for a hard-coded 4 or 8, or for code that \
         only suits those numbers.",
        rules.n_tiles(),
        rules.max_tile(),
    );
    Failure { reason: format!("{} on {rules}", failure.reason), ..failure.hint(hint) }
}
