//! Reading a game so far: a row for each turn, or a run pasted from one of our programs. Anything in
//! doubt is refused.

use std::io::{self, Read};

use farnarkle_core::{MAX_TURNS, Rules, Score, Tiles, Turn};
use regex::Regex;

use crate::notation::heading::Columns;
use crate::notation::{Notation, parse_score, plain, quoted, words};
use crate::patterns::patterns;

const LIMIT_KB: usize = 256;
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
    COMMENT = r" (#|//) .*";
    /// A terminal's colours, and the mark that zsh shows after a last line with no newline.
    DECORATION = r"\x1b\[[0-9;]*[a-z]|\b%\s*\z|\u{feff}";
}

/// Why a game could not be read.
#[derive(Debug, thiserror::Error)]
pub enum HistoryError {
    /// This line is at fault, for this reason.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// There is too much of it.
    #[error("a game can be at most {LIMIT_KB} KB")]
    TooBig,
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Reads the turns of a game. Empty input is a game that has not begun.
pub fn read_history(reader: impl Read, rules: Rules) -> Result<Vec<Turn>, HistoryError> {
    read_history_noting(reader, rules, |_, _| {})
}

/// The same, and tells `on_title` the number and text of each line that it took for a title.
pub fn read_history_noting(
    reader: impl Read,
    rules: Rules,
    on_title: impl FnMut(usize, &str),
) -> Result<Vec<Turn>, HistoryError> {
    GameReader::new(rules.into()).read(&[], reader, on_title)
}

/// Reads a game in a notation, all at once or a few lines at a time.
#[derive(Clone, Debug)]
pub struct GameReader {
    notation: Notation,
    turns: Vec<Turn>,
    /// From a header.
    columns: Option<Columns>,
    /// A pasted run's guess whose score has not come yet, with its line. It may be unfinished.
    guess: Option<(usize, String)>,
    /// Whether this was pasted from `farnarkle play`, which says much besides the turns.
    is_play: bool,
}

impl GameReader {
    /// A reader that has seen nothing yet.
    pub fn new(notation: Notation) -> GameReader {
        GameReader { notation, turns: Vec::new(), columns: None, guess: None, is_play: false }
    }

    /// Reads on from the turns `so_far`, and returns them all. After an error, the reader is as it was.
    pub fn read(
        &mut self,
        so_far: &[Turn],
        reader: impl Read,
        mut on_title: impl FnMut(usize, &str),
    ) -> Result<Vec<Turn>, HistoryError> {
        let lines = lines(reader)?;
        let has = |pattern: &Regex| lines.iter().any(|(_, line)| pattern.is_match(line));
        let is_play = self.is_play || has(&PLAY_START) || has(&PLAY_ROW);
        let is_run = is_play || has(&LAB_PROMPT) || has(&MOO_PROMPT);
        let (mut next, mut titles) =
            (GameReader { turns: so_far.to_vec(), is_play, ..self.clone() }, Vec::new());
        let (mut rest, mut doubts) = (lines.iter().peekable(), Vec::new());
        while let Some((number, line)) = rest.next() {
            let second = rest.peek().map_or("", |(_, second)| second);
            if is_play && second.starts_with("that is not a ") {
                continue;
            } else if let Some(comment) = line.strip_prefix("# ").filter(|_| !is_run) {
                doubts.extend(next.comment(comment).then_some((*number, line)));
            } else if let Some(turn) = next.split_row(line, second) {
                next.turns.push(turn);
                rest.next();
            } else if let Err(error) = next.add(*number, line) {
                // Above a pasted run stands the command that started it, and that may hold anything.
                let is_title = next.notation.is_title(line)
                    || is_run && line.starts_with(|c: char| !c.is_ascii_digit());
                match next.notation.header(line) {
                    _ if !next.turns.is_empty() || next.guess.is_some() || is_ours(line) => {
                        return Err(error);
                    }
                    Ok(Some(columns)) => next.columns = Some(columns),
                    Err(reason) if !is_run => return Err(HistoryError::Line(*number, reason)),
                    _ if is_title => titles.push((*number, line, error)),
                    _ => return Err(error),
                }
            }
            if next.turns.len() > MAX_TURNS {
                return Err(HistoryError::Line(
                    *number,
                    format!("a game can have at most {MAX_TURNS} turns"),
                ));
            }
        }
        // With no turn and no header, nothing shows that this is a game at all.
        if next.turns.is_empty() && next.columns.is_none() && !is_run && !titles.is_empty() {
            return Err(titles.swap_remove(0).2);
        }
        // A whole row may have been typed after the last prompt.
        if let Some(Ok(turn)) = next.guess.as_ref().map(|(_, typed)| next.row(typed)) {
            next.turns.push(turn);
            next.guess = None;
        }
        doubts
            .extend(titles.iter().filter(|_| !is_run).map(|(number, title, _)| (*number, *title)));
        doubts.sort();
        doubts.iter().for_each(|(number, line)| on_title(*number, &quoted(line)));
        *self = next;
        Ok(self.turns.clone())
    }

