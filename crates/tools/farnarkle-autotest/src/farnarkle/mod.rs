//! The tests that are Farnarkle's alone: every pair of sequences, the player's puzzles and games, the
//! flags in its transcripts, and its export to the course's own tool.

mod call;
mod export;
mod pairs;
mod patterns;
mod player;

use std::io;

use farnarkle_core::{Rules, Tiles};
use farnarkle_lab::farnarkle::{BuiltInCheck, Exercise};
use farnarkle_lab::{Part, Variant};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_submission::board_of;

pub(crate) use self::call::{check_added, translate, with_commas};
pub use self::export::course_suite;
use crate::suite::Check;

/// A board with more secrets than this would take the puzzles too long to make.
const MOST_SECRETS: u128 = 1 << 20;

pub(crate) fn check(
    kind: BuiltInCheck,
    part: &Part,
    variant: &Variant,
) -> io::Result<Box<dyn Check>> {
    let rules = board_of(variant)?;
    Ok(match (kind, Exercise::of(part)) {
        (BuiltInCheck::Pairs, Some(count)) => Box::new(pairs::Pairs::new(count, rules)),
        _ if rules.n_secrets() > MOST_SECRETS => {
            return Err(io::Error::other(format!(
                "a player's board can have at most {MOST_SECRETS} secrets"
            )));
        }
        (BuiltInCheck::LastGuess, _) => Box::new(player::Puzzles::new(rules)),
        _ => Box::new(player::Games(rules)),
    })
}

/// The same `count` sequences every time, starting with the lowest and the highest.
fn sample(rules: Rules, count: usize) -> Vec<Tiles> {
    let mut generator = generator(Some(1511));
    let extremes = [1, rules.max_tile()].map(|tile| rules.tiles(&vec![tile; rules.n_tiles()]));
    let random = std::iter::repeat_with(|| create_random_tiles(rules, &mut generator));
    extremes.into_iter().flatten().chain(random).take(count).collect()
}
