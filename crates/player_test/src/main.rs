//! The counterpart of `player_test.c`.

mod options;

use std::io::{Write, stdout};
use std::process::ExitCode;

use farnarkle_core::{MAX_TURNS, Score, Turn};
use farnarkle_io::print_tiles;
use farnarkle_player::{farnarkle_player, naive_player};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::{count_arkles, count_farnarkles};
use farnarkle_strategies::Strategy;

use crate::options::Options;

fn main() -> ExitCode {
    // Reads the flags, calls `run`, and prints any error that `run` returns.
    farnarkle_flags::run_program(run)
}

fn run(options: Options) -> anyhow::Result<ExitCode> {
    let rules = options.board.rules()?;
    let mut output = stdout();

    // The tiles are random, unless --hidden chooses them.
    let mut random = generator(options.secret.seed());
    let hidden_sequence = match options.hidden(rules)? {
        Some(tiles) => tiles,
        None => create_random_tiles(rules, &mut random),
    };
    let opening = options.opening(rules)?;
    options.strategy.check(rules)?;
    write!(output, "Hidden guess is: ")?;
    print_tiles(&mut output, &hidden_sequence)?;

    let mut history = Vec::new();
    for turn in 1..=MAX_TURNS {
        // Unless a flag says otherwise, there is no opening and the strategy is Best.
        let guess = if turn <= opening.len() {
            opening[turn - 1]
        } else {
            match options.strategy {
                Strategy::Best => farnarkle_player(rules, &history)?,
                Strategy::Naive => naive_player(rules, &history)?,
                other => other.guess(rules, &history)?,
            }
        };
        write!(output, "Player guess for turn {turn}: ")?;
        print_tiles(&mut output, &guess)?;
        let n_farnarkles = count_farnarkles(&hidden_sequence, &guess);
        let n_arkles = count_arkles(&hidden_sequence, &guess);
        writeln!(output, "{n_farnarkles} farnarkles {n_arkles} arkles")?;
        if n_farnarkles == rules.n_tiles() {
            writeln!(output, "Player took {turn} turns to guess code.")?;
            return Ok(ExitCode::SUCCESS);
        }
        history.push(Turn { guess, score: Score { farnarkles: n_farnarkles, arkles: n_arkles } });
    }
    writeln!(output, "Player did not guess code in {MAX_TURNS} turns.")?;
    Ok(ExitCode::FAILURE)
}
