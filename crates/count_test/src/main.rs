//! The counterpart of `count_test.c`.

mod options;

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use farnarkle_io::{Input, prompt, read_tiles};
use farnarkle_score::{count_arkles, count_farnarkles};

use crate::options::Options;

fn main() -> ExitCode {
    // Reads the flags, calls `run`, and prints any error that `run` returns.
    farnarkle_flags::run_program(run)
}

fn run(options: Options) -> anyhow::Result<ExitCode> {
    let rules = options.board.rules()?;
    let mut input = Input::new(stdin());
    let mut output = stdout();

    prompt(&mut output, "Enter hidden sequence: ")?;
    let hidden_sequence = match read_tiles(&mut input, rules) {
        Ok(tiles) => tiles,
        Err(error) => {
            writeln!(output, "Could not read hidden sequence")?;
            options.errors.explain(&error);
            return Ok(ExitCode::FAILURE);
        }
    };
    prompt(&mut output, "Enter guess: ")?;
    let guess = match read_tiles(&mut input, rules) {
        Ok(tiles) => tiles,
        Err(error) => {
            writeln!(output, "Could not read guess")?;
            options.errors.explain(&error);
            return Ok(ExitCode::FAILURE);
        }
    };
    writeln!(output, "{} farnarkles", count_farnarkles(&hidden_sequence, &guess))?;
    if !options.farnarkles_only {
        writeln!(output, "{} arkles", count_arkles(&hidden_sequence, &guess))?;
    }
    Ok(ExitCode::SUCCESS)
}
