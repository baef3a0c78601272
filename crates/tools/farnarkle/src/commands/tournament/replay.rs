//! One game, shown as the lab's `player_test` would show it.

use std::fmt::Write;
use std::path::Path;

use anyhow::Context;
use farnarkle_submission::{Foul, Move};
use farnarkle_tournament::{Entrant, Journal, Referee, Round};
use farnarkle_transcript::printable;

use crate::output::{print, warn};

pub(super) fn find<'a>(
    entrants: &'a [Entrant<'a>],
    pseudonyms: &[String],
    name: &str,
) -> anyhow::Result<&'a Entrant<'a>> {
    let found = entrants
        .iter()
        .position(|entrant| entrant.name == name || printable(entrant.name.as_bytes()) == name)
        .or(pseudonyms.iter().position(|other| other == name));
    Ok(&entrants[found.with_context(|| format!("no entrant is called {name:?}"))?])
}

pub(super) fn run(
    referee: &Referee,
    entrant: &Entrant,
    rounds: &[Round],
    number: usize,
    state: &Path,
) -> anyhow::Result<bool> {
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

    if let Ok(saved) = Journal::read_plan(state).and_then(|plan| plan.rounds()) {
        let difference = if saved.get(number - 1) == Some(round) {
            Journal::difference(state, entrant, (number, *round), &game)
                .with_context(|| state.display().to_string())?
        } else {
            Some(format!(
                "this is not round {number} of the tournament saved in {}",
                state.display()
            ))
        };
        difference.into_iter().for_each(warn);
    }
    Ok(game.foul.is_none())
}

/// The entrant's own lines, marked so that none can pass for the referee's.
fn quoted(printed: &[u8]) -> String {
    const MOST_LINES: usize = 10_000;
    const LONGEST_LINE: usize = 1000;
    let mut lines = printed.split_inclusive(|&byte| byte == b'\n');
    let quote = |line: &[u8]| {
        let cut = if line.len() > LONGEST_LINE { "..." } else { "" };
        format!("| {}{cut}\n", printable(line[..line.len().min(LONGEST_LINE)].trim_ascii_end()))
    };
    let text: String = lines.by_ref().take(MOST_LINES).map(quote).collect();
    match lines.count() {
        0 => text,
        more => format!("{text}| ... and {more} more lines\n"),
    }
}
