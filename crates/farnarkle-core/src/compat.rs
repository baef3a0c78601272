//! Not part of the lab. This keeps older programs working.

use crate::{MAX_TURNS, Score, Tiles, Turn};

/// Plays one game between two functions, and returns how many turns it took. `player` is given the
/// turn number and the first [`MAX_TURNS`] turns, and `master` scores its guess.
pub fn play<E>(
    mut player: impl FnMut(usize, &[Turn]) -> Result<Tiles, E>,
    mut master: impl FnMut(&Tiles) -> Result<Score, E>,
) -> Result<usize, E> {
    let mut history = Vec::new();
    let mut number = 1;
    loop {
        let guess = player(number, &history)?;
        let turn = Turn { guess, score: master(&guess)? };
        if turn.wins() {
            return Ok(number);
        }
        if history.len() < MAX_TURNS {
            history.push(turn);
        }
        number += 1;
    }
}
