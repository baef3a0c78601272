//! The report of one failure. Its pieces are whole lines, and come in this order:
//!
//! ```text
//! lead       the cause, or the best sign of one
//! warnings   the compiler's, and what another test found
//! account    what went in, what came out, and how that differs from what is right
//! asides     what else was seen
//! hint       what to look at, which is no claim about the cause
//! ```

use farnarkle_cc::{Warning, listed, without_filler};
use farnarkle_transcript::{excerpt, printable};

use super::advice::hint;
use super::diagnosis::summary;
use super::lead::lead;
use super::{farnarkle, run, written};
use crate::failure::cause::Cause;
use crate::failure::evidence::Run;
use crate::failure::symptom::{Kind, Symptom};
use crate::failure::{Failure, Rank};

const MOST_WARNINGS: usize = 4;
const LONGEST_WARNING: usize = 200;

/// A few words, for the test's own line.
pub(crate) fn reason(failure: &Failure) -> String {
    let reason = match (&failure.cause, failure.symptom.kind()) {
        (Some(Cause::NoValue), _) => "uses a variable that has no value".to_owned(),
        (Some(Cause::NeedsOwnFiles), _) => "works only with your other files".to_owned(),
        (Some(Cause::Diagnosed { diagnosis, is_unset: true, .. }), _) => {
            let place = diagnosis.place.as_ref().map(|place| format!(", at {place}"));
            format!("uses a variable that has no value{}", place.unwrap_or_default())
        }
        (Some(Cause::Diagnosed { diagnosis, .. }), Kind::Crash) => {
            format!("crashed: {}", summary(diagnosis))
        }
        (Some(Cause::Diagnosed { diagnosis, .. }), Kind::Answer) => summary(diagnosis),
        _ => name(&failure.symptom),
    };
    match failure.evidence.variant.as_str() {
        "" => reason,
        variant => format!("{reason} on {variant}"),
    }
}

fn name(symptom: &Symptom) -> String {
    match symptom {
        Symptom::Unreadable(_) => "the folder cannot be read".to_owned(),
        Symptom::NotBuilt(failure) => failure.cause.clone(),
        Symptom::Ended(ending) => ending.to_string(),
        Symptom::Stopped(diagnosis) => format!("crashed: {}", summary(diagnosis)),
        Symptom::Leaked(diagnosis) => summary(diagnosis),
        Symptom::Output(_) => "incorrect output".to_owned(),
        Symptom::Stderr { .. } => "incorrect output on stderr".to_owned(),
        Symptom::Status { ending, expected, .. } => format!("{ending}, expected {expected}"),
        Symptom::Lines { n_lines, n_missing, .. } => {
            format!("{} of {n_lines} lines are right", n_lines - n_missing)
        }
        Symptom::File { name, fault } => written::name(name, fault),
        Symptom::WentOn => "went on when it should have stopped".to_owned(),
        Symptom::Misbehaved => "incorrect behaviour".to_owned(),
        Symptom::OwnTestsFail { is_handout: true, .. } => {
            "your tests fail on your own code".to_owned()
        }
        Symptom::OwnTestsFail { is_handout: false, .. } => {
            "your tests fail on correct code".to_owned()
        }
        Symptom::OwnTestsMiss { .. } => "your tests miss a fault".to_owned(),
        Symptom::Farnarkle(mistake) => farnarkle::name(mistake),
        Symptom::Withheld { kind, is_near_miss } => name_of_kind(*kind, *is_near_miss).to_owned(),
    }
}

/// The fixed list from which a student learns how a hidden test failed.
fn name_of_kind(kind: Kind, is_near_miss: bool) -> &'static str {
    match kind {
        Kind::Answer | Kind::Stderr if is_near_miss => {
            "incorrect spacing, letter case or punctuation"
        }
        Kind::Answer | Kind::NoValue | Kind::OwnTests | Kind::Stderr => "incorrect output",
        Kind::Status | Kind::Quit => "incorrect exit status",
        Kind::Crash => "crashed",
        Kind::Leak => "leaked memory",
        Kind::Endless | Kind::Waiting => "ran out of time",
        Kind::Flood => "printed too much",
        Kind::Greedy => "used too much memory, disk or processes",
        Kind::Build => "did not build",
    }
}

