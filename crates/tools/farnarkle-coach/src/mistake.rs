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
const MOST_OFFERED: usize = 6;
/// How readily a tile is put in the wrong count, if a count that is one out is 1.
const WRONG_COUNT: f64 = 0.3;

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
        let correction = corrections(rules, history, &turns).first().copied();
        Ok(Conflict { turns, correction })
    }

    /// The likeliest correction for the `history` that this was found in, and then each other one that is
    /// only a small slip. There are at most six. Also says whether some other score would mend it too.
    pub fn likely_corrections(
        &self,
        rules: Rules,
        history: &[Turn],
    ) -> (Vec<(usize, Score)>, bool) {
        let is_likely = |&(place, (number, score)): &(usize, (usize, Score))| {
            place == 0 || slip(score, history[number - 1].score) >= WRONG_COUNT
        };
        let all = corrections(rules, history, &self.turns).into_iter().enumerate();
        let n_found = all.len();
        let likely = Vec::from_iter(
            all.filter(is_likely).map(|(_, correction)| correction).take(MOST_OFFERED),
        );
        let has_more = n_found > likely.len();
        (likely, has_more)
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

/// Each change of one of these `turns` that lets some secret fit, the likeliest first.
fn corrections(rules: Rules, history: &[Turn], turns: &[(usize, Turn)]) -> Vec<(usize, Score)> {
    let mut likelihoods = BTreeMap::new();
    for &(number, turn) in turns {
        let others = Candidates::new(rules, &[&history[..number - 1], &history[number..]].concat());
        let sample = others.spread(SAMPLE);
        let weight = others.count() as f64 / sample.len().max(1) as f64;
        // Nobody plays on after a win.
        for score in sample
            .iter()
            .filter(|&&secret| secret != turn.guess || number == history.len())
            .map(|secret| score(secret, &turn.guess))
        {
            *likelihoods.entry((number, score)).or_insert(0.0) += weight * slip(score, turn.score);
        }
    }
    let mut ranked = Vec::from_iter(likelihoods);
    ranked.sort_by(|a, b| f64::total_cmp(&a.1, &b.1));
    ranked.into_iter().rev().map(|(correction, _)| correction).collect()
}

/// How readily one score is typed for another: swapped, one out, or a tile put in the wrong count.
fn slip(meant: Score, typed: Score) -> f64 {
    let distance =
        meant.farnarkles.abs_diff(typed.farnarkles) + meant.arkles.abs_diff(typed.arkles);
    if (meant.farnarkles, meant.arkles) == (typed.arkles, typed.farnarkles) {
        1.0
    } else if distance == 2 && meant.farnarkles + meant.arkles == typed.farnarkles + typed.arkles {
        WRONG_COUNT
    } else {
        0.05_f64.powi(distance as i32 - 1)
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Tiles::to_string))
    }
}
