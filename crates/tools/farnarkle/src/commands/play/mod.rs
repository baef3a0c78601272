//! `farnarkle play`: the game for people.

mod guessing;
mod scoring;

use std::io;

use anyhow::Context;
use farnarkle_coach::Coach;
use farnarkle_core::{Rules, Tiles};
use farnarkle_random::{create_random_tiles, generator};

use crate::game::{Ending, Table, board};
use crate::options::{RulesOptions, fresh_seed};
use crate::output::{counted, print};

/// Play a game, with hints, undo and a review at the end
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  farnarkle play\n  farnarkle play --computer --tiles 5")]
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
    board: RulesOptions,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<bool> {
    let rules = options.board.rules()?;
    let coach = Coach::new(rules)?;
    let secret = (!options.computer).then(|| secret(options, rules)).transpose()?;
    let mut table = Table::new(rules, coach)?;

    let repeats = if rules.repeats() { "which may repeat" } else { "all different" };
    let tiles =
        format!("{} from 1 to {}, {repeats}", counted(rules.n_tiles(), "tile"), rules.max_tile());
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
        (_, Some((secret, _))) => print(format_args!("\nThe secret was {secret}.\n"))?,
        (_, None) => print("\nThe game was not finished.\n")?,
    }
    let finished = ending != Ending::InputEnded;
    if finished && !turns.is_empty() {
        print(board::review(turns, &table.coach.review(turns)))?;
    }
    if let Some((_, Some(seed))) = secret {
        print(format_args!(
            "\nTo play this secret again: farnarkle play --seed {seed}{}\n",
            flags(rules)
        ))?;
    }
    Ok(finished)
}

/// The secret, and the seed that drew it if one did.
fn secret(options: &Options, rules: Rules) -> anyhow::Result<(Tiles, Option<u64>)> {
    if let Some(text) = &options.hidden {
        return Ok((
            farnarkle_coach::parse_guess(rules, text)
                .map_err(io::Error::other)
                .context("--hidden")?,
            None,
        ));
    }
    let seed = options.seed.unwrap_or_else(fresh_seed);
    Ok((create_random_tiles(rules, &mut generator(Some(seed))), Some(seed)))
}

fn flags(rules: Rules) -> String {
    let repeats = if rules.repeats() { "" } else { " --no-repeats" };
    if rules == Rules::default() {
        String::new()
    } else {
        format!(" --tiles {} --max-tile {}{repeats}", rules.n_tiles(), rules.max_tile())
    }
}
