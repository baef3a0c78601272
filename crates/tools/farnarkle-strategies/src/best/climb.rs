//! Finding good guesses among millions: start from a promising secret, keep making the best small
//! change until none helps, and start again from the next.

use std::collections::HashSet;

use farnarkle_core::{Rules, Tiles};
use farnarkle_space::Guesses;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::judge::{Judge, Rated};

/// Rates about `affordable` guesses.
pub(super) fn climb(judge: &Judge, affordable: usize, generator: &mut impl Rng) -> Vec<Rated> {
    let starts: Vec<Tiles> = judge.sample.sample(generator, affordable / 8).copied().collect();
    let mut seen: HashSet<Tiles> = starts.iter().copied().collect();
    let mut rated = judge.rate(&Guesses::new(judge.rules, starts));
    rated.sort_unstable();

    for mut current in rated.clone() {
        loop {
            let mut unseen = neighbours(judge.rules, &current.1);
            unseen.retain(|&guess| seen.insert(guess));
            let ratings = judge.rate(&Guesses::new(judge.rules, unseen));
            rated.extend(&ratings);
            match ratings.into_iter().min() {
                Some(next) if next.0 < current.0 => current = next,
                _ => break,
            }
        }
        if rated.len() >= affordable {
            break;
        }
    }
    rated
}

/// The guesses with one tile changed, or two swapped.
fn neighbours(rules: Rules, guess: &Tiles) -> Vec<Tiles> {
    let mut found = Vec::new();
    let mut tiles = guess.to_vec();
    for position in 0..guess.len() {
        for tile in 1..=rules.max_tile() {
            tiles[position] = tile;
            found.extend(rules.tiles(&tiles));
        }
        tiles[position] = guess[position];
        for other in 0..position {
            tiles.swap(position, other);
            found.extend(rules.tiles(&tiles));
            tiles.swap(position, other);
        }
    }
    found
}
