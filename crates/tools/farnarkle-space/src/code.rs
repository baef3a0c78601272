//! A score as one small number: by matches (farnarkles plus arkles), then by farnarkles. So the
//! codes have no gaps, and a win is the last.

use farnarkle_core::{Rules, Score};

/// A score, numbered from 0.
pub type Code = u8;

/// The first code for 1 to 16 matches.
pub(crate) const FIRST_CODES: [u8; 16] = {
    let mut codes = [0; 16];
    let mut i = 0;
    while i < 16 {
        codes[i] = first_code(i + 1) as u8;
        i += 1;
    }
    codes
};

/// How many codes a board has.
pub fn n_codes(rules: Rules) -> usize {
    first_code(rules.n_tiles() + 1)
}

/// The score that a code stands for.
pub fn score_of(code: Code) -> Score {
    let matches =
        (0..).take_while(|&matches| first_code(matches) <= code.into()).last().unwrap_or(0);
    let farnarkles = usize::from(code) - first_code(matches);
    Score { farnarkles, arkles: matches - farnarkles }
}

pub(crate) const fn first_code(matches: usize) -> usize {
    matches * (matches + 1) / 2
}
