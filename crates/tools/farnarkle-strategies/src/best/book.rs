//! Strategies that `farnarkle solve` found, built into the program. `strategies/regenerate` makes
//! them afresh.

use std::iter::successors;
use std::sync::OnceLock;

use farnarkle_core::{Rules, Tiles, Turn};

/// Each board's name, and an optimal strategy. That of 5x8 is a book, a seventh of the size. It leaves
/// out the positions of one or two secrets, where the first secret is a perfect guess.
const FILES: [(&str, &str); 8] = [
    ("4x6", include_str!("../../strategies/4x6.strategy")),
    ("4x8", include_str!("../../strategies/4x8.strategy")),
    ("4x9", include_str!("../../strategies/4x9.strategy")),
    ("4x10", include_str!("../../strategies/4x10.strategy")),
    ("4x10 without repeats", include_str!("../../strategies/4x10-no-repeats.strategy")),
    ("4x11", include_str!("../../strategies/4x11.strategy")),
    ("4x12", include_str!("../../strategies/4x12.strategy")),
    ("5x8", include_str!("../../strategies/5x8.book")),
];

static BOOKS: [OnceLock<Vec<Line>>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

/// Whether [`Strategy::Best`](crate::Strategy::Best) is known to have the least possible total on
/// this board. On 5x8 that rests on an exact search, and on the others on a checked certificate.
pub fn is_best_optimal(rules: Rules) -> bool {
    FILES.iter().any(|&(board, _)| board == rules.to_string())
}

/// The book's move, if the game has followed it so far.
pub(super) fn guess(rules: Rules, history: &[Turn]) -> Option<Tiles> {
    let name = rules.to_string();
    let i = FILES.iter().position(|&(board, _)| board == name)?;
    let lines = BOOKS[i].get_or_init(|| lines_of(FILES[i].1));

    let mut place = 0;
    for Turn { guess, score } in history {
        if lines[place].guess(rules)? != *guess {
            return None;
        }
        let start = format!("{} {}:", score.farnarkles, score.arkles);
        let end = lines[place].end;
        place = successors(Some(place + 1), |&branch| Some(lines.get(branch)?.end))
            .take_while(|&branch| branch < end)
            .find(|&branch| lines[branch].text.starts_with(&start))?;
    }
    lines[place].guess(rules)
}

/// A line of a strategy file. It is read only if a game comes to it.
struct Line {
    /// A score and a guess, such as `1 2: 4 4 5 6`. The first line has only a guess.
    text: &'static str,
    /// The place of the next line that does not follow from this one.
    end: usize,
}

impl Line {
    fn guess(&self, rules: Rules) -> Option<Tiles> {
        rules.parse(self.text.rsplit(':').next()?).ok()
    }
}

fn lines_of(file: &'static str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    // The lines that lead to this one: one for each space of its indent. `end` has none.
    let mut path: Vec<usize> = Vec::new();
    for (place, line) in file.lines().skip(2).enumerate() {
        let text = line.trim_ascii_start();
        for earlier in path.drain(line.len() - text.len()..) {
            lines[earlier].end = place;
        }
        lines.push(Line { text, end: place + 1 });
        path.push(place);
    }
    lines
}
