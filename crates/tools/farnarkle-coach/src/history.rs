//! Reading a game so far: rows of numbers, or a transcript pasted from a lab program.
//! Anything in doubt is refused.

use std::io::{self, Read};
use std::sync::LazyLock;

use farnarkle_core::{MAX_TURNS, Rules, Turn};
use regex::Regex;

use crate::notation::heading::{WRONG_ORDER, is_header, is_title};
use crate::notation::{is_number, parse_guess, parse_score, quoted, words};

const LIMIT_KB: usize = 256;

static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:enter|player) guess for turn ([0-9]+) ?(?::|$)(.*)$").expect("a fixed pattern")
});
/// What else a pasted run holds: the lab programs' other lines, comments, and the shell's own.
static PASSED_OVER: LazyLock<Regex> = LazyLock::new(|| {
    let lab = r"hidden guess is:|you win|player took |player did not guess ";
    let transcript = r"farnarkle transcript |\[stderr\] |\[exit [0-9]+\]$|```";
    let shell = r"(\S*[@~]\S*( \S+)? ?)?[$%#]( |$)|([^0-9].*)?(play_farnarkle|player_test)|(compiling|finished) ";
    Regex::new(&format!("^({lab}|{transcript}|{shell})")).expect("a fixed pattern")
});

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
    mut on_title: impl FnMut(usize, &str),
) -> Result<Vec<Turn>, HistoryError> {
    let mut bytes = Vec::new();
    if reader.take((LIMIT_KB as u64 + 1) << 10).read_to_end(&mut bytes)? > LIMIT_KB << 10 {
        return Err(HistoryError::TooBig);
    } else if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(HistoryError::Line(1, "this is UTF-16; save it as UTF-8".to_owned()));
    }
    let text = String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .to_lowercase();

    // zsh shows a % after a last score that has no newline. Any other % may be its prompt.
    let ends_a_score =
        |rest: &&str| rest.ends_with(|c: char| c.is_ascii_digit()) || rest.ends_with("arkles");
    let text = text.trim_end().strip_suffix('%').filter(ends_a_score).unwrap_or(&text);

    let mut game =
        Game { rules, turns: Vec::new(), guess: None, titles: Vec::new(), has_header: false };
    for (number, line) in
        (1..).zip(text.split(['\n', '\r'])).filter(|(_, line)| !words(line).is_empty())
    {
        game.add(number, &line.split_whitespace().collect::<Vec<_>>().join(" "))?;
        if game.turns.len() > MAX_TURNS {
            return Err(HistoryError::Line(
                number,
                format!("a game can have at most {MAX_TURNS} turns"),
            ));
        }
    }
    if let Some((number, title)) =
        game.titles.first().filter(|_| game.turns.is_empty() && !game.has_header)
    {
        return Err(HistoryError::Line(*number, game.not_a_turn(title)));
    }
    game.titles.iter().for_each(|(number, title)| on_title(*number, &quoted(title)));
    Ok(game.turns)
}

struct Game {
    rules: Rules,
    turns: Vec<Turn>,
    /// A transcript's guess whose score has not come yet, with its line. It may be unfinished.
    guess: Option<(usize, String)>,
    /// The lines that were taken for titles.
    titles: Vec<(usize, String)>,
    /// Whether a header or a prompt has shown that this is a game, even if it has no turns.
    has_header: bool,
}

impl Game {
    fn add(&mut self, number: usize, line: &str) -> Result<(), HistoryError> {
        let fault = |reason: String| HistoryError::Line(number, reason);
        if self.turns.is_empty() && self.guess.is_none() && !PROMPT.is_match(line) {
            match is_header(line) {
                Ok(true) => {
                    self.has_header = true;
                    return Ok(());
                }
                // A comment may say anything, unless it gives the columns in another order.
                Err(reason) if !PASSED_OVER.is_match(line) || reason == WRONG_ORDER => {
                    return Err(fault(reason));
                }
                _ => {}
            }
        }
        if PASSED_OVER.is_match(line) {
            return Ok(());
        } else if line.starts_with("could not read guess") {
            self.guess = None;
            return Ok(());
        }

        if let Some((guess_line, typed)) = self.guess.take() {
            // The lab reads tiles across lines, so a guess may go on.
            if parse_guess(self.rules, &typed).is_err()
                && words(&typed).len() + words(line).len() <= self.rules.n_tiles()
                && words(line).iter().all(|word| is_number(word))
            {
                self.guess = Some((guess_line, format!("{typed} {line}")));
                return Ok(());
            }
            let guess = parse_guess(self.rules, &typed)
                .map_err(|reason| HistoryError::Line(guess_line, reason))?;
            self.turns.push(Turn { guess, score: parse_score(self.rules, line).map_err(fault)? });
        } else if let Some(found) = PROMPT.captures(line) {
            let (turn, typed) =
                (self.turns.len() + 1, found[2].replace("<<", "").replace(">>", ""));
            if found[1].parse() != Ok(turn) {
                return Err(fault(format!(
                    "expected turn {turn}, found turn {}",
                    quoted(&found[1])
                )));
            } else if typed.contains("farnarkles") {
                return Err(fault(
                    "this turn has a score and no guess, as when the guesses were piped in"
                        .to_owned(),
                ));
            }
            (self.guess, self.has_header) = (Some((number, typed)), true);
        } else if self.turns.is_empty() && is_title(line, self.rules) {
            self.titles.push((number, line.to_owned()));
        } else {
            self.turns.push(self.row(line).map_err(fault)?);
        }
        Ok(())
    }

    fn row(&self, line: &str) -> Result<Turn, String> {
        let words = words(line);
        if words.len() != 3 && words.len() != self.rules.n_tiles() + 2 {
            return Err(self.not_a_turn(line));
        }
        let (guess, score) = words.split_at(words.len() - 2);
        Ok(Turn {
            guess: parse_guess(self.rules, &guess.join(" "))?,
            score: parse_score(self.rules, &score.join(" "))?,
        })
    }

    fn not_a_turn(&self, line: &str) -> String {
        format!(
            "expected {} tiles, then the farnarkles and the arkles, found {}",
            self.rules.n_tiles(),
            quoted(line)
        )
    }
}
