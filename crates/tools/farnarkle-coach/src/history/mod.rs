//! Reading a game so far: a row for each turn, or a run pasted from one of our programs. Anything in
//! doubt is refused.

mod pasted;

use std::io::{self, Read};

use farnarkle_core::{MAX_TURNS, Tiles, Turn};
use farnarkle_transcript::{start_of, text_of};

use self::pasted::{is_from_play, is_ours};
use crate::notation::heading::Columns;
use crate::notation::{Notation, parse_score, plain, quoted, words};
use crate::patterns::patterns;

const LIMIT_KB: usize = 256;

patterns! {
    COMMENT = r" (#|//) .*";
    /// A terminal's colours, and the mark that zsh shows after a last line with no newline.
    DECORATION = r"\x1b\[[0-9;]*[a-z]|\b%\s*\z";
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
    #[error("{0}")]
    Io(#[from] io::Error),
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
        let is_play = self.is_play || lines.iter().any(|(_, line)| is_from_play(line));
        let is_run = is_play || lines.iter().any(|(_, line)| is_ours(line));
        let (mut next, mut titles) =
            (GameReader { turns: so_far.to_vec(), is_play, ..self.clone() }, Vec::new());
        let (mut rest, mut doubts) = (lines.iter().peekable(), Vec::new());
        while let Some((number, line)) = rest.next() {
            let second = rest.peek().map_or("", |(_, second)| second);
            if is_play && second.starts_with("that is not a ") {
                continue;
            } else if line.starts_with("# ") && !is_run {
                doubts.extend(next.comment(line).then_some((*number, line)));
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
            next.check_length(*number)?;
        }
        // With no turn and no header, nothing shows that this is a game at all.
        if next.turns.is_empty() && next.columns.is_none() && !is_run && !titles.is_empty() {
            return Err(titles.swap_remove(0).2);
        }
        // A whole row may have been typed after the last prompt.
        if let Some((number, typed)) = &next.guess
            && let Ok(turn) = next.row(typed)
        {
            next.turns.push(turn);
            next.check_length(*number)?;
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

    fn check_length(&self, line: usize) -> Result<(), HistoryError> {
        if self.turns.len() > MAX_TURNS {
            return Err(HistoryError::Line(
                line,
                format!("a game can have at most {MAX_TURNS} turns"),
            ));
        }
        Ok(())
    }

    /// Takes any columns that a comment names. Returns whether it may have been meant as more than
    /// a comment: as a header that is not clear, or as a row.
    fn comment(&mut self, line: &str) -> bool {
        match self.turns.is_empty().then(|| self.notation.header(line)) {
            Some(Ok(Some(columns))) => self.columns = Some(columns),
            Some(Err(_)) => return true,
            _ => return self.row(&line["# ".len()..]).is_ok(),
        }
        false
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
            && parse_score(self.notation.rules(), second).is_ok()
            && self.notation.guess(second).is_err()
            && self.row(first).is_err();
        let guess = is_split.then(|| self.lone_guess(first))??;
        self.row(&format!("{first} {second}")).ok().filter(|turn| turn.guess == guess)
    }

    /// The guess, if the line is a row but for its score.
    fn lone_guess(&self, line: &str) -> Option<Tiles> {
        self.row(&format!("{line} none")).ok().map(|turn| turn.guess)
    }
}

/// Those that have words, with their numbers, in lower case and with single spaces.
fn lines(reader: impl Read) -> Result<Vec<(usize, String)>, HistoryError> {
    let bytes = start_of(reader, (LIMIT_KB << 10) + 1)?;
    if bytes.len() > LIMIT_KB << 10 {
        return Err(HistoryError::TooBig);
    }
    let text = plain(&text_of(&bytes)).replace("\r\n", "\n");
    let text = DECORATION.replace_all(&text, "");
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let lines = (1..).zip(text.split(['\n', '\r']).map(squeezed));
    Ok(lines.filter(|(_, line)| !words(line).is_empty()).collect())
}
