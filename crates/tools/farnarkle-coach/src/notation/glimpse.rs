//! What a row looks like while it is being typed. This is only ever shown: a row is saved as the reader reads it.

use farnarkle_core::Tile;
use unicode_segmentation::UnicodeSegmentation;

use super::{Notation, plain, words};

/// The tiles and counts that an unfinished row has so far.
#[derive(Debug, PartialEq, Eq)]
pub struct Glimpse {
    /// One for each place. `None` is a place with nothing in it, or with something that is no tile.
    pub tiles: Vec<Option<Tile>>,
    /// The first two numbers after the last place.
    pub counts: Vec<usize>,
}

impl Notation {
    /// Makes what it can of some text.
    ///
    /// ```
    /// # use farnarkle_coach::Notation;
    /// # use farnarkle_core::Rules;
    /// let glimpse = |text| Notation::from(Rules::default()).glimpse(text);
    /// assert_eq!(glimpse("597").tiles, [Some(5), None, Some(7), None]);
    /// assert_eq!(glimpse("5 ? 7 8: 1").counts, [1]);
    /// assert!(glimpse("567 1 2").counts.is_empty());
    /// ```
    pub fn glimpse(&self, text: &str) -> Glimpse {
        let (text, n_tiles) = (plain(text), self.rules.n_tiles());
        let words = words(&text);
        let tile = |word: &&str| self.tile(word).ok();
        let (mut tiles, rest): (Vec<Option<Tile>>, _) = match &words[..] {
            [first, rest @ ..] if tile(first).is_none() && first.graphemes(true).count() > 1 => {
                match self.guess(first) {
                    Ok(guess) => (guess.iter().copied().map(Some).collect(), rest),
                    Err(_) => (first.graphemes(true).map(|it| tile(&it)).collect(), rest),
                }
            }
            all => {
                let (guess, rest) = all.split_at(n_tiles.min(all.len()));
                (guess.iter().map(tile).collect(), rest)
            }
        };
        let rest = if tiles.len() == n_tiles { rest } else { &[] };
        tiles.resize(n_tiles, None);
        Glimpse { tiles, counts: rest.iter().map_while(|word| word.parse().ok()).take(2).collect() }
    }
}
