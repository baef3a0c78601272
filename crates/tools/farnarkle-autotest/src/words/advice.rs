//! What to tell a student to look at, in the terms of their own language.

use farnarkle_lab::Language;

use super::farnarkle;
use super::lead::about_constants;
use crate::failure::Failure;
use crate::failure::cause::{Cause, Clue};
use crate::failure::evidence::Code;
use crate::failure::symptom::{Kind, Symptom};

const NEEDS_OWN_FILES: &str = "Each file must work with any correct version of the others. Does this one rely on a \
    shared variable, or on something extra that another of your functions prints or returns?";

/// Beside better evidence, general advice would only be a guess. A lab's hint for the very test is not.
pub(super) fn hint(failure: &Failure) -> Option<String> {
    let evidence = &failure.evidence;
    if !evidence.blamed_constants.is_empty() && !failure.is_put_down_to_constants() {
        return Some(about_constants(&evidence.blamed_constants));
    }
    let has_better =
        matches!(failure.clue(), Some(Clue::RunsACommand(_) | Clue::NeverCalls { .. }))
            || failure.is_put_down_to_constants()
            || failure.see_also.is_some()
            || (evidence.is_a_repeat && evidence.code.is_some())
            || (!failure.serious_warnings().is_empty() && failure.kind() != Kind::OwnTests);
    let lab_hint = evidence.lab_hint.as_ref();
    let own_hint = lab_hint.filter(|hint| hint.is_for_this_test).map(|hint| hint.text.as_str());
    if matches!(failure.clue(), Some(Clue::StrayText(_))) || (has_better && own_hint.is_none()) {
        return None;
    }
    let particular = match failure.cause {
        None | Some(Cause::StoppedAt(_)) => {
            lab_hint.map(|hint| &*hint.text).or(for_symptom(&failure.symptom))
        }
        Some(Cause::Diagnosed { .. }) => for_symptom(&failure.symptom),
        Some(Cause::NeedsOwnFiles) => Some(NEEDS_OWN_FILES),
        Some(_) => own_hint,
    };
    match (particular, &evidence.code) {
        (Some(hint), _) => Some(hint.to_owned()),
        (None, Some(code)) if !failure.is_pinned_down() => for_kind(failure, code),
        _ => None,
    }
}

fn for_symptom(symptom: &Symptom) -> Option<&str> {
    match symptom {
        Symptom::NotBuilt(failure) => Some(&*failure.advice).filter(|advice| !advice.is_empty()),
        Symptom::OwnTestsFail { is_handout: true, .. } => {
            Some("Either that test expects the wrong answer, or it has found a fault.")
        }
        Symptom::OwnTestsFail { is_handout: false, .. } => Some(
            "This was built with the lab's own versions of the other files, so check what that test \
             expects. Your tests earn nothing until they all pass on those, and main returns 0.",
        ),
        Symptom::Leaked(_) => Some(
            "Each block from malloc needs one call of free, before the last pointer to it is lost.",
        ),
        Symptom::Farnarkle(mistake) => farnarkle::hint(mistake),
        _ => None,
    }
}

fn for_kind(failure: &Failure, code: &Code) -> Option<String> {
    let choose = |c, rust| if code.language == Language::Rust { rust } else { c };
    let hint = match (failure.kind(), &failure.symptom) {
        (Kind::Answer | Kind::NoValue | Kind::OwnTests | Kind::Leak | Kind::Build, _) => {
            return None;
        }
        (Kind::Status, Symptom::Status { expected, .. }) if code.has_main => &format!(
            "The output is right, and {} {expected} here. An exit status of 0 means success, and any other failure.",
            choose("main must also return", "the program must also exit with")
        ),
        (Kind::Status | Kind::Quit, _) => choose(
            "A function should return to its caller. exit ends the whole program.",
            "A function should return to its caller. std::process::exit ends the whole program.",
        ),
        (Kind::Stderr, _) => "The output is right, but what went to stderr is not.",
        (Kind::Crash, _) => choose(
            "Check that every array index stays in range, and that every variable has a value before it is used.",
            "A panic stops the program. Look on that line for an unwrap, an index, a subtraction that can go below 0, or a todo!().",
        ),
        (Kind::Endless, _) => {
            "Look for a loop that never ends. If there is none, it is too slow for this input."
        }
        (Kind::Flood, _) => "Look for a loop that never ends.",
        (Kind::Waiting, _) => {
            "The program stopped to wait. Look for a pause or a read that it does not need."
        }
        (Kind::Greedy, _) => "Look for something that grows each time round a loop.",
    };
    Some(hint.to_owned())
}
