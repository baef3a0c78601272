//! Strategies that `farnarkle solve` found, built into the program. `strategies/regenerate` makes
//! them afresh.

use std::collections::HashMap;
use std::sync::OnceLock;

use farnarkle_core::{Rules, Tiles, Turn};

/// How many of [`FILES`], from the first, are whole and optimal. The last is an opening book.
const OPTIMAL: usize = 7;

/// Each board's name, and its strategy file.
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

static BOOKS: [OnceLock<Book>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

/// Whether [`Strategy::Best`](crate::Strategy::Best) is known to have the least possible total on
/// this board.
pub fn is_best_optimal(rules: Rules) -> bool {
    FILES[..OPTIMAL].iter().any(|&(board, _)| board == rules.to_string())
}

/// The book's move, if the game has followed it so far.
pub(super) fn guess(rules: Rules, history: &[Turn]) -> Option<Tiles> {
    let name = rules.to_string();
    let i = FILES.iter().position(|&(board, _)| board == name)?;
    let book = BOOKS[i].get_or_init(|| Book::new(FILES[i].1));

    let mut line = 0;
    for Turn { guess, score } in history {
        if rules.parse(book.guesses[line]) != Ok(*guess) {
            return None;
        }
        line =
            *book.next.get(&(line, format!("{} {}", score.farnarkles, score.arkles).as_str()))?;
    }
    rules.parse(book.guesses[line]).ok()
}

/// The guess on each line, and which line follows a line and a score.
struct Book {
    guesses: Vec<&'static str>,
    next: HashMap<(usize, &'static str), usize>,
}

impl Book {
    fn new(file: &'static str) -> Book {
        let mut book = Book { guesses: Vec::new(), next: HashMap::new() };
        // The lines that lead to this one: one for each space of its indent.
        let mut path = Vec::new();
        for (number, line) in file.lines().skip(2).take_while(|&line| line != "end").enumerate() {
            path.truncate(line.len() - line.trim_start().len());
            let (score, guess) = line.trim_start().split_once(':').unwrap_or(("", line));
            book.next.extend(path.last().map(|&parent| ((parent, score), number)));
            book.guesses.push(guess);
            path.push(number);
        }
        book
    }
}
