//! The computer guesses, and the person holds the secret and types the scores.

use std::io;

use farnarkle_coach::{Advice, parse_score};
use farnarkle_core::{Score, Turn};

use crate::game::{Ending, Reply, Table};
use crate::output::print;

const HELP: &str = "\
A farnarkle (●) is a right tile in the right place. An arkle (○) is a right tile in the wrong place.
  1 2         score this guess: 1 farnarkle and 2 arkles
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
                format!("Turn {number}: is it {}? Farnarkles and arkles: ", hint.guess)
            }
            Advice::Conflict(conflict) => {
                print(conflict)?;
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
        ("fix", _) => match read_fix(table, rest) {
            Ok((number, score)) => return fix(table, number, score).map(|()| true),
            Err(reason) => print(format_args!("{reason}.\n"))?,
        },
        (_, Advice::Hint(hint)) if line == "hint" => print(hint)?,
        (_, Advice::Hint(hint)) => match parse_score(table.rules, line) {
            Ok(score) => return table.add(Turn { guess: hint.guess, score }).map(|()| true),
            Err(reason) => print(format_args!("That is not a score: {reason}.\n"))?,
        },
        (_, Advice::Conflict(conflict)) => match (line, conflict.correction) {
            ("yes" | "y", Some((number, score))) => {
                return fix(table, number, score).map(|()| true);
            }
            _ => print(
                "The game cannot go on until a score changes. \"fix 2 1 0\" gives turn 2 the score 1 0.\n",
            )?,
        },
    }
    Ok(false)
}

/// The turn's number and its new score, from the words after `fix`.
fn read_fix(table: &Table, words: &str) -> Result<(usize, Score), String> {
    let (number, score) = words.split_once([' ', ',']).unwrap_or((words, ""));
    let number = number.parse().ok().filter(|number| (1..=table.turns.len()).contains(number));
    let number =
        number.ok_or("Name a turn that has been played, and its score, as in \"fix 1 0 2\"")?;
    let score = parse_score(table.rules, score);
    Ok((number, score.map_err(|reason| format!("That is not a score: {reason}"))?))
}

fn fix(table: &mut Table, number: usize, score: Score) -> io::Result<()> {
    table.turns[number - 1].score = score;
    if table.turns[number - 1].wins() {
        table.turns.truncate(number);
    }
    table.show()
}
