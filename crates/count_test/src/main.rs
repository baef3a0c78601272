//! The counterpart of `count_test.c`.

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use farnarkle_io::{BoardOptions, ExplainOption, Input, prompt, read_tiles};
use farnarkle_score::{count_arkles, count_farnarkles};

/// Reads a hidden sequence and a guess, and counts the farnarkles and arkles
#[derive(clap::Parser)]
#[command(version)]
struct Options {
    /// Leave out the arkles, as the lab does before count_arkles is written
    #[arg(long)]
    farnarkles_only: bool,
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
    let mut input = Input::new(stdin());
    let mut output = stdout();

    let mut sequences = Vec::new();
    for name in ["hidden sequence", "guess"] {
        prompt(&mut output, &format!("Enter {name}: "))?;
        match read_tiles(&mut input, rules) {
            Ok(tiles) => sequences.push(tiles),
            Err(error) => {
                writeln!(output, "Could not read {name}")?;
                options.errors.explain(&error);
                return Ok(ExitCode::FAILURE);
            }
        }
    }

    let (hidden, guess) = (&sequences[0], &sequences[1]);
    writeln!(output, "{} farnarkles", count_farnarkles(hidden, guess))?;
    if !options.farnarkles_only {
        writeln!(output, "{} arkles", count_arkles(hidden, guess))?;
    }
    Ok(ExitCode::SUCCESS)
}
