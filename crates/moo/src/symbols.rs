//! Translating between Moo's symbols and tiles: the first symbol is tile 1, the next tile 2.

use anyhow::{bail, ensure};
use farnarkle_core::{Rules, RulesError, Tile, Tiles};

const LENGTH: usize = 4;

/// The digits or the letters, and the board that they make.
#[derive(Clone, Copy)]
pub(crate) struct Symbols {
    pub(crate) rules: Rules,
    first: u8,
    /// What one symbol is called, and what four of them are.
    name: &'static str,
    secret_name: &'static str,
}

impl Symbols {
    pub(crate) fn digits() -> Result<Symbols, RulesError> {
        let rules = Rules::new(LENGTH, 10)?;
        Ok(Symbols { rules, first: b'0', name: "digit", secret_name: "number" })
    }

    pub(crate) fn letters() -> Result<Symbols, RulesError> {
        let rules = Rules::new(LENGTH, 26)?;
        Ok(Symbols { rules, first: b'a', name: "letter", secret_name: "word" })
    }

    pub(crate) fn without_repeats(self) -> Result<Symbols, RulesError> {
        Ok(Symbols { rules: self.rules.without_repeats()?, ..self })
    }

    /// "four digit number" or "four letter word".
    pub(crate) fn describe(self) -> String {
        format!("four {} {}", self.name, self.secret_name)
    }

    /// Turns `"0528"` into tiles, or says what is wrong with it.
    pub(crate) fn parse(self, text: &str) -> anyhow::Result<Tiles> {
        let name = self.name;
        let mut tiles = Vec::new();
        for symbol in text.trim().chars() {
            let Some(tile) = self.tile(symbol) else {
                let (first, last) = (self.symbol(1), self.symbol(self.rules.max_tile()));
                bail!("{symbol:?} is not a {name} from {first} to {last}");
            };
            tiles.push(tile);
        }
        ensure!(tiles.len() >= LENGTH, "too short, it needs four {name}s");
        ensure!(tiles.len() <= LENGTH, "too long, it needs four {name}s");

        let tiles = Tiles::new(&tiles)?;
        if !self.rules.repeats()
            && let Some(tile) = tiles.first_repeat()
        {
            bail!("{:?} appears twice, and this game has no repeats", self.symbol(tile));
        }
        Ok(tiles)
    }

    /// Turns tiles back into `"0528"`.
    pub(crate) fn spell(self, tiles: &Tiles) -> String {
        tiles.iter().map(|&tile| self.symbol(tile)).collect()
    }

    fn tile(self, symbol: char) -> Option<Tile> {
        (1..=self.rules.max_tile()).find(|&tile| self.symbol(tile) == symbol.to_ascii_lowercase())
    }

    fn symbol(self, tile: Tile) -> char {
        char::from(self.first + tile - 1)
    }
}