    /// Reads a new score for `turn`, or a new guess and score, in the order that any header gave.
    pub fn amend(&self, turn: Turn, text: &str) -> Result<Turn, String> {
        self.notation.amended(turn, text, self.columns.unwrap_or_default())
    }

    /// Takes any columns that a comment names. Returns whether it may have been meant as more than
    /// a comment: as a header that is not clear, or as a row.
    fn comment(&mut self, text: &str) -> bool {
        match self.turns.is_empty().then(|| self.notation.header(&format!("# {text}"))) {
            Some(Ok(Some(columns))) => self.columns = Some(columns),
            Some(Err(_)) => return true,
            _ => return self.row(text).is_ok(),
        }
        false
    }

    fn add(&mut self, number: usize, line: &str) -> Result<(), HistoryError> {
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

    fn row(&self, line: &str) -> Result<Turn, String> {
        let row =
            |line| self.notation.row(line, self.turns.len() + 1, self.columns.unwrap_or_default());
        row(line)
            .or_else(|reason| COMMENT.find(line).map_or(Err(reason), |it| row(&line[..it.start()])))
    }

    /// The turn, if the first line has only a guess and the second only a score.
    fn split_row(&self, first: &str, second: &str) -> Option<Turn> {
        let is_split = self.guess.is_none()
            && !self.is_play
            && self.row(first).is_err()
            && self.notation.guess(second).is_err()
            && parse_score(self.notation.rules(), second).is_ok();
        let guess = is_split.then(|| self.lone_guess(first))??;
        self.row(&format!("{first} {second}")).ok().filter(|turn| turn.guess == guess)
    }

    /// The guess, if the line is a row but for its score.
    fn lone_guess(&self, line: &str) -> Option<Tiles> {
        self.row(&format!("{line} none")).ok().map(|turn| turn.guess)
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

fn is_ours(line: &str) -> bool {
    [&LAB_PROMPT, &MOO_PROMPT, &PLAY_START, &PLAY_ROW].iter().any(|it| it.is_match(line))
}

/// Those that have words, with their numbers, in lower case and with single spaces.
fn lines(reader: impl Read) -> Result<Vec<(usize, String)>, HistoryError> {
    let mut bytes = Vec::new();
    if reader.take((LIMIT_KB as u64 + 1) << 10).read_to_end(&mut bytes)? > LIMIT_KB << 10 {
        return Err(HistoryError::TooBig);
    } else if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(HistoryError::Line(1, "this is UTF-16; save it as UTF-8".to_owned()));
    }
    let text = plain(&String::from_utf8_lossy(&bytes)).replace("\r\n", "\n");
    let text = DECORATION.replace_all(&text, "");
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = (1..).zip(text.split(['\n', '\r']).map(squeezed));
    Ok(lines.filter(|(_, line)| !words(line).is_empty()).collect())
}
