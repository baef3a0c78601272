//! Reading a game so far: rows of numbers, or a transcript pasted from a lab program.
//!
//! Passing over a line that was meant as a turn would give wrong advice with no warning. So only a
//! line that cannot be a turn counts as a title, and anything in doubt is refused.

use std::io::{self, Read};
use std::sync::LazyLock;

use farnarkle_core::{MAX_TURNS, Rules, Turn};
use regex::Regex;

use crate::typed::{is_number, parse_guess, parse_score, quoted, words};

const LIMIT_KB: usize = 256;

static PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(?:enter|player) guess for turn ([0-9]+) ?:(.*)$").expect("a fixed pattern")
});
/// What else a pasted run holds: the lab programs' other lines, comments, and the shell's.
static PASSED_OVER: LazyLock<Regex> = LazyLock::new(|| {
    let lab = r"^(hidden guess is:|you win|player took |player did not guess|\[exit [0-9]+\]$|\[stderr\] |farnarkle transcript )";
    Regex::new(&format!(
        r"{lab}|^#([^0-9]|$)|play_farnarkle|player_test|[$%#]$|^(compiling|finished) "
    ))
    .expect("a fixed pattern")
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

    let mut game = Game { rules, turns: Vec::new(), guess: None, title: None, has_header: false };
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
    match game.title.take() {
        Some((number, title)) if game.turns.is_empty() && !game.has_header => {
            Err(HistoryError::Line(number, game.not_a_turn(&title)))
        }
        _ => Ok(game.turns),
    }
}

struct Game {
    rules: Rules,
    turns: Vec<Turn>,
    /// A transcript's guess whose score has not come yet, with its line. It may be unfinished.
    guess: Option<(usize, String)>,
    /// The first line that was taken for a title.
    title: Option<(usize, String)>,
    /// Whether a header or a prompt has shown that this is a game, even if it has no turns.
    has_header: bool,
}

impl Game {
    fn add(&mut self, number: usize, line: &str) -> Result<(), HistoryError> {
        let fault = |reason: String| HistoryError::Line(number, reason);
        if PASSED_OVER.is_match(line) {
            return Ok(());
        } else if line.starts_with("could not read guess") {
            self.guess = None;
            return Ok(());
        }

        if let Some((guess_line, typed)) = self.guess.take() {
            // The lab reads tiles across lines, so a guess may go on.
            if words(&typed).len() < self.rules.n_tiles()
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
        } else if self.turns.is_empty() && is_header(&words(line)).map_err(fault)? {
            self.has_header = true;
        } else if self.turns.is_empty() && is_title(&words(line)) {
            self.title.get_or_insert((number, line.to_owned()));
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

/// Whether the line names the columns. If it names them in another order, we would misread the rows.
fn is_header(words: &[&str]) -> Result<bool, String> {
    let last = |names: &[&str]| words.iter().rposition(|word| names.contains(word));
    let guess =
        words.iter().rposition(|word| word.starts_with("guess") || word.starts_with("tile"));
    match (
        last(&["farnarkles", "farnarkle", "f", "bulls", "black"]),
        last(&["arkles", "arkle", "a", "cows", "white"]),
    ) {
        // "1 farnarkles 2 arkles" is a score, and "a farnarkle game" a title.
        (Some(farnarkles), Some(arkles))
            if farnarkles.abs_diff(arkles) == 1
                && (words.len() > 2 || guess.is_some())
                && words[0] != "a" =>
        {
            let in_order = arkles == farnarkles + 1 && guess.is_none_or(|guess| guess < farnarkles);
            let is_numbered = matches!(words[0], "turn" | "round" | "#" | "no" | "no.");
            if in_order && !is_numbered {
                Ok(true)
            } else {
                Err("the columns must be the tiles, the farnarkles and the arkles, in that order"
                    .to_owned())
            }
        }
        _ => Ok(false),
    }
}

/// A turn has at least three numbers, so a line that starts with a word and has few of them is
/// none, unless it ends like a turn whose tiles were mistyped.
fn is_title(words: &[&str]) -> bool {
    let ends_with_score = words.len() >= 3
        && words[words.len() - 2..].iter().all(|word| is_number(word) && word.len() == 1);
    let is_score = words.windows(2).any(|pair| is_number(pair[0]) && pair[1].ends_with("arkles"));
    let has_a_word = words.iter().any(|word| word.starts_with(char::is_alphabetic))
        || !words.concat().contains(|c: char| c.is_ascii_digit());
    has_a_word
        && !is_number(words[0])
        && words.iter().filter(|word| is_number(word)).count() <= 2
        && !ends_with_score
        && !is_score
}
