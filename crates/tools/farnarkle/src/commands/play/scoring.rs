//! The computer guesses, and the person holds the secret and types the scores.

use farnarkle_coach::{Advice, Conflict, Hint, parse_score};
use farnarkle_core::{Score, Tiles, Turn};

use super::{Stop, Table};
use crate::output::print;

const HELP: &str = "\
A farnarkle (●) is a right tile in the right place. An arkle (○) is a right tile in the wrong place.
  1 2         score this guess: 1 farnarkle and 2 arkles
  fix 3 1 2   change the score of turn 3 to 1 farnarkle and 2 arkles
  undo        take back your last score
  hint        see which secrets the computer thinks are left
  give up     stop
";

pub(super) fn play(table: &Table) -> Result<(), Stop> {
    loop {
        match farnarkle_core::play(
            |_, _| Ok(advice(table)?.guess),
            |guess| ask_for_score(table, guess),
        ) {
            Ok(_) | Err(Stop::Rewound) => {}
            Err(stop) => return Err(stop),
        }
        // A win can be mistyped too, so it stands only once it fits the other turns.
        advice(table)?;
        if table.turns.borrow().last().is_some_and(Turn::wins) {
            return Ok(());
        }
    }
}

/// The computer's view of the game, once the person has mended any conflict.
fn advice(table: &Table) -> Result<Hint, Stop> {
    loop {
        let advice = table.coach.advise(&table.turns.borrow())?;
        match advice {
            Advice::Hint(hint) => return Ok(hint),
            Advice::Conflict(conflict) => mend(table, &conflict)?,
        }
    }
}

fn ask_for_score(table: &Table, guess: &Tiles) -> Result<Score, Stop> {
    if table.turns.borrow().last().is_some_and(Turn::wins) {
        return Err(Stop::Rewound);
    }
    loop {
        let number = table.turns.borrow().len() + 1;
        let line = table.ask(&format!("Turn {number}: is it {guess}? Farnarkles and arkles: "))?;
        if line == "hint" {
            print(advice(table)?)?;
        } else if let Some(changed) = command(table, &line)? {
            if changed {
                return Err(Stop::Rewound);
            }
        } else {
            match parse_score(table.rules, &line) {
                Ok(score) => {
                    return Ok(table.add(Turn { guess: *guess, score }).map(|()| score)?);
                }
                Err(reason) => print(format_args!("That is not a score: {reason}.\n"))?,
            }
        }
    }
}

/// Asks until some turn has changed.
fn mend(table: &Table, conflict: &Conflict) -> Result<(), Stop> {
    print(conflict)?;
    let accept = if conflict.correction.is_some() { "yes to change that, " } else { "" };
    loop {
        let line = table.ask(&format!("Type {accept}fix TURN FARNARKLES ARKLES, or undo: "))?;
        if let ("yes" | "y", Some((number, score))) = (line.as_str(), conflict.correction) {
            return fix(table, number, score);
        }
        match command(table, &line)? {
            Some(true) => return Ok(()),
            Some(false) => {}
            None => print(
                "The game cannot go on until a score changes. \"fix 2 1 0\" gives turn 2 the score 1 0.\n",
            )?,
        }
    }
}

/// Obeys a line if it is a command, and says whether a turn changed.
fn command(table: &Table, line: &str) -> Result<Option<bool>, Stop> {
    let played = table.turns.borrow().len();
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let (number, score) = rest.split_once([' ', ',']).unwrap_or((rest, ""));
    let number = number.parse().ok().filter(|number| (1..=played).contains(number));
    match (word, number, parse_score(table.rules, score)) {
        ("", ..) => {}
        ("help" | "?", ..) => print(HELP)?,
        ("undo", ..) => return Ok(table.undo().map(|()| Some(true))?),
        ("fix", Some(number), Ok(score)) => return fix(table, number, score).map(|()| Some(true)),
        ("fix", Some(_), Err(reason)) => print(format_args!("That is not a score: {reason}.\n"))?,
        ("fix", None, _) => {
            print("Name a turn that has been played, and its score, as in \"fix 1 0 2\".\n")?
        }
        _ => return Ok(None),
    }
    Ok(Some(false))
}

fn fix(table: &Table, number: usize, score: Score) -> Result<(), Stop> {
    let mut turns = table.turns.take();
    turns[number - 1].score = score;
    if turns[number - 1].wins() {
        turns.truncate(number);
    }
    table.turns.replace(turns);
    Ok(table.show()?)
}
