//! One game, shown as the lab's `player_test` would show it.

use std::fmt::Write;

use anyhow::Context;
use farnarkle_submission::{Foul, Move};
use farnarkle_tournament::{Entrant, Referee, Round};
use farnarkle_transcript::printable;

use crate::output::print;

pub(super) fn run(
    referee: &Referee,
    entrants: &[Entrant],
    pseudonyms: &[String],
    name: &str,
    rounds: &[Round],
    number: usize,
) -> anyhow::Result<bool> {
    let found = entrants
        .iter()
        .position(|entrant| entrant.name == name)
        .or(pseudonyms.iter().position(|other| other == name));
    let entrant = &entrants[found.with_context(|| format!("no entrant is called {name:?}"))?];
    let round = rounds
        .get(number.wrapping_sub(1))
        .with_context(|| format!("--round must be from 1 to {}", rounds.len()))?;
    let game = referee.play(entrant, *round)?;

    let mut text = format!("Hidden guess is: {}\n", round.secret);
    for (number, Move { printed, turn }) in (1..).zip(&game.moves) {
        writeln!(
            text,
            "{}Player guess for turn {number}: {}\n{}",
            quoted(printed),
            turn.guess,
            turn.score
        )?;
    }
    text += &quoted(&game.printed);
    match &game.foul {
        None => writeln!(text, "Player took {} turns to guess code.", game.moves.len())?,
        Some(Foul::NotStarted(why)) => {
            writeln!(text, "Player could not play {}: {}.", round.rules, printable(why.as_bytes()))?
        }
        Some(foul) => writeln!(
            text,
            "Player lost on {}: {foul}. That counts as {} turns.",
            round.rules,
            round.penalty()
        )?,
    }
    print(text)?;
    Ok(game.foul.is_none())
}

/// The entrant's own lines, marked so that none can pass for the referee's.
fn quoted(printed: &[u8]) -> String {
    const MOST_LINES: usize = 10_000;
    let mut lines = printed.split_inclusive(|&byte| byte == b'\n');
    let text: String = lines
        .by_ref()
        .take(MOST_LINES)
        .map(|line| format!("| {}\n", printable(line.trim_ascii_end())))
        .collect();
    match lines.count() {
        0 => text,
        more => format!("{text}| ... and {more} more lines\n"),
    }
}
