//! The counterpart of `player_test.c`.

mod options;

use std::io::{Write, stdout};
use std::process::ExitCode;

use anyhow::Context;
use farnarkle_core::{MAX_TURNS, play};
use farnarkle_io::print_tiles;
use farnarkle_score::score;

#[derive(Debug, thiserror::Error)]
#[error("Player did not guess code in {MAX_TURNS} turns.")]
struct OutOfTurns;

fn main() -> ExitCode {
    farnarkle_io::run_program(run)
}

fn run(options: options::Options) -> anyhow::Result<ExitCode> {
    let rules = options.board.rules()?;
    let hidden = options.secret.hidden(rules).context("--hidden")?;
    let opening = options.opening(rules)?;
    options.strategy.check(rules)?;

    write!(stdout(), "Hidden guess is: ")?;
    print_tiles(&mut stdout(), &hidden)?;
    let game = play(
        |turn, history| {
            anyhow::ensure!(turn <= MAX_TURNS, OutOfTurns);
            let guess = match opening.get(turn - 1) {
                Some(&guess) => guess,
                None => options.strategy.guess(rules, history)?,
            };
            write!(stdout(), "Player guess for turn {turn}: ")?;
            print_tiles(&mut stdout(), &guess)?;
            Ok(guess)
        },
        |guess| {
            let score = score(&hidden, guess);
            writeln!(stdout(), "{score}")?;
            Ok(score)
        },
    );

    match game {
        Ok(turns) => writeln!(stdout(), "Player took {turns} turns to guess code.")?,
        Err(error) if error.is::<OutOfTurns>() => {
            writeln!(stdout(), "{error}")?;
            return Ok(ExitCode::FAILURE);
        }
        Err(error) => return Err(error),
    }
    Ok(ExitCode::SUCCESS)
}
