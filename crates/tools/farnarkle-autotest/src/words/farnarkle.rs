//! The words for what only Farnarkle's own tests find.

use farnarkle_cc::listed;
use farnarkle_submission::Foul;

use crate::failure::evidence::{Code, Run};
use crate::farnarkle::mistakes::{CHANGED_ITS_ARGUMENTS, Case, Miscount, Mistake, NO_VALUE};
use crate::farnarkle::patterns::Pattern;

/// The most turns of a history that a failure shows.
const TURNS_SHOWN: usize = 12;

pub(super) const READS_AHEAD: &str = "your player reads turns that have not been played. Those hold zeros here and in \
    player_test, but nothing promises that, and with other numbers there it played differently. On turn n, \
    only rows 0 to n - 2 have been played.";

pub(super) fn name(mistake: &Mistake) -> String {
    match mistake {
        Mistake::Printed(_) => "printed something".to_owned(),
        Mistake::Count(count) if count.found == CHANGED_ITS_ARGUMENTS => {
            "changes its arguments".to_owned()
        }
        Mistake::Count(_) => "wrong count".to_owned(),
        Mistake::MissedSecret { .. } => "missed the only possible secret".to_owned(),
        Mistake::Foul(foul) => foul.to_string(),
    }
}

/// Which case failed, and the heading for anything that was printed in it.
pub(super) fn case(case: &Case) -> (String, &'static str) {
    match case {
        Case::Pair([a, b]) => {
            (format!("It happened on this pair:\n    {a}\n    {b}\n"), "It printed")
        }
        Case::AmongCalls(calls) => (format!("It happened within {calls} calls.\n"), "It printed"),
        Case::Game { secret, turns, .. } => {
            let mut text =
                format!("The secret was {secret}, and it was turn {}.\n", turns.len() + 1);
            for (number, [guess, score]) in (1..).zip(turns).take(TURNS_SHOWN) {
                text += &format!("    turn {number}: {guess} scored {score}\n");
            }
            if turns.len() > TURNS_SHOWN {
                text += "    ...\n";
            }
            (text, "The player printed")
        }
    }
}

pub(super) fn pattern(mistake: &Mistake) -> String {
    let Some(pattern) = mistake.pattern() else { return String::new() };
    let sentence = match pattern {
        Pattern::Zero => "Every wrong answer is 0.",
        Pattern::StopsAtOne => "It is wrong only when the count is over 1, and then it returns 1.",
        Pattern::IncludesFarnarkles => {
            "Every wrong answer is the arkles plus the farnarkles. A farnarkle is not an arkle too."
        }
        Pattern::LeavesOutTheFirst => {
            "It is wrong only when the first tiles match, and then it is 1 too low."
        }
        Pattern::LeavesOutTheLast => {
            "It is wrong only when the last tiles match, and then it is 1 too low."
        }
        Pattern::CountsARepeatTwice => {
            "It is wrong only when a tile is repeated, and then it is too high. No tile may be counted twice."
        }
        Pattern::HasARepeat => "It is wrong only when a tile is repeated.",
        Pattern::OneTooHigh => "Every wrong answer is 1 too high.",
        Pattern::TooHigh => "Every wrong answer is too high.",
        Pattern::TooLow => "Every wrong answer is too low.",
    };
    format!("{sentence}\n")
}

pub(super) fn details(mistake: &Mistake) -> String {
    match mistake {
        Mistake::Count(count) => miscount(count),
        Mistake::MissedSecret { secret, guess } => {
            format!("Only {secret} fits those scores, and the player guessed {guess}.\n")
        }
        Mistake::Printed(_) | Mistake::Foul(_) => String::new(),
    }
}

fn miscount(
    Miscount { function, pair: [a, b], found, right, n_wrong, n_tried, .. }: &Miscount,
) -> String {
    let text =
        format!("It fails on {n_wrong} of {n_tried} pairs. The simplest is:\n    {a}\n    {b}\n");
    let found = match *found {
        CHANGED_ITS_ARGUMENTS => return text,
        NO_VALUE => "(no value)",
        100 => "100 or more",
        -100 => "-100 or less",
        count => &count.to_string(),
    };
    format!("{text}{function} returned {found}, and should return {right}.\n")
}

pub(super) fn aside(run: Option<&Run>, code: &Code) -> String {
    let is_a_puzzle =
        matches!(run, Some(Run::Farnarkle { case: Case::Game { is_a_puzzle: true, .. }, .. }));
    if !is_a_puzzle || code.variables.is_empty() {
        return String::new();
    }
    format!(
        "This test starts in the middle of a game: it calls your function once, with guesses that it did\n\
         not make. So a static or global variable holds nothing from the earlier turns, and your file has {}.\n",
        listed(code.variables.iter().map(String::as_str))
    )
}

pub(super) fn hint(mistake: &Mistake) -> Option<&'static str> {
    Some(match mistake {
        Mistake::Count(_) => "Score this pair on paper, then follow your code with it.",
        Mistake::MissedSecret { .. } => {
            "Would your guess, if it were the secret, have given every one of those scores?"
        }
        Mistake::Foul(Foul::Unset) => {
            "Every element of guess needs a value before the function returns, on every turn."
        }
        Mistake::Foul(Foul::Invalid(_) | Foul::NotStarted(_)) => "Tiles go from 1 to MAX_TILE.",
        Mistake::Foul(Foul::OutOfTurns(_)) => "Does each guess make use of the scores so far?",
        Mistake::Foul(Foul::Ended(_)) | Mistake::Printed(_) => return None,
    })
}
