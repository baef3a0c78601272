//! What all of a count's wrong answers have in common. That is often the mistake itself.

use farnarkle_core::Tiles;
use farnarkle_score::score;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pattern {
    Zero,
    StopsAtOne,
    IncludesFarnarkles,
    LeavesOutTheFirst,
    LeavesOutTheLast,
    CountsARepeatTwice,
    HasARepeat,
    OneTooHigh,
    TooHigh,
    TooLow,
}

impl Pattern {
    /// The most telling come first.
    pub(super) const ALL: [Pattern; 10] = [
        Pattern::Zero,
        Pattern::StopsAtOne,
        Pattern::IncludesFarnarkles,
        Pattern::LeavesOutTheFirst,
        Pattern::LeavesOutTheLast,
        Pattern::CountsARepeatTwice,
        Pattern::HasARepeat,
        Pattern::OneTooHigh,
        Pattern::TooHigh,
        Pattern::TooLow,
    ];

    /// Whether a pair's wrong count follows it.
    pub(super) fn fits(self, [a, b]: [&Tiles; 2], found: i8, right: i8) -> bool {
        let leaves_out = |position: usize| a[position] == b[position] && found == right - 1;
        let repeats = |tiles: &Tiles| (1..tiles.len()).any(|i| tiles[..i].contains(&tiles[i]));
        match self {
            Pattern::Zero => found == 0,
            Pattern::StopsAtOne => found == 1 && right > 1,
            Pattern::IncludesFarnarkles => {
                let score = score(a, b);
                right as usize == score.arkles && found as usize == score.arkles + score.farnarkles
            }
            Pattern::LeavesOutTheFirst => leaves_out(0),
            Pattern::LeavesOutTheLast => leaves_out(a.len() - 1),
            Pattern::CountsARepeatTwice => (repeats(a) || repeats(b)) && found > right,
            Pattern::HasARepeat => repeats(a) || repeats(b),
            Pattern::OneTooHigh => found == right + 1,
            Pattern::TooHigh => found > right,
            Pattern::TooLow => found < right,
        }
    }
}
