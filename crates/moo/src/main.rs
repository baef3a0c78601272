//! Moo is Farnarkle with other names: a bull is a farnarkle, a cow is an arkle, and a digit or a
//! letter is a tile. So this program borrows the counting and the random draw, and adds only its
//! own way of talking.

mod ask;
mod options;
mod symbols;
mod words;

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use farnarkle_io::Input;
use farnarkle_score::{count_arkles, count_farnarkles};

use crate::ask::ask;
use crate::options::Options;

fn main() -> ExitCode {
    // Reads the flags, calls `run`, and prints any error that `run` returns.
    farnarkle_flags::run_program(run)
}

fn run(options: Options) -> anyhow::Result<ExitCode> {
    let words = options.words()?;
    let symbols = options.symbols(&words)?;
    let secret = options.secret(symbols, &words)?;
    let mut input = Input::new(stdin());
    let mut output = stdout();

    let mut turn: u64 = 1;
    loop {
        if options.reveal {
            writeln!(output, "For testing only, the secret is: {}", symbols.spell(&secret))?;
        }
        let Some(guess) = ask(&mut input, &mut output, symbols)? else {
            writeln!(output, "The input ended before you found the secret")?;
            return Ok(ExitCode::FAILURE);
        };
        if guess == secret {
            let guesses = if turn == 1 { "guess" } else { "guesses" };
            writeln!(output, "You got it in {turn} {guesses}")?;
            return Ok(ExitCode::SUCCESS);
        }
        let bulls = count_farnarkles(&secret, &guess);
        let cows = count_arkles(&secret, &guess);
        writeln!(output, "Your scores are: bulls {bulls}, cows {cows}")?;
        turn += 1;
    }
}
