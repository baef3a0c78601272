//! Reading one turn from one line, which is in lower case.

use farnarkle_core::Turn;

use super::heading::Columns;
use super::score::{self, Bare};
use super::{Notation, find_words, plain, quoted, words};
use crate::patterns::patterns;

patterns! {
    /// A turn's number, where something besides its place says that it is one.
    NUMBERED = concat!(
        r"^[\W&&[^#]]*(?:",
        r"(?:turn|guess|try|round|move|attempt|row) ?#?([0-9]{1,3})\b|#([0-9]{1,3})\b|([0-9]{1,3})(?:st|nd|rd|th)\b",
        r"|([0-9]{1,3})[.):] )(?:\W*guess\b)?",
    );
    DIVIDER = r"[:|=→]|->| [-–—] ";
}

impl Notation {
    /// Reads a new score for `turn`, or a new guess and score.
    pub(crate) fn amended(&self, turn: Turn, text: &str, columns: Columns) -> Result<Turn, String> {
        let score = score::alone(self.rules, text, columns.arkles_first);
        let turn = score.map(|score| Turn { score, ..turn });
        turn.or_else(|reason| self.unnumbered(&plain(text), columns).map_err(|_| reason))
    }

    /// Reads the row for turn `number`.
    pub(crate) fn row(&self, line: &str, number: usize, columns: Columns) -> Result<Turn, String> {
        let (found, due) = (find_words(line), number.to_string());
        let whole = self.unnumbered(line, columns);
        let (stated, rest) = match (NUMBERED.captures(line), found.first()) {
            (Some(start), _) => {
                (start.iter().flatten().last().map_or("", |it| it.as_str()), start[0].len())
            }
            (None, Some(first)) if columns.has_turn => (first.as_str(), first.end()),
            (None, Some(first)) if first.as_str() == "guess" => (&*due, first.end()),
            // A bare number could be a tile, unless a packed guess follows it.
            (None, Some(first))
                if first.as_str() == due && self.starts_packed(&line[first.end()..]) =>
            {
                (&*due, first.end())
            }
            _ => return whole,
        };
        match (self.unnumbered(&line[rest..], columns), whole) {
            (Ok(_), Ok(_)) if !columns.has_turn => Err(format!(
                "{} could be a turn's number or a tile; leave the turns' numbers out",
                quoted(stated)
            )),
            // "123: 1 2" starts with a guess, and "1. 2 3 4 1 2" does not.
            (Err(_), Ok(turn)) if !columns.has_turn && self.guess(stated) == Ok(turn.guess) => {
                Ok(turn)
            }
            (Ok(_), _) if stated.trim_start_matches('0') != due => {
                Err(format!("expected turn {due}, found turn {}", quoted(stated)))
            }
            (numbered, _) => numbered,
        }
    }

    fn starts_packed(&self, text: &str) -> bool {
        words(text)
            .first()
            .is_some_and(|first| self.rules.n_tiles() > 2 && self.guess(first).is_ok())
    }

    fn unnumbered(
        &self,
        line: &str,
        Columns { arkles_first, .. }: Columns,
    ) -> Result<Turn, String> {
        let (found, n_tiles) = (find_words(line), self.rules.n_tiles());
        // Where something marks the end of the guess, no tile may turn into a peg, or a peg into a tile.
        if let Some(end) = DIVIDER.find(line) {
            let (guess, has_counts) =
                (&line[..end.start()], line[end.end()..].contains(|c: char| c.is_ascii_digit()));
            let length = words(guess).len();
            if !self.starts_packed(line)
                && (1 < length && length < n_tiles || length > n_tiles && !has_counts)
            {
                self.guess(guess)?;
            }
        }
        // The guess is the first word, or has a word for each tile.
        let halves = |length: usize| {
            let (guess, rest) = line.split_at(found.get(length - 1)?.end());
            let bare =
                Bare { may_be_packed: length < n_tiles || !self.names.is_empty(), arkles_first };
            Some((self.guess(guess), score::read(self.rules, rest, bare)))
        };
        match [halves(1), halves(n_tiles)] {
            [Some((Ok(guess), Ok(score))), Some((Ok(other), Ok(_)))] if other != guess => {
                Err(format!(
                    "the guess could be {} or {}, scored {score} or otherwise; put spaces between its tiles",
                    self.spell(&guess),
                    self.spell(&other)
                ))
            }
            [Some((Ok(guess), Ok(score))), _] | [_, Some((Ok(guess), Ok(score)))] => {
                Ok(Turn { guess, score })
            }
            // One half makes sense, so the other is at fault.
            [Some((Ok(_), Err(reason))), _] | [_, Some((Ok(_), Err(reason)))] => Err(reason),
            [_, Some((Err(reason), Ok(_)))] | [Some((Err(reason), Ok(_))), _] => Err(reason),
            _ => Err(format!(
                "expected {n_tiles} tiles, then the farnarkles and the arkles, found {}",
                quoted(line)
            )),
        }
    }
}
