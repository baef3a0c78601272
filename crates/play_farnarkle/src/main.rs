//! The counterpart of `play_farnarkle.c`.

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use anyhow::Context;
use farnarkle_core::play;
use farnarkle_io::{BoardOptions, ExplainOption, Input, ReadError, prompt, read_tiles};
use farnarkle_random::SecretOptions;
use farnarkle_score::score;

/// Hides a sequence of tiles, and scores your guesses until you find it
#[derive(clap::Parser)]
#[command(version)]
struct Options {
    #[command(flatten)]
    secret: SecretOptions,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    errors: ExplainOption,
}

fn main() -> ExitCode {
    farnarkle_io::run_program(run)
}

fn run(options: Options) -> anyhow::Result<ExitCode> {
    let rules = options.board.rules()?;
    let hidden = options.secret.hidden(rules).context("--hidden")?;
    let mut input = Input::new(stdin());

    let game: anyhow::Result<usize> = play(
        |turn, _history| {
            prompt(&mut stdout(), &format!("Enter guess for turn {turn}: "))?;
            Ok(read_tiles(&mut input, rules)?)
        },
        |guess| {
            let score = score(&hidden, guess);
            writeln!(stdout(), "{score}")?;
            Ok(score)
        },
    );

    if let Err(error) = game {
        // A failed read ends the game. Any other error is passed up by the `?`.
        let error: ReadError = error.downcast()?;
        writeln!(stdout(), "Could not read guess")?;
        options.errors.explain(&error);
        return Ok(ExitCode::FAILURE);
    }
    writeln!(stdout(), "You win")?;
    Ok(ExitCode::SUCCESS)
}
