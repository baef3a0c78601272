//! The counterpart of `io_test.c`.

mod options;

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use farnarkle_io::{Input, print_tiles, prompt, read_tiles};

use crate::options::Options;

fn main() -> ExitCode {
    // Reads the flags, calls `run`, and prints any error that `run` returns.
    farnarkle_flags::run_program(run)
}

fn run(options: Options) -> anyhow::Result<ExitCode> {
    // The board is N_TILES and MAX_TILE, unless --tiles or --max-tile changes it.
    let rules = options.board.rules()?;
    // The keyboard and the screen.
    let mut input = Input::new(stdin());
    let mut output = stdout();

    prompt(&mut output, "Enter sequence: ")?;
    match read_tiles(&mut input, rules) {
        Ok(tiles) => {
            write!(output, "Sequence read was: ")?;
            print_tiles(&mut output, &tiles)?;
        }
        Err(error) => {
            writeln!(output, "Could not read tiles")?;
            // With --explain, this says why.
            options.errors.explain(&error);
        }
    }
    Ok(ExitCode::SUCCESS)
}
