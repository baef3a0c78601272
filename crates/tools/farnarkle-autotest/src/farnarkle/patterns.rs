//! What all of a count's wrong answers have in common. That is often the mistake itself.

use farnarkle_core::Tiles;
use farnarkle_score::score;

/// One pair that was counted wrongly.
pub(super) struct Miss<'a> {
    pub(super) pair: [&'a Tiles; 2],
    pub(super) found: i8,
    pub(super) right: i8,
}

/// A test of one miss, and what to say if every miss passes it.
type Pattern = (fn(&Miss) -> bool, &'static str);

/// The most telling come first.
const PATTERNS: [Pattern; 10] = [
    (|miss| miss.found == 0, "Every wrong answer is 0."),
    (
        |miss| miss.found == 1 && miss.right > 1,
        "It is wrong only when the count is over 1, and then it returns 1.",
    ),
    (
        |miss| miss.includes_farnarkles(),
        "Every wrong answer is the arkles plus the farnarkles. A farnarkle is not an arkle too.",
    ),
    (
        |miss| miss.leaves_out(0),
        "It is wrong only when the first tiles match, and then it is 1 too low.",
    ),
    (
        |miss| miss.leaves_out(miss.pair[0].len() - 1),
        "It is wrong only when the last tiles match, and then it is 1 too low.",
    ),
    (
        |miss| miss.has_a_repeat() && miss.found > miss.right,
        "It is wrong only when a tile is repeated, and then it is too high. No tile may be counted twice.",
    ),
    (|miss| miss.has_a_repeat(), "It is wrong only when a tile is repeated."),
    (|miss| miss.found == miss.right + 1, "Every wrong answer is 1 too high."),
    (|miss| miss.found > miss.right, "Every wrong answer is too high."),
    (|miss| miss.found < miss.right, "Every wrong answer is too low."),
];

/// The patterns that every miss so far has fitted.
pub(super) struct Patterns(Vec<Pattern>);

impl Patterns {
    pub(super) fn all() -> Patterns {
        Patterns(PATTERNS.into())
    }

    pub(super) fn see(&mut self, miss: &Miss) {
        self.0.retain(|(fits, _)| fits(miss));
    }

    pub(super) fn best(&self) -> Option<&'static str> {
        self.0.first().map(|&(_, words)| words)
    }
}

impl Miss<'_> {
    fn leaves_out(&self, position: usize) -> bool {
        self.pair[0][position] == self.pair[1][position] && self.found == self.right - 1
    }

    fn includes_farnarkles(&self) -> bool {
        let score = score(self.pair[0], self.pair[1]);
        self.right as usize == score.arkles
            && self.found as usize == score.arkles + score.farnarkles
    }

    fn has_a_repeat(&self) -> bool {
        self.pair.iter().any(|tiles| (1..tiles.len()).any(|i| tiles[..i].contains(&tiles[i])))
    }
}
