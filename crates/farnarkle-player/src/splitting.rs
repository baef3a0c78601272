//! A smarter strategy: play the guess that splits the secrets that are left into small groups.
//!
//! A guess sorts those secrets into groups, one for each score. After the score, only one group is
//! left. We cannot know which, so we expect the worst, and keep the biggest group small.

use farnarkle_core::{Rules, Tiles, Turn};
use farnarkle_score::{fits, score};

use crate::PlayerError;

/// Tries every sequence as the guess, and plays the one whose biggest group is smallest.
pub fn splitting_player(rules: Rules, history: &[Turn]) -> Result<Tiles, PlayerError> {
    let mut possible = Vec::new();
    for secret in rules.secrets() {
        if fits(&secret, history) {
            possible.push(secret);
        }
    }
    if possible.is_empty() {
        return Err(PlayerError::NoSecretFits);
    }

    let mut best = possible[0];
    let mut best_size = biggest_group(&best, &possible);
    for guess in rules.secrets() {
        let size = biggest_group(&guess, &possible);
        // Of two guesses that split equally well, take one that might win at once.
        let breaks_a_tie = size == best_size && fits(&guess, history) && !fits(&best, history);
        if size < best_size || breaks_a_tie {
            best = guess;
            best_size = size;
        }
    }
    Ok(best)
}

/// The most secrets that could be left after this guess.
fn biggest_group(guess: &Tiles, possible: &[Tiles]) -> usize {
    // sizes[f][a] counts the secrets that would score f farnarkles and a arkles.
    let mut sizes = vec![vec![0; guess.len() + 1]; guess.len() + 1];
    let mut biggest = 0;
    for secret in possible {
        let result = score(secret, guess);
        sizes[result.farnarkles][result.arkles] += 1;
        biggest = biggest.max(sizes[result.farnarkles][result.arkles]);
    }
    biggest
}
