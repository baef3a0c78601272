//! Reading a guess.

use farnarkle_core::{Tile, Tiles};
use unicode_segmentation::UnicodeSegmentation;

use super::{Notation, is_number, plain, quoted, words};

impl Notation {
    /// Reads a word for each tile, or one word that can be split into tiles in only one way. The
    /// start of a name will do for the name, and so will its initial when packed.
    pub fn guess(&self, text: &str) -> Result<Tiles, String> {
        let text = plain(text);
        let words = words(&text);
        self.tiles_in(&words).map_err(|reason| reason + self.advice(&words))
    }

    fn tiles_in(&self, words: &[&str]) -> Result<Tiles, String> {
        let [packed] = words else { return self.one_each(words) };
        if self.rules.n_tiles() == 1 || self.names.is_empty() && !is_number(packed) {
            return self.one_each(words);
        }
        let mut ways = Vec::new();
        self.unpack(packed, &mut Vec::new(), &mut ways);
        match &ways[..] {
            [tiles] => Ok(*tiles),
            [one, other, ..] => Err(format!(
                "{} could be {} or {}; put spaces between the tiles",
                quoted(packed),
                self.spell(one),
                self.spell(other)
            )),
            // Taking each character as a tile gives the clearest account of what is wrong.
            [] if self.tile(packed).is_ok() && !self.names.is_empty() => self.one_each(words),
            [] => self.one_each(&packed.graphemes(true).collect::<Vec<_>>()),
        }
    }

    fn one_each(&self, words: &[&str]) -> Result<Tiles, String> {
        if self.names.is_empty() {
            return self.rules.parse(&words.join(" ")).map_err(|error| error.to_string());
        }
        let tile = |(place, word): (usize, &&str)| {
            self.tile(word).map_err(|why| format!("tile {place}: {why}"))
        };
        let tiles: Vec<Tile> = (1..).zip(words).map(tile).collect::<Result<_, _>>()?;
        let repeat = (1..tiles.len()).find(|&i| tiles[..i].contains(&tiles[i]));
        match repeat.filter(|_| !self.rules.repeats()) {
            Some(i) => {
                Err(format!("{} appears twice, and this game has no repeats", self.name(tiles[i])))
            }
            None => self.rules.tiles(&tiles).map_err(|error| error.to_string()),
        }
    }

    /// The tile with this name, or else the only one whose name starts so.
    pub(super) fn tile(&self, word: &str) -> Result<Tile, String> {
        let tiles =
            || (1..=self.rules.max_tile()).map(|tile| (tile, self.name(tile).to_lowercase()));
        if let Some((tile, _)) = tiles().find(|(_, name)| name == word) {
            return Ok(tile);
        }
        let started: Vec<_> =
            tiles().filter(|(_, name)| name.starts_with(word) && !is_number(word)).collect();
        match &started[..] {
            [(tile, _)] => Ok(*tile),
            [(_, one), (_, other), ..] => {
                Err(format!("{} could be {one} or {other}", quoted(word)))
            }
            [] => Err(format!("found {}, expected one of {}", quoted(word), self.names.join(" "))),
        }
    }

    /// Finds the first two ways to finish `tiles` from `text`.
    fn unpack(&self, text: &str, tiles: &mut Vec<Tile>, ways: &mut Vec<Tiles>) {
        let Some(first) = text.chars().next() else { return ways.extend(self.rules.tiles(tiles)) };
        if tiles.len() == self.rules.n_tiles() || ways.len() > 1 {
            return;
        }
        let (initial, rest) = text.split_at(first.len_utf8());
        let whole = |tile| Some((tile, text.strip_prefix(&self.name(tile).to_lowercase())?));
        let mut starts: Vec<(Tile, &str)> = (1..=self.rules.max_tile()).filter_map(whole).collect();
        if starts.is_empty() {
            starts.extend(self.tile(initial).map(|tile| (tile, rest)));
        }
        for (tile, rest) in starts {
            tiles.push(tile);
            self.unpack(rest, tiles, ways);
            tiles.pop();
        }
    }

    /// What to add to a complaint, if the words would be a guess in other symbols.
    fn advice(&self, words: &[&str]) -> &'static str {
        let (packed, n_tiles) = (words.concat(), self.rules.n_tiles());
        let is_whole = words.len() == n_tiles || packed.chars().count() == n_tiles;
        if !is_whole || !self.names.is_empty() {
            ""
        } else if is_number(&packed) && packed.len() == n_tiles && packed.contains('0') {
            "; for the digits 0 to 9, give --symbols 0123456789"
        } else if !packed.contains(|c: char| c.is_ascii_digit() || c.is_ascii_punctuation()) {
            "; tiles are numbers unless --symbols names them, as in --symbols RGBYOP or --symbols red,green,blue"
        } else {
            ""
        }
    }
}
