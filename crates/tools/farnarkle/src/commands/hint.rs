//! `farnarkle hint`.

use std::fs::File;
use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use anyhow::Context;
use farnarkle_coach::{Advice, Coach, read_history_noting};
use farnarkle_core::Score;
use serde_json::json;

use crate::options::RulesOptions;
use crate::output::{note, print, print_json};

/// Read a game so far, and suggest the next guess
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf '2864 0 1\\n7531 1 1\\n' | farnarkle hint")]
pub(crate) struct Options {
    /// A row for each turn (tiles, farnarkles, arkles), or a pasted transcript [default: stdin]
    file: Option<PathBuf>,
    #[command(flatten)]
    board: RulesOptions,
    /// Print the hint as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let rules = options.board.rules()?;
    let coach = Coach::new(rules)?;
    let on_title =
        |number, title: &str| note(format_args!("Line {number}, {title}, was taken for a title"));
    let history = match options.file.as_ref().filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
            read_history_noting(file, rules, on_title)
                .with_context(|| path.display().to_string())?
        }
        None => {
            if stdin().is_terminal() {
                note(
                    "Type each turn as its tiles, farnarkles and arkles, or paste a game. Then press Ctrl-D.",
                );
            }
            read_history_noting(stdin(), rules, on_title)?
        }
    };

    let advice = coach.advise(&history)?;
    match (&advice, options.json) {
        (Advice::Hint(hint), false) => print(hint)?,
        (Advice::Conflict(conflict), false) => print(conflict)?,
        (Advice::Hint(hint), true) => {
            let secrets = hint
                .secrets
                .as_ref()
                .map(|secrets| secrets.iter().map(|secret| secret.to_vec()).collect::<Vec<_>>());
            print_json(
                &json!({ "candidates": hint.candidates, "guess": *hint.guess, "can_win": hint.can_win, "secrets": secrets }),
            )?;
        }
        (Advice::Conflict(conflict), true) => {
            let turns: Vec<usize> = conflict.turns.iter().map(|(number, _)| *number).collect();
            let correction = conflict.correction.map(|(turn, Score { farnarkles, arkles })| {
                json!({ "turn": turn, "farnarkles": farnarkles, "arkles": arkles })
            });
            print_json(
                &json!({ "candidates": 0, "guess": null, "conflict": turns, "correction": correction }),
            )?;
        }
    }
    Ok(matches!(advice, Advice::Hint(_)))
}
