//! The start of a failure's report: its cause, or the best sign of one.

use farnarkle_cc::listed;

use super::diagnosis::in_full;
use crate::failure::Failure;
use crate::failure::cause::{Cause, Clue, Quote};
use crate::failure::symptom::{Likeness, Symptom};

const NO_VALUE: &str = "A variable is used before it is given a value. C does not start a local variable, an \
    array or memory from malloc at 0: it holds whatever was there before.";

pub(super) fn lead(failure: &Failure) -> String {
    if failure.is_put_down_to_constants() {
        return about_constants(&failure.evidence.blamed_constants) + "\n";
    }
    let variables = failure.evidence.code.as_ref().map_or(&[][..], |code| &code.variables);
    let own = match &failure.cause {
        Some(cause) => about_cause(cause, variables),
        None => about_symptom(&failure.symptom),
    };
    match failure.clue() {
        None => own,
        Some(Clue::RunsACommand(Quote { place, text })) => format!(
            "system, at {place}, runs another program, and that printed an error. Commands such as pause and \
             cls exist only on Windows.\n    {text}\n"
        ),
        Some(Clue::StrayText(Quote { place, text })) => {
            format!("{own}The text where it first differs is at {place}:\n    {text}\n")
        }
        Some(Clue::NeverCalls { file, names }) => {
            let names = listed(names.iter().map(String::as_str));
            format!("{file} never calls {names}, which the lab gives it.\n{own}")
        }
        Some(Clue::CallsExit(Quote { place, text })) => {
            format!("{own}exit ends the whole program, and it is called at {place}:\n    {text}\n")
        }
    }
}

pub(super) fn about_constants(changes: &[(String, u32, u32)]) -> String {
    let new: Vec<String> =
        changes.iter().map(|(name, _, new)| format!("{name} to {new}")).collect();
    let old: Vec<String> = changes.iter().map(|(_, old, _)| old.to_string()).collect();
    format!(
        "This test changes {}, and with the usual numbers it passes. Look for a hard-coded {}, or for code \
         that only suits {}.",
        listed(new.iter().map(String::as_str)),
        old.join(" or "),
        if old.len() == 1 { "that number" } else { "those numbers" },
    )
}

fn about_symptom(symptom: &Symptom) -> String {
    match symptom {
        Symptom::Output(output) if output.likeness == Likeness::Slip => {
            "The output differs only in spacing, letter case or punctuation.\n".to_owned()
        }
        Symptom::Output(output) if output.likeness == Likeness::Extra => {
            "All of the right output is there, with more besides.\n".to_owned()
        }
        Symptom::Stopped(diagnosis) => in_full(diagnosis, &[]),
        _ => String::new(),
    }
}

/// `variables` are those of the student's that last from one call to the next.
fn about_cause(cause: &Cause, variables: &[String]) -> String {
    let sentence = match cause {
        Cause::Diagnosed { diagnosis, quotes, is_unset: false } => {
            return in_full(diagnosis, quotes);
        }
        Cause::Diagnosed { diagnosis, quotes, .. } => &(in_full(diagnosis, quotes) + NO_VALUE),
        Cause::StoppedAt(Quote { place, text }) => {
            &format!("When it was stopped, it was running {place}:\n    {text}")
        }
        Cause::NoValue => NO_VALUE,
        Cause::StaticLocals(lines) => {
            let lines: String =
                lines.iter().map(|it| format!("\n    {}: {}", it.place, it.text)).collect();
            &format!(
                "A static variable keeps its value between calls. This test passes once static is taken off:{lines}"
            )
        }
        Cause::NeedsOwnFiles => {
            "This test passes when it is built with your other files. Here it was built with our versions of\n\
             them, so your own build may never do what is shown below."
        }
        Cause::IgnoresEndOfInput => {
            "It never stops once its input has ended. After a read has failed, asking again cannot help."
        }
        Cause::Driver(said) => said,
        Cause::Unsteady => {
            "Your tests passed on correct code, and later failed on it. They must pass every time."
        }
        Cause::TiedToABuild => {
            "Your tests passed on correct code, and then failed on another build of it.\n\
             They must pass every time, however that code is compiled."
        }
        Cause::CaughtOnce => {
            "Your tests failed on one build of this fault, and passed on another. They must fail on both."
        }
        Cause::Prints => "The function should only return its count, and print nothing.",
        Cause::ChangesItsArguments => {
            "The function changes an array that it is given. An array parameter is the caller's own array, \
             and the caller still needs it."
        }
        Cause::Remembers => {
            "The pair below gets the right count when it is the only one. So the answer depends on \
             something that is left from earlier calls."
        }
    };
    if *cause == Cause::Remembers && !variables.is_empty() {
        let variables = listed(variables.iter().map(String::as_str));
        return format!(
            "{sentence}\nA static or global variable keeps its value between calls, and your file has {variables}.\n"
        );
    }
    format!("{sentence}\n")
}
