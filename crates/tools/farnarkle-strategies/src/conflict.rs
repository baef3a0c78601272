//! When no secret fits, some score is wrong. This finds the fewest turns to look at.
//!
//! A set of turns conflicts only if every secret breaks one of them. So we keep a list of secrets,
//! and pick the fewest turns that rule them all out. Either those turns conflict, and no fewer
//! could, or some new secret fits them and joins the list.

use farnarkle_core::{Rules, Turn};
use farnarkle_score::fits;
use farnarkle_space::Candidates;

use crate::strategy::check_history;
use crate::{PlayerError, Strategy};

/// Limits on the search for the very fewest: secrets in the list, and steps in choosing turns.
const MOST_SECRETS: usize = 150;
const MOST_STEPS: usize = 2_000_000;

/// The numbers, from 1, of the fewest turns that no secret fits together. Empty if a secret fits
/// the whole history. If finding the very fewest would take too long, as it can after dozens of
/// turns, the list may be longer, but without any one of its turns the rest would not conflict.
pub fn conflicting_turns(rules: Rules, history: &[Turn]) -> Result<Vec<usize>, PlayerError> {
    Strategy::Best.check(rules)?;
    check_history(rules, history)?;
    let fitting = |numbers: &[usize]| {
        Candidates::new(rules, &numbers.iter().map(|n| history[n - 1]).collect::<Vec<_>>())
    };
    let mut all: Vec<usize> = (1..=history.len()).collect();
    if fitting(&all).count() > 0 {
        return Ok(Vec::new());
    }

    // For each secret in the list, the turns that it breaks.
    let mut broken: Vec<Vec<usize>> = vec![all.clone()];
    let (mut size, mut steps) = (1, 0);
    while broken.len() < MOST_SECRETS && steps < MOST_STEPS {
        let Some(mut turns) = rule_out(&broken, &mut Vec::new(), size, &mut steps) else {
            size += 1;
            continue;
        };
        // The fewer turns a secret breaks, the more it narrows the next choice.
        let breaks = |secret| {
            all.iter().copied().filter(|&n| !fits(&secret, &history[n - 1..n])).collect::<Vec<_>>()
        };
        match fitting(&turns).spread(500).into_iter().map(breaks).min_by_key(Vec::len) {
            Some(turns) => broken.push(turns),
            None => {
                turns.sort_unstable();
                return Ok(turns);
            }
        }
        broken.sort_by_key(Vec::len);
    }

    for i in (0..all.len()).rev() {
        let number = all.remove(i);
        if fitting(&all).count() > 0 {
            all.insert(i, number);
        }
    }
    Ok(all)
}

/// Adds turns to `chosen`, up to `size` in all, until each secret breaks one.
fn rule_out(
    broken: &[Vec<usize>],
    chosen: &mut Vec<usize>,
    size: usize,
    steps: &mut usize,
) -> Option<Vec<usize>> {
    *steps += 1;
    let Some(options) = broken.iter().find(|turns| !turns.iter().any(|turn| chosen.contains(turn)))
    else {
        return Some(chosen.clone());
    };
    if chosen.len() == size || *steps > MOST_STEPS {
        return None;
    }
    options.iter().find_map(|&turn| {
        chosen.push(turn);
        let found = rule_out(broken, chosen, size, steps);
        chosen.pop();
        found
    })
}
