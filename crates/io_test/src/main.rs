//! The counterpart of `io_test.c`.

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use farnarkle_io::{BoardOptions, ExplainOption, Input, print_tiles, prompt, read_tiles};

/// Reads a sequence of tiles and prints it back
#[derive(clap::Parser)]
#[command(version)]
struct Options {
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

    prompt(&mut output, "Enter sequence: ")?;
    match read_tiles(&mut input, rules) {
        Ok(tiles) => {
            write!(output, "Sequence read was: ")?;
            print_tiles(&mut output, &tiles)?;
        }
        Err(error) => {
            writeln!(output, "Could not read tiles")?;
            options.errors.explain(&error);
        }
    }
    Ok(ExitCode::SUCCESS)
}
