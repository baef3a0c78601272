//! The computer guesses, and the person holds the secret and types the scores.

use std::io;

use farnarkle_coach::{Advice, parse_score};
use farnarkle_core::Turn;

use crate::game::{Ending, Reply, Table};
use crate::output::print;

const HELP: &str = "\
A farnarkle (●) is a right tile in the right place. An arkle (○) is a right tile in the wrong place.
  1 2         score this guess: 1 farnarkle and 2 arkles, also written 1A2B or BWW
  fix 3 1 2   change the score of turn 3 to 1 farnarkle and 2 arkles
  undo        take back your last score
  hint        see which secrets the computer thinks are left
  give up     stop
";

pub(super) fn play(table: &mut Table) -> anyhow::Result<Ending> {
    loop {
        let advice = table.coach.advise(&table.turns)?;
        let prompt = match &advice {
            // A win can be mistyped too, so it stands only once it fits the other turns.
            Advice::Hint(_) if table.is_won() => return Ok(Ending::Won),
            Advice::Hint(hint) => {
                let number = table.turns.len() + 1;
                format!(
                    "Turn {number}: is it {}? Farnarkles and arkles: ",
                    table.notation.spell(&hint.guess)
                )
            }
            Advice::Conflict(conflict) => {
                print(advice.spelt(&table.notation))?;
                let yes = if conflict.correction.is_some() { "yes to change that, " } else { "" };
                format!("Type {yes}fix TURN FARNARKLES ARKLES, or undo: ")
            }
        };
        loop {
            match table.ask(&prompt)? {
                Reply::Leave(ending) => return Ok(ending),
                Reply::Line(line) if obey(table, &advice, &line)? => break,
                Reply::Line(_) => {}
            }
        }
    }
}

/// Does what a line says, and returns whether the turns have changed.
fn obey(table: &mut Table, advice: &Advice, line: &str) -> io::Result<bool> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    match (word, advice) {
        ("", _) => {}
        ("help" | "?", _) => print(HELP)?,
        ("undo", _) => return table.undo().map(|()| true),
        ("fix", _) => return table.fix(rest),
        (_, Advice::Hint(_)) if line == "hint" => print(advice.spelt(&table.notation))?,
        (_, Advice::Hint(hint)) => match parse_score(table.notation.rules(), line) {
            Ok(score) => return table.add(Turn { guess: hint.guess, score }).map(|()| true),
            Err(reason) => print(format_args!("That is not a score: {reason}.\n"))?,
        },
        (_, Advice::Conflict(conflict)) => match (line, conflict.correction) {
            ("yes" | "y", Some(correction)) => return table.correct(correction).map(|()| true),
            _ => print(
                "The game cannot go on until a score changes. \"fix 2 1 0\" gives turn 2 the score 1 0.\n",
            )?,
        },
    }
    Ok(false)
}
