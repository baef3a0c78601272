//! Finding the turns among all that our own programs print: the lab's, `moo` and `farnarkle play`.

use farnarkle_core::{Score, Turn};

use super::{GameReader, HistoryError};
use crate::notation::{parse_score, quoted, words};
use crate::patterns::patterns;

const PIPED: &str = "this turn has a score and no guess, as when the guesses were piped in";

patterns! {
    LAB_PROMPT = r"^(?:enter|player) guess for turn ([0-9]+) ?(?::|$)(.*)$";
    MOO_PROMPT = r"^type in a guess at the \w+ (digit|letter) (?:number|word)(.*)$";
    PLAY_START = r"^(?:find|think of) ([0-9]+ tiles? from .*?)\. (type|score) ";
    PLAY_ROW = r"^([0-9]{1,3}) (.*) [●○·]+ ([0-9]+ farnarkles [0-9]+ arkles)$";
    /// All else that `play` says or is told, but for guesses. A test keeps this in step with it.
    PLAY_TALK = concat!(
        r"^turn [0-9]+(:( (help|\?|hint|undo|give ?up|quit|exit|q))?$|: is it | was |: .* scored [0-9]+ farnarkles [0-9]+ arkles$)",
        r"|^(a farnarkle|1234, |1 2 score|fix 3|hint|undo|give up|best guess|no secret|no one|name a|type |turn guess)",
        r"|^(that|this|the|there|to play|[0-9]+ secrets?) | [0-9]+ → [0-9]+( as good .*| \S+ more turns .*)?$",
    );
    /// What the lab programs and `moo` say when a guess is not taken.
    NOT_TAKEN = r"^(could not read guess|that guess doesn't count|the input ended)";
    /// Their other lines, a transcript's, and a comment or a shell's prompt.
    PASSED_OVER = concat!(
        r"^(hidden guess is:|you win|player took |player did not guess |for testing only",
        r"|farnarkle transcript |\[stderr\] |\[exit [0-9]+\]$|(\S*[@~]\S*( \S+)? ?)?[$%#]( |$))",
    );
}

pub(super) fn is_from_play(line: &str) -> bool {
    PLAY_START.is_match(line) || PLAY_ROW.is_match(line)
}

pub(super) fn is_ours(line: &str) -> bool {
    is_from_play(line) || LAB_PROMPT.is_match(line) || MOO_PROMPT.is_match(line)
}

impl GameReader {
    /// Takes a line of a pasted run, or else a row.
    pub(super) fn add(&mut self, number: usize, line: &str) -> Result<(), HistoryError> {
        let fault = |reason: String| HistoryError::Line(number, reason);
        if PASSED_OVER.is_match(line) {
            return Ok(());
        }
        if NOT_TAKEN.is_match(line) {
            self.guess = None;
        } else if let Some((first_line, typed)) = self.guess.take() {
            self.go_on(first_line, &typed, line)
                .map_err(|(blamed, why)| HistoryError::Line(blamed.unwrap_or(number), why))?;
        } else if let Some(typed) = self.prompt(line).map_err(fault)? {
            self.guess = Some((number, typed));
        } else if self.is_play {
            self.add_from_play(line).map_err(fault)?;
        } else {
            self.turns.push(self.row(line).map_err(fault)?);
        }
        Ok(())
    }

    fn is_prose(&self, line: &str) -> bool {
        self.notation.is_title(line) && parse_score(self.notation.rules(), line).is_err()
    }

    /// If the line asks for a guess, what was typed after that.
    fn prompt(&self, line: &str) -> Result<Option<String>, String> {
        let (found, due) =
            (LAB_PROMPT.captures(line).or(MOO_PROMPT.captures(line)), self.turns.len() + 1);
        let Some((_, [detail, typed])) = found.map(|it| it.extract()) else { return Ok(None) };
        let symbols = match detail {
            "digit" => Some("0123456789"),
            "letter" => Some("abcdefghijklmnopqrstuvwxyz"),
            _ if detail.parse() == Ok(due) => None,
            _ => return Err(format!("expected turn {due}, found turn {}", quoted(detail))),
        };
        match symbols {
            Some(symbols) if self.notation.symbols().is_none() => {
                Err(format!("this is a game of moo, so give --symbols {symbols}"))
            }
            _ if typed.contains("farnarkles") => Err(PIPED.to_owned()),
            _ => Ok(Some(typed.to_owned())),
        }
    }

    /// Takes the line after a prompt. An error may blame an earlier line.
    fn go_on(
        &mut self,
        first_line: usize,
        typed: &str,
        line: &str,
    ) -> Result<(), (Option<usize>, String)> {
        let rules = self.notation.rules();
        let has_score = |text: &str| {
            ["farnarkles", "your scores", "you got it"].iter().any(|it| text.contains(it))
        };
        let guess = self.notation.guess(typed);
        // The lab reads tiles across lines, and moo's guess has a line of its own.
        if guess.is_err()
            && !has_score(line)
            && (words(typed).is_empty()
                || words(typed).len() + words(line).len() <= rules.n_tiles())
        {
            self.guess = Some((first_line, format!("{typed} {line}")));
            return Ok(());
        }
        let blame = |reason| {
            (Some(first_line), if words(typed).is_empty() { PIPED.to_owned() } else { reason })
        };
        let guess = guess.map_err(blame)?;
        let score = match line.starts_with("you got it") {
            true => Score { farnarkles: rules.n_tiles(), arkles: 0 },
            false => parse_score(rules, line).map_err(|reason| (None, reason))?,
        };
        self.turns.push(Turn { guess, score });
        Ok(())
    }

    /// `play` shows each turn as a numbered row, and shows them all again after a change.
    fn add_from_play(&mut self, line: &str) -> Result<(), String> {
        if let Some((_, [number, guess, score])) = PLAY_ROW.captures(line).map(|it| it.extract()) {
            let due = self.turns.len() + 1;
            let number = number
                .parse()
                .ok()
                .filter(|it| (1..=due).contains(it))
                .ok_or_else(|| format!("expected turn {due}, found turn {number}"))?;
            let turn = Turn {
                guess: self.notation.guess(guess)?,
                score: parse_score(self.notation.rules(), score)?,
            };
            self.turns.truncate(number - 1);
            self.turns.push(turn);
        } else if let Some(found) = PLAY_START.captures(line) {
            let ours = self.notation.describe();
            if found[1] != ours.to_lowercase() {
                return Err(format!(
                    "that game has {}, and these flags give {ours}; give the same --tiles, --max-tile, --symbols and --no-repeats",
                    quoted(&found[1])
                ));
            }
            self.turns.clear();
        } else if line.starts_with("took back") {
            self.turns.pop();
        } else if !PLAY_TALK.is_match(line) {
            // A row may have been added by hand.
            match self.row(line) {
                Ok(turn) => self.turns.push(turn),
                Err(_) if self.lone_guess(line).is_some() || self.is_prose(line) => {}
                Err(reason) => return Err(reason),
            }
        }
        Ok(())
    }
}
