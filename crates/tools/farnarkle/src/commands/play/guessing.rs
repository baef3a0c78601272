//! The person guesses, and the computer holds the secret.

use farnarkle_coach::{Advice, parse_guess};
use farnarkle_core::{MAX_TURNS, Tiles, Turn};
use farnarkle_score::score;

use super::{Stop, Table};
use crate::output::print;

const HELP: &str = "\
A farnarkle (●) is a right tile in the right place. An arkle (○) is a right tile in the wrong place.
  1234, 1 2 3 4 or 1,2,3,4   make a guess
  hint                       see how many secrets are left, and the best guess
  undo                       take back your last guess
  give up                    see the secret
";

pub(super) fn play(table: &Table, secret: &Tiles) -> Result<(), Stop> {
    let master = |&guess: &Tiles| {
        let turn = Turn { guess, score: score(secret, &guess) };
        table.add(turn)?;
        Ok(turn.score)
    };
    farnarkle_core::play(|_, _| ask_for_guess(table), master).map(drop)
}

fn ask_for_guess(table: &Table) -> Result<Tiles, Stop> {
    loop {
        let number = table.turns.borrow().len() + 1;
        if number > MAX_TURNS {
            print(format_args!("That was the last of {MAX_TURNS} turns.\n"))?;
            return Err(Stop::GaveUp);
        }
        match table.ask(&format!("Turn {number}: "))?.as_str() {
            "" => {}
            "help" | "?" => print(HELP)?,
            "undo" => table.undo()?,
            "hint" => match table.coach.advise(&table.turns.borrow())? {
                Advice::Hint(hint) => print(hint)?,
                Advice::Conflict(conflict) => print(conflict)?,
            },
            line => match parse_guess(table.rules, line) {
                Ok(guess) => return Ok(guess),
                Err(reason) => print(format_args!(
                    "That is not a guess: {reason}. Try again, or type help.\n"
                ))?,
            },
        }
    }
}
