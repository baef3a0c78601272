//! Translating between Moo's symbols and tiles: the first symbol is tile 1, the next tile 2.

use anyhow::bail;
use farnarkle_core::{Rules, RulesError, Tile, Tiles};

/// How many symbols a secret has, unless a word list says otherwise.
pub(crate) const LENGTH: usize = 4;

const NUMBER_WORDS: [&str; 11] =
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

/// The digits or the letters, and the board that they make.
#[derive(Clone, Copy)]
pub(crate) struct Symbols {
    pub(crate) rules: Rules,
    /// The symbol for tile 1.
    first: u8,
    /// What one symbol is called.
    name: &'static str,
    /// What a whole secret is called.
    secret_name: &'static str,
}

impl Symbols {
    pub(crate) fn digits() -> Result<Symbols, RulesError> {
        let rules = Rules::new(LENGTH, 10)?;
        Ok(Symbols { rules, first: b'0', name: "digit", secret_name: "number" })
    }

    pub(crate) fn letters(length: usize) -> Result<Symbols, RulesError> {
        let rules = Rules::new(length, 26)?;
        Ok(Symbols { rules, first: b'a', name: "letter", secret_name: "word" })
    }

    /// Such as "four digit number" or "four letter word".
    pub(crate) fn describe(self) -> String {
        format!("{} {} {}", self.length_in_words(), self.name, self.secret_name)
    }

    /// Turns `"0528"` or `"0 5 2 8"` into tiles, or says what is wrong with it. `bail!` returns an error.
    pub(crate) fn parse(self, text: &str) -> anyhow::Result<Tiles> {
        let name = self.name;
        let mut numbers = Vec::new();
        for symbol in text.chars() {
            if symbol.is_whitespace() {
                continue;
            }
            let Some(tile) = self.tile(symbol) else {
                let first = self.symbol(1);
                let last = self.symbol(self.rules.max_tile());
                bail!("{symbol:?} is not a {name} from {first} to {last}");
            };
            numbers.push(tile);
        }
        if numbers.len() < self.rules.n_tiles() {
            bail!("too short, it needs {} {name}s", self.length_in_words());
        }
        if numbers.len() > self.rules.n_tiles() {
            bail!("too long, it needs {} {name}s", self.length_in_words());
        }

        let tiles = Tiles::new(&numbers)?;
        if self.rules.repeats() {
            return Ok(tiles);
        }
        if let Some(tile) = tiles.first_repeat() {
            bail!("{:?} appears twice, and this game has no repeats", self.symbol(tile));
        }
        Ok(tiles)
    }

    /// Turns tiles back into `"0528"`.
    pub(crate) fn spell(self, tiles: &Tiles) -> String {
        let mut text = String::new();
        for i in 0..tiles.len() {
            text.push(self.symbol(tiles[i]));
        }
        text
    }

    /// The tile that a symbol stands for, in either letter case.
    fn tile(self, symbol: char) -> Option<Tile> {
        let symbol = symbol.to_ascii_lowercase();
        if symbol < self.symbol(1) || symbol > self.symbol(self.rules.max_tile()) {
            return None;
        }
        Some(symbol as u8 - self.first + 1)
    }

    fn symbol(self, tile: Tile) -> char {
        (self.first + tile - 1) as char
    }

    fn length_in_words(self) -> String {
        let length = self.rules.n_tiles();
        if length < NUMBER_WORDS.len() {
            NUMBER_WORDS[length].to_string()
        } else {
            length.to_string()
        }
    }
}

// This file's tests. `use super::*` lets them use every name above.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_messages_follow_the_length() {
        let mut symbols = Symbols::digits().unwrap();
        symbols.rules = Rules::new(5, 10).unwrap();
        assert_eq!(symbols.describe(), "five digit number");
        let error = symbols.parse("0528").unwrap_err();
        assert_eq!(error.to_string(), "too short, it needs five digits");
    }
}
