//! The counterpart of `count_farnarkles.c` and `count_arkles.c`: the scoring rule.
//!
//! Nothing here reads or prints, so any program or test can use it.

mod count_arkles;
mod count_farnarkles;

pub use count_arkles::count_arkles;
pub use count_farnarkles::count_farnarkles;

use farnarkle_core::{Score, Tiles, Turn};

/// Both counts at once. It doesn't matter which sequence is the hidden one.
///
/// ```
/// let score = farnarkle_score::score(&"3 5 4 5".parse()?, &"4 4 5 5".parse()?);
/// assert_eq!(score.to_string(), "1 farnarkles 2 arkles");
/// # Ok::<(), farnarkle_core::TilesError>(())
/// ```
pub fn score(sequence1: &Tiles, sequence2: &Tiles) -> Score {
    Score {
        farnarkles: count_farnarkles(sequence1, sequence2),
        arkles: count_arkles(sequence1, sequence2),
    }
}

/// Whether `secret` could be the hidden sequence: it would have given every score in `history`.
pub fn fits(secret: &Tiles, history: &[Turn]) -> bool {
    for turn in history {
        if score(secret, &turn.guess) != turn.score {
            return false;
        }
    }
    true
}
