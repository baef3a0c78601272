//! Moo is Farnarkle with other names: a bull is a farnarkle, a cow is an arkle, and a digit or a
//! letter is a tile. So this program borrows the scoring, the random draw and the game loop, and
//! adds only its own way of talking.

mod ask;
mod options;
mod symbols;
mod words;

use std::io::{Write, stdin, stdout};
use std::process::ExitCode;

use farnarkle_core::play;
use farnarkle_io::Input;
use farnarkle_score::score;

use crate::ask::{InputEnded, ask};

fn main() -> ExitCode {
    farnarkle_io::run_program(run)
}

fn run(options: options::Options) -> anyhow::Result<ExitCode> {
    let symbols = options.symbols()?;
    let secret = options.secret(symbols)?;
    let mut input = Input::new(stdin());

    let game = play(
        |_turn, _history| {
            if options.reveal {
                writeln!(stdout(), "For testing only, the secret is: {}", symbols.spell(&secret))?;
            }
            ask(&mut input, symbols)
        },
        |guess| {
            let score = score(&secret, guess);
            if *guess != secret {
                let (bulls, cows) = (score.farnarkles, score.arkles);
                writeln!(stdout(), "Your scores are: bulls {bulls}, cows {cows}")?;
            }
            Ok(score)
        },
    );

    match game {
        Ok(1) => writeln!(stdout(), "You got it in 1 guess")?,
        Ok(turns) => writeln!(stdout(), "You got it in {turns} guesses")?,
        Err(error) if error.is::<InputEnded>() => {
            writeln!(stdout(), "{error}")?;
            return Ok(ExitCode::FAILURE);
        }
        Err(error) => return Err(error),
    }
    Ok(ExitCode::SUCCESS)
}
