//! The strongest player that we have.
//!
//! While the game follows one of the shipped strategies, it plays from that. Otherwise it estimates
//! how many guesses each part would still cost, and plays the guess with the least total. Where
//! there are too many secrets it judges by a sample, and where there are too many guesses it
//! climbs to a good one.

mod book;
mod climb;
mod judge;

use farnarkle_core::Tiles;
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_space::{Candidates, Guesses, openings};
use rand::{Rng, RngExt};

pub use self::book::is_best_optimal;
use self::judge::Judge;
use crate::position::{Position, perfect_guess};

/// How many secrets stand for a bigger set. The few openings are so close that they need more.
const SAMPLE: u64 = 4000;
const OPENING_SAMPLE: u64 = 50_000;
/// About how many scores one move works out. More than this finds nothing better.
const EFFORT: usize = 8_000_000;
/// With at most this many secrets left, the finalists get a closer look.
const ENDGAME: u64 = 1000;
const FINALISTS: usize = 32;

pub(crate) fn guess(position: Position) -> Option<Tiles> {
    let rules = position.rules;
    if let Some(guess) = book::guess(rules, position.history) {
        return Some(guess);
    }
    // The seed is fixed, so the same history always gets the same move.
    let mut generator = generator(Some(0));
    let (sample, count) = sample(position, &mut generator);
    if let Some(guess) = perfect_guess(rules, &sample) {
        return Some(guess);
    } else if sample.is_empty() {
        return None;
    }

    let judge = Judge::new(rules, &sample, count);
    // Making and rating a guess costs about as much as a hundred scores.
    let affordable = EFFORT / (sample.len() + 100);
    let mut rated = if position.history.is_empty() {
        judge.rate(&Guesses::new(rules, openings(rules)))
    } else if rules.n_secrets() <= 4 * affordable as u128 {
        judge.rate(&Guesses::all(rules))
    } else {
        climb::climb(&judge, affordable, &mut generator)
    };
    if count <= ENDGAME {
        let last = FINALISTS.min(rated.len()) - 1;
        rated.select_nth_unstable(last);
        rated = rated[..=last].iter().map(|&(_, guess)| judge.look_ahead(guess)).collect();
    }
    rated.into_iter().min().map(|(_, guess)| guess)
}

/// All the secrets that fit, or a fair sample of them; and how many there are.
fn sample(
    Position { rules, history, secrets }: Position,
    generator: &mut impl Rng,
) -> (Vec<Tiles>, u64) {
    if history.is_empty() && rules.n_secrets() > OPENING_SAMPLE.into() {
        let sample = (0..OPENING_SAMPLE).map(|_| create_random_tiles(rules, generator));
        return (sample.collect(), rules.n_secrets() as u64);
    }
    if let Some(secrets) = secrets.filter(|secrets| secrets.len() as u64 <= SAMPLE) {
        return (secrets.to_vec(), secrets.len() as u64);
    }
    let candidates = Candidates::new(rules, history);
    let count = candidates.count();
    if count <= SAMPLE || history.is_empty() {
        return (candidates.list(), count);
    }
    // One from each equal slice of the list is more even than a free draw.
    let numbers = (0..SAMPLE)
        .map(|slice| generator.random_range(slice * count / SAMPLE..(slice + 1) * count / SAMPLE));
    (numbers.filter_map(|number| candidates.get(number)).collect(), count)
}
