//! When no secret fits, some score is wrong. This finds the turns to look at.

use farnarkle_core::{Rules, Turn};

use crate::{PlayerError, farnarkle_player};

/// The numbers, from 1, of some turns that no secret fits together, none of which can be left out.
/// Empty if a secret fits the whole history.
pub fn conflicting_turns(rules: Rules, history: &[Turn]) -> Result<Vec<usize>, PlayerError> {
    let conflicts = |numbers: &[usize]| {
        let turns: Vec<Turn> = numbers.iter().map(|number| history[number - 1]).collect();
        match farnarkle_player(rules, &turns) {
            Err(PlayerError::NoSecretFits) => Ok(true),
            guess => guess.map(|_| false),
        }
    };
    let mut numbers: Vec<usize> = (1..=history.len()).collect();
    if !conflicts(&numbers)? {
        return Ok(Vec::new());
    }
    for i in (0..numbers.len()).rev() {
        let number = numbers.remove(i);
        if !conflicts(&numbers)? {
            numbers.insert(i, number);
        }
    }
    Ok(numbers)
}