/// All that there is to say, but for any warnings, asides or hint that `is_new` refuses.
pub(super) fn whole(failure: &Failure, mut is_new: impl FnMut(&str) -> bool) -> String {
    let hint = hint(failure).map(|hint| hint + "\n").unwrap_or_default();
    let once = |text: String| if is_new(&text) { text } else { String::new() };
    let [warnings, asides, hint] = [warnings(failure), asides(failure), hint].map(once);
    format!("{}{warnings}{}{asides}{hint}", lead(failure), account(failure))
}

/// What was seen, for someone who needs no advice.
pub(crate) fn without_advice(failure: &Failure) -> String {
    lead(failure) + &account(failure)
}

fn account(failure: &Failure) -> String {
    let plain = |text: String| match failure.cause {
        Some(Cause::NoValue) => without_filler(&text).unwrap_or(text),
        _ => text,
    };
    plain(run::describe(&failure.evidence)) + &run::model(failure) + &plain(details(failure))
}

fn details(failure: &Failure) -> String {
    if let Some(Run::Terminal { difference: Some(difference), .. }) = &failure.evidence.run {
        return difference.to_string();
    }
    match &failure.symptom {
        Symptom::Unreadable(why) => format!("{why}\n"),
        Symptom::NotBuilt(failure) if !failure.log.is_empty() => {
            format!("The compiler said:\n{}", excerpt(failure.log.as_bytes()))
        }
        Symptom::Output(output) => output.difference.to_string(),
        Symptom::Stderr { difference, .. } => difference.to_string(),
        Symptom::Lines { missing, .. } => {
            format!("These lines are missing, or out of order:\n{missing}")
        }
        Symptom::File { name, fault } => written::details(name, fault),
        Symptom::OwnTestsMiss { name, description } if description.is_empty() => {
            format!("Your tests all pass on a wrong version, which the lab calls {name}.\n")
        }
        Symptom::OwnTestsMiss { description, .. } => {
            format!("Your tests all pass on a version with this fault:\n    {description}\n")
        }
        Symptom::Farnarkle(mistake) => farnarkle::pattern(mistake) + &farnarkle::details(mistake),
        Symptom::Withheld { .. } => "This test's input and output are not shown.\n".to_owned(),
        _ => String::new(),
    }
}

fn warnings(failure: &Failure) -> String {
    let own = quoted("The compiler warns:", &failure.serious_warnings());
    let Some((label, other)) = failure.see_also.as_deref() else { return own };
    let finding = match (other.rank(), &other.symptom) {
        (Rank::Unexplained, Symptom::Farnarkle(mistake)) => farnarkle::pattern(mistake),
        _ => lead(other),
    };
    let pointer = format!("Test {label} found something that may be behind this too:\n{finding}");
    if other.rank() == Rank::ExplainedCrash { pointer + &own } else { own + &pointer }
}

fn asides(failure: &Failure) -> String {
    let Some(code) = &failure.evidence.code else { return String::new() };
    let (minor, serious): (Vec<_>, Vec<_>) = code.warnings.iter().partition(|it| it.is_minor);
    let mut text = quoted("The compiler also warns, though this may not matter:", &minor);
    if failure.symptom.is_near_miss() {
        text += &quoted("The compiler warns:", &serious);
    }
    text += &farnarkle::aside(failure.evidence.run.as_ref(), code);
    if !code.built_from.is_empty() {
        text += &format!(
            "This was built from {}.\n",
            listed(code.built_from.iter().map(String::as_str))
        );
    }
    for (program, file) in &code.unwritten {
        text += &format!("{program} needs {file} too, which you have not written yet.\n");
    }
    text
}

pub(super) fn quoted(heading: &str, warnings: &[&Warning]) -> String {
    if warnings.is_empty() {
        return String::new();
    }
    let mut text = format!("{heading}\n");
    for line in warnings.iter().take(MOST_WARNINGS).flat_map(|warning| warning.text.lines()) {
        let line: String = line.replace('\t', "    ").chars().take(LONGEST_WARNING).collect();
        text += &format!("    {}\n", printable(line.as_bytes()));
    }
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.len() - MOST_WARNINGS;
        text += &format!("    and {more} more, which cc -Wall -Wextra -Wshadow shows\n");
    }
    text
}
