//! The lines that may stand above a game's first turn.
//!
//! Passing over a line that was meant as a turn would give wrong advice with no warning. So a line
//! is a title only if nothing in it looks like a guess or a score.

use super::score::{self, Bare, arkles_first, is_label};
use super::{Notation, find_words, is_number, words};
use crate::patterns::patterns;

const GUESS_WORDS: [&str; 8] = ["guess", "guesses", "code", "tile", "tiles", "word", "number", "g"];
const TURN_WORDS: [&str; 6] = ["turn", "round", "try", "move", "no", "#"];

patterns! {
    DATE = r"^([0-9]{4}-[0-9]{2}-|[0-9]{1,2}(/[0-9]+/[0-9]{4}| \p{L}))";
}

/// What a header says about the rows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Columns {
    pub(super) has_turn: bool,
    pub(super) arkles_first: bool,
}

impl Notation {
    /// The columns, if the line names them. It is an error if it seems to, but not clearly.
    pub(crate) fn header(&self, line: &str) -> Result<Option<Columns>, String> {
        // "# " starts a comment, where "#," is a column.
        let words =
            words(line.strip_prefix("# ").filter(|it| !it.starts_with('|')).unwrap_or(line));
        let is_guess = |word: &&str| GUESS_WORDS.contains(word);
        let guess = words.iter().position(is_guess);
        let has_turn = guess > Some(0) && TURN_WORDS.contains(&words[0]);
        let unclear = "this looks like a header, but its columns are not clear; call them guess, farnarkles, arkles";

        let labels: Vec<usize> = (0..words.len()).filter(|&i| is_label(words[i])).collect();
        // In "a Farnarkle game", the "a" is no initial.
        let are_alike = |&&[a, b]: &&[usize; 2]| (words[a].len() == 1) == (words[b].len() == 1);
        let pair = labels
            .last_chunk()
            .filter(are_alike)
            .and_then(|&[a, b]| Some((a, arkles_first([words[a], words[b]])?)));
        let Some((first, arkles_first)) = pair else {
            let is_scored =
                words.last().is_some_and(|it| ["score", "result", "feedback"].contains(it));
            let cells = line.split([',', ';', '|']).filter(|cell| !cell.trim().is_empty()).count();
            return match words.iter().any(|word| is_number(word)) {
                _ if guess.is_some() && is_scored && labels.is_empty() => {
                    Ok(Some(Columns { has_turn, arkles_first: false }))
                }
                _ if words.contains(&"the") && cells < 3 => Ok(None),
                _ if words.contains(&"first") && !labels.is_empty() => Err(unclear.to_owned()),
                false if cells >= 3 && guess.is_some() || guess == Some(0) && words.len() >= 3 => {
                    Err(unclear.to_owned())
                }
                false if cells >= 3 && !self.ends_in_a_score(line) => Err(unclear.to_owned()),
                _ => Ok(None),
            };
        };
        // In "red green black white", the last two are no columns.
        let is_tile = |word: &&str| {
            !is_label(word) && !is_guess(word) && !is_number(word) && self.tile(word).is_ok()
        };
        let is_lettered = first > 1
            && (b'a'..).zip(&words[..first]).all(|(letter, word)| word.as_bytes() == [letter]);
        let has_guess = guess.is_some() || is_lettered;
        let has_count = words[first.saturating_sub(usize::from(!has_guess))..]
            .iter()
            .any(|word| is_number(word));
        if has_count
            || words.iter().any(is_tile)
            || !has_guess && first > 0 && self.ends_in_a_score(line)
        {
            Ok(None)
        } else if guess > Some(first) || arkles_first && !has_guess && words.len() > 2 {
            Err(unclear.to_owned())
        } else {
            Ok(Some(Columns { has_turn, arkles_first }))
        }
    }

    pub(crate) fn is_title(&self, line: &str) -> bool {
        let starts_like_a_row =
            line.starts_with(|c: char| c.is_ascii_digit()) && !DATE.is_match(line);
        !starts_like_a_row && !self.has_a_guess(&words(line)) && !self.ends_in_a_score(line)
    }

    fn has_a_guess(&self, words: &[&str]) -> bool {
        let runs = words.chunks(1).chain(words.windows(self.rules.n_tiles()));
        runs.map(|run| run.join(" ")).any(|run| self.guess(&run).is_ok())
    }

    /// A score has at most four words, or a peg for each tile. "3 3" is meant as one, though it is too much.
    fn ends_in_a_score(&self, line: &str) -> bool {
        let found = find_words(line);
        let is_score = |text| score::read(self.rules, text, Bare::default()).is_ok();
        let is_digit = |word: &regex::Match| word.len() == 1 && is_number(word.as_str());
        found.iter().skip(1).rev().take(4).any(|word| is_score(&line[word.start()..]))
            || found.last_chunk::<2>().is_some_and(|pair| {
                pair.iter().any(is_digit) && pair.iter().all(|it| it.len() == 1)
            })
    }
}
