//! The person guesses, and the computer holds the secret.

use farnarkle_core::{MAX_TURNS, Tiles, Turn};
use farnarkle_score::score;

use crate::game::{Ending, Reply, Table};
use crate::output::print;

const HELP: &str = "\
A farnarkle (●) is a right tile in the right place. An arkle (○) is a right tile in the wrong place.
  1234, 1 2 3 4 or 1,2,3,4   make a guess, in your own symbols if you named some
  hint                       see how many secrets are left, and the best guess
  undo                       take back your last guess
  give up                    see the secret
";

pub(super) fn play(table: &mut Table, secret: &Tiles) -> anyhow::Result<Ending> {
    while !table.is_won() {
        if table.turns.len() == MAX_TURNS {
            print(format_args!("That was the last of {MAX_TURNS} turns.\n"))?;
            return Ok(Ending::GaveUp);
        }
        let line = match table.ask(&format!("Turn {}: ", table.turns.len() + 1))? {
            Reply::Line(line) => line,
            Reply::Leave(ending) => return Ok(ending),
        };
        match line.as_str() {
            "" => {}
            "help" | "?" => print(HELP)?,
            "undo" => table.undo()?,
            "hint" => _ = table.advise()?,
            line => match table.notation.guess(line) {
                Ok(guess) => table.add(Turn { guess, score: score(secret, &guess) })?,
                Err(reason) => print(format_args!(
                    "That is not a guess: {reason}. Try again, or type help.\n"
                ))?,
            },
        }
    }
    Ok(Ending::Won)
}
