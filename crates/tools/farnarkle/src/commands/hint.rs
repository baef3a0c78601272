//! `farnarkle hint`.

use std::fs::File;
use std::io::{IsTerminal, stdin, stdout};
use std::path::PathBuf;

use anyhow::Context;
use farnarkle_coach::{Advice, Coach, GameReader, HistoryError, Notation};
use farnarkle_core::{Score, Tiles};
use serde_json::{Value, json};

use crate::game::{Reply, Table};
use crate::options::NotationOptions;
use crate::output::{note, print, print_json};

const HELP: &str = "\
Type a guess and its score, or paste a game. With tiles that are numbers:
  1234 1 2         a turn, also written 1234 1A2B, 1234 BWW or 1234 1 bull 2 cows
  fix 3 1 2        change the score of turn 3
  fix 3 1235 1 2   change all of turn 3
  undo             take back the last turn
  quit             stop, as Ctrl-D does
";

/// Read a game so far, and suggest the next guess
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  printf '2864 0 1\\n7531 1 1\\n' | farnarkle hint\n  \
                        echo '0123 1A2B' | farnarkle hint --symbols 0123456789 --no-repeats")]
pub(crate) struct Options {
    /// A row for each turn (a guess and its score), or a pasted game [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    board: NotationOptions,
    /// Print the hint as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let notation = options.board.notation()?;
    let (coach, mut reader) = (Coach::new(notation.rules())?, GameReader::new(notation.clone()));
    let history = match options.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
            reader.read(&[], file, on_title).with_context(|| path.display().to_string())?
        }
        None if stdin().is_terminal() && stdout().is_terminal() && !options.json => {
            return converse(Table::new(notation)?);
        }
        None => {
            if stdin().is_terminal() {
                note(
                    "Type each turn as a guess and its score, or paste a game. Then press Ctrl-D.",
                );
            }
            reader.read(&[], stdin(), on_title)?
        }
    };

    let advice = coach.advise(&history)?;
    if options.json {
        print_json(&to_json(&advice, &notation))?;
    } else {
        print(advice.spelt(&notation))?;
    }
    Ok(matches!(advice, Advice::Hint(_)))
}

fn on_title(number: usize, title: &str) {
    note(format_args!("Line {number}, {title}, was taken for a title"));
}

/// Advises after each change to the game, until the person leaves.
fn converse(mut table: Table) -> anyhow::Result<bool> {
    print(format_args!("The secret has {}. {HELP}\n", table.notation.describe()))?;
    let mut advice = table.advise()?;
    while let Reply::Line(line) = table.ask("> ")? {
        let before = table.turns.clone();
        match (line.split_once(' ').unwrap_or((&line, "")), &advice) {
            (("help" | "?", ""), _) => print(HELP)?,
            (("hint", ""), _) => _ = table.advise()?,
            (("undo", ""), _) => table.undo()?,
            (("fix", rest), _) => _ = table.fix(rest)?,
            (("yes" | "y", ""), Advice::Conflict(it)) if let Some(correction) = it.correction => {
                table.correct(correction)?;
            }
            _ => match table.reader.read(&before, line.as_bytes(), on_title) {
                Ok(turns) => table.go_on_to(turns)?,
                Err(HistoryError::Line(_, why)) if !line.contains('\n') => {
                    print(format_args!("That is not a turn: {why}. Try again, or type help.\n"))?;
                }
                Err(error) => print(format_args!("None of that was taken: {error}.\n"))?,
            },
        }
        if table.turns != before {
            advice = table.advise()?;
            if let Advice::Conflict(conflict) = &advice {
                let yes = if conflict.correction.is_some() { "yes to change that, " } else { "" };
                print(format_args!("Type {yes}fix TURN SCORE, or undo.\n"))?;
            }
        }
    }
    Ok(matches!(advice, Advice::Hint(_)))
}

fn to_json(advice: &Advice, notation: &Notation) -> Value {
    let tiles = |tiles: &Tiles| match notation.symbols() {
        Some(_) => tiles.iter().map(|&tile| notation.name(tile)).collect(),
        None => json!(**tiles),
    };
    match advice {
        Advice::Hint(hint) => {
            let secrets = hint.secrets.as_ref().map(|all| all.iter().map(tiles).collect::<Value>());
            json!({ "candidates": hint.candidates, "guess": tiles(&hint.guess), "can_win": hint.can_win, "secrets": secrets })
        }
        Advice::Conflict(conflict) => {
            let turns: Vec<usize> = conflict.turns.iter().map(|(number, _)| *number).collect();
            let correction = conflict.correction.map(|(turn, Score { farnarkles, arkles })| {
                json!({ "turn": turn, "farnarkles": farnarkles, "arkles": arkles })
            });
            json!({ "candidates": 0, "guess": null, "conflict": turns, "correction": correction })
        }
    }
}
