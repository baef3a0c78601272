//! Guesses and scores, however a person cares to write them. This is the whole grammar:
//!
//! ```text
//! row     = [turn] guess score      2. RGBY - 1 black, 2 white   # and a comment
//! turn    = 2.  2)  #2  turn 2:     or a bare 2 before a packed guess
//! guess   = a word for each tile, or one word with them all packed together
//! score   = 1 2  |  1A2B  |  cows 2, bulls 1  |  BWW  |  +1 -2  |  none  |  win
//!           or "one is right, but in the wrong place"
//! ```
//!
//! Any punctuation separates words, and letter case makes no difference. What could be read in two
//! ways is refused.

mod colour;
mod glimpse;
mod guess;
pub(crate) mod heading;
pub(crate) mod row;
mod score;

use farnarkle_core::{MAX_TILE_LIMIT, Rules, Score, Tile, Tiles};
use regex::Match;
use unicode_segmentation::UnicodeSegmentation;

pub use self::colour::Colour;
pub use self::glimpse::Glimpse;
use crate::patterns::patterns;

patterns! {
    WORD = r#"[^\s,;"'`|:=<>()\[\]/.*_!\-–—→]+"#;
}

const LONGEST_NAME: usize = 20;

/// A board, and what its tiles are called.
///
/// ```
/// # use farnarkle_coach::Notation;
/// # use farnarkle_core::Rules;
/// let colours = Notation::named(Rules::default(), "red,green,blue,yellow")?;
/// let guess = colours.guess("RGGY")?;
/// assert_eq!(guess.to_string(), "1 2 2 4");
/// assert_eq!(colours.spell(&guess), "red green green yellow");
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    rules: Rules,
    /// Empty if the tiles are called by their numbers.
    names: Vec<String>,
}

impl From<Rules> for Notation {
    fn from(rules: Rules) -> Notation {
        Notation { rules, names: Vec::new() }
    }
}

impl Notation {
    /// The board `like`, but with a tile for each of `symbols`: its characters, or its words if it
    /// has several.
    pub fn named(like: Rules, symbols: &str) -> Result<Notation, String> {
        let symbols = symbols.replace('\u{fe0f}', "");
        let mut names: Vec<String> = if symbols.contains(',') {
            symbols.split(',').map(|name| name.trim().to_owned()).collect()
        } else {
            symbols.split_whitespace().map(str::to_owned).collect()
        };
        if let [packed] = &names[..] {
            names = packed.graphemes(true).map(String::from).collect();
        }
        if !(1..=MAX_TILE_LIMIT.into()).contains(&names.len()) {
            return Err(format!("found {} symbols, expected 1 to {MAX_TILE_LIMIT}", names.len()));
        }
        for (i, name) in names.iter().enumerate() {
            let is_word = words(name) == [name] && !name.contains(char::is_control);
            if !is_word || name.chars().count() > LONGEST_NAME {
                return Err(format!(
                    "{} cannot be a symbol; expected one word of up to {LONGEST_NAME} characters, with no punctuation",
                    quoted(name)
                ));
            } else if names[..i].iter().any(|other| other.to_lowercase() == name.to_lowercase()) {
                return Err(format!(
                    "{} is there twice, and letter case makes no difference",
                    quoted(name)
                ));
            }
        }
        let rules = Rules::new(like.n_tiles(), names.len());
        let rules = if like.repeats() { rules } else { rules.and_then(Rules::without_repeats) };
        Ok(Notation { rules: rules.map_err(|error| error.to_string())?, names })
    }

    /// The board.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The text that [`Notation::named`] takes, or `None` if the tiles are numbers.
    pub fn symbols(&self) -> Option<String> {
        (!self.names.is_empty()).then(|| self.names.join(if self.packs() { "" } else { "," }))
    }

    /// What a tile of the board is called.
    pub fn name(&self, tile: Tile) -> String {
        self.names.get(usize::from(tile) - 1).cloned().unwrap_or_else(|| tile.to_string())
    }

    /// Such as `1 2 3 4`, `RGBY` or `red green blue yellow`.
    pub fn spell(&self, tiles: &Tiles) -> String {
        let names: Vec<String> = tiles.iter().map(|&tile| self.name(tile)).collect();
        names.join(if self.packs() { "" } else { " " })
    }

    /// Such as "4 tiles from 1 to 8, which may repeat".
    pub fn describe(&self) -> String {
        let (n_tiles, max_tile) = (self.rules.n_tiles(), self.rules.max_tile());
        let tiles = if n_tiles == 1 { "tile" } else { "tiles" };
        let range =
            if self.names.is_empty() { format!("1 to {max_tile}") } else { self.names.join(" ") };
        let repeats = if self.rules.repeats() { "which may repeat" } else { "all different" };
        format!("{n_tiles} {tiles} from {range}, {repeats}")
    }

    fn packs(&self) -> bool {
        !self.names.is_empty() && self.names.concat().graphemes(true).eq(&self.names)
    }
}

/// Reads `1 2`, `12`, `1A2B`, `2 cows and 1 bull`, `BWW` and the like. A win needs only its
/// farnarkles.
pub fn parse_score(rules: Rules, text: &str) -> Result<Score, String> {
    score::alone(rules, text, false)
}

/// In lower case, without the invisible mark that phones put after an emoji, and with ASCII for the
/// wide forms that Chinese and Japanese keyboards type.
pub(crate) fn plain(text: &str) -> String {
    const INVISIBLE: [char; 2] = ['\u{fe0f}', '\u{feff}'];
    let narrow = |c: char| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8),
        _ => c,
    };
    text.chars().filter(|c| !INVISIBLE.contains(c)).map(narrow).collect::<String>().to_lowercase()
}

fn find_words(text: &str) -> Vec<Match<'_>> {
    WORD.find_iter(text).collect()
}

pub(crate) fn words(text: &str) -> Vec<&str> {
    WORD.find_iter(text).map(|word| word.as_str()).collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The start of some text, quoted so that it cannot disturb a terminal.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
