//! The lab's sample strategy: count through the sequences, and play the first that could be right.

use farnarkle_core::{Rules, Tile, Tiles, Turn};
use farnarkle_score::fits;

use crate::PlayerError;

/// Tries `1 1 1 1`, then `2 1 1 1` and so on, until one fits every score so far.
pub fn naive_player(rules: Rules, history: &[Turn]) -> Result<Tiles, PlayerError> {
    // Start with every tile a 1.
    let mut numbers = vec![1; rules.n_tiles()];
    loop {
        // `rules.tiles` fails only for a repeat, on a board that allows none.
        if let Ok(guess) = rules.tiles(&numbers) {
            if fits(&guess, history) {
                return Ok(guess);
            }
        }
        if !count_up(&mut numbers, rules.max_tile()) {
            return Err(PlayerError::NoSecretFits);
        }
    }
}

/// Moves on to the next sequence, with a carry: `8 1 1 1` is followed by `1 2 1 1`. Returns false
/// if there is no next one.
fn count_up(numbers: &mut [Tile], max_tile: Tile) -> bool {
    for i in 0..numbers.len() {
        if numbers[i] < max_tile {
            numbers[i] += 1;
            return true;
        }
        numbers[i] = 1;
    }
    false
}
