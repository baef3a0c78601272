//! `farnarkle play`: the game for people.

mod guessing;
mod scoring;

use anyhow::Context;
use farnarkle_coach::Notation;
use farnarkle_core::{Rules, Tiles};
use farnarkle_random::{create_random_tiles, generator};

use crate::game::{Ending, Table, board};
use crate::options::{NotationOptions, fresh_seed};
use crate::output::{counted, print};

/// Play a game, with hints, undo and a review at the end
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  farnarkle play\n  farnarkle play --symbols RGBYOP\n  farnarkle play --computer --tiles 5"
)]
pub(crate) struct Options {
    /// Swap roles: you hold the secret and type the scores
    #[arg(long, conflicts_with_all = ["seed", "hidden"])]
    computer: bool,
    /// Draw the secret from this seed [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Hide these tiles, for someone else to find
    #[arg(long, value_name = "TILES", conflicts_with = "seed")]
    hidden: Option<String>,
    #[command(flatten)]
    board: NotationOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let notation = &options.board.notation()?;
    let mut table = Table::new(notation.clone())?;
    let secret = (!options.computer).then(|| secret(options, notation)).transpose()?;

    let tiles = notation.describe();
    let ending = match &secret {
        Some((secret, _)) => {
            print(format_args!("Find {tiles}. Type a guess, or hint, undo, give up or help.\n\n"))?;
            guessing::play(&mut table, secret)?
        }
        None => {
            print(format_args!(
                "Think of {tiles}. Score each guess, as in \"1 2\", or type help.\n\n"
            ))?;
            scoring::play(&mut table)?
        }
    };

    let turns = &table.turns;
    match (ending, &secret) {
        (Ending::Won, _) => {
            let winner = if options.computer { "The computer wins" } else { "You win" };
            print(format_args!("\n{winner} in {}.\n", counted(turns.len(), "turn")))?;
        }
        (_, Some((secret, _))) => {
            print(format_args!("\nThe secret was {}.\n", notation.spell(secret)))?
        }
        (_, None) => print("\nThe game was not finished.\n")?,
    }
    let finished = ending != Ending::InputEnded;
    if finished && !turns.is_empty() {
        print(board::review(notation, turns, &table.coach.review(turns)))?;
    }
    if let Some((_, Some(seed))) = secret {
        print(format_args!(
            "\nTo play this secret again: farnarkle play --seed {seed}{}\n",
            flags(notation)
        ))?;
    }
    Ok(finished)
}

/// The secret, and the seed that drew it if one did.
fn secret(options: &Options, notation: &Notation) -> anyhow::Result<(Tiles, Option<u64>)> {
    if let Some(text) = &options.hidden {
        return Ok((notation.guess(text).map_err(anyhow::Error::msg).context("--hidden")?, None));
    }
    let seed = options.seed.unwrap_or_else(fresh_seed);
    Ok((create_random_tiles(notation.rules(), &mut generator(Some(seed))), Some(seed)))
}

fn flags(notation: &Notation) -> String {
    let rules = notation.rules();
    let tiles = match notation.symbols() {
        Some(symbols) => format!("--symbols {}", shlex::try_quote(&symbols).unwrap_or_default()),
        None if rules == Rules::default() => return String::new(),
        None => format!("--max-tile {}", rules.max_tile()),
    };
    format!(
        " --tiles {} {tiles}{}",
        rules.n_tiles(),
        if rules.repeats() { "" } else { " --no-repeats" }
    )
}
