//! The counterpart of `play_farnarkle.c`.

mod options;

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use farnarkle_io::{Input, prompt, read_tiles};
use farnarkle_random::{create_random_tiles, generator};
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

    // The tiles are random, unless --hidden chooses them.
    let mut random = generator(options.secret.seed());
    let hidden_sequence = match options.hidden(rules)? {
        Some(tiles) => tiles,
        None => create_random_tiles(rules, &mut random),
    };
    let mut turn: u64 = 1;
    loop {
        prompt(&mut output, &format!("Enter guess for turn {turn}: "))?;
        let guess = match read_tiles(&mut input, rules) {
            Ok(tiles) => tiles,
            Err(error) => {
                writeln!(output, "Could not read guess")?;
                options.errors.explain(&error);
                return Ok(ExitCode::FAILURE);
            }
        };
        let n_farnarkles = count_farnarkles(&hidden_sequence, &guess);
        let n_arkles = count_arkles(&hidden_sequence, &guess);
        writeln!(output, "{n_farnarkles} farnarkles {n_arkles} arkles")?;
        if n_farnarkles == rules.n_tiles() {
            writeln!(output, "You win")?;
            return Ok(ExitCode::SUCCESS);
        }
        turn += 1;
    }
}
