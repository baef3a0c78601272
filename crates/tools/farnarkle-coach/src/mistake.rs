//! Which score was probably mistyped.
//!
//! If just one is wrong, it is among any turns that conflict. For each of those, the other turns
//! say which scores it could have had, and for how many secrets. The likeliest correction has many
//! secrets behind it, and is a small slip away from what was typed.

use std::collections::BTreeMap;
use std::fmt;

use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_score::score;
use farnarkle_space::Candidates;
use farnarkle_strategies::{PlayerError, conflicting_turns};

const SAMPLE: u64 = 2000;

/// Why no secret fits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The fewest turns that cannot all be right, by number from 1.
    pub turns: Vec<(usize, Turn)>,
    /// The likeliest single correction: a turn's number, and its true score.
    pub correction: Option<(usize, Score)>,
}

impl Conflict {
    pub(crate) fn find(rules: Rules, history: &[Turn]) -> Result<Conflict, PlayerError> {
        let turns: Vec<(usize, Turn)> =
            conflicting_turns(rules, history)?.into_iter().map(|n| (n, history[n - 1])).collect();
        let mut likelihoods = BTreeMap::new();
        for &(number, turn) in &turns {
            let others =
                Candidates::new(rules, &[&history[..number - 1], &history[number..]].concat());
            let sample = others.spread(SAMPLE);
            let weight = others.count() as f64 / sample.len().max(1) as f64;
            // Nobody plays on after a win.
            for score in sample
                .iter()
                .filter(|&&secret| secret != turn.guess || number == history.len())
                .map(|secret| score(secret, &turn.guess))
            {
                *likelihoods.entry((number, score)).or_insert(0.0) +=
                    weight * slip(score, turn.score);
            }
        }
        let correction = likelihoods
            .into_iter()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(correction, _)| correction);
        Ok(Conflict { turns, correction })
    }

    pub(crate) fn text(&self, spell: impl Fn(&Tiles) -> String) -> String {
        let which =
            if self.turns.len() == 1 { "This turn cannot be" } else { "These turns cannot all be" };
        let mut text = format!("No secret fits. {which} right:\n");
        for (number, Turn { guess, score }) in &self.turns {
            text += &format!("  turn {number}: {} scored {score}\n", spell(guess));
        }
        match self.correction {
            Some((number, score)) => {
                text + &format!("Turn {number} was probably mistyped, and scored {score}.\n")
            }
            None => {
                text + "No one change of score mends that, so at least two are wrong, or a guess is.\n"
            }
        }
    }
}

/// How readily one score is typed for another: swapped, one out, or a tile put in the wrong count.
fn slip(meant: Score, typed: Score) -> f64 {
    let distance =
        meant.farnarkles.abs_diff(typed.farnarkles) + meant.arkles.abs_diff(typed.arkles);
    if (meant.farnarkles, meant.arkles) == (typed.arkles, typed.farnarkles) {
        1.0
    } else if distance == 2 && meant.farnarkles + meant.arkles == typed.farnarkles + typed.arkles {
        0.3
    } else {
        0.05_f64.powi(distance as i32 - 1)
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Tiles::to_string))
    }
}
