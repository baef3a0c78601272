//! Which colour a tile's name means. A tile called "red" or "R" must not be shown in green.

use super::Notation;

/// A colour that games have pegs of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
    Orange,
    Purple,
    White,
    Cyan,
    Pink,
    Brown,
    Black,
    Grey,
}

/// An initial means the first of these that it starts.
const NAMES: [(&str, Colour); 16] = [
    ("red", Colour::Red),
    ("green", Colour::Green),
    ("blue", Colour::Blue),
    ("yellow", Colour::Yellow),
    ("orange", Colour::Orange),
    ("purple", Colour::Purple),
    ("white", Colour::White),
    ("cyan", Colour::Cyan),
    ("pink", Colour::Pink),
    ("brown", Colour::Brown),
    ("black", Colour::Black),
    ("k", Colour::Black),
    ("grey", Colour::Grey),
    ("gray", Colour::Grey),
    ("violet", Colour::Purple),
    ("magenta", Colour::Pink),
];

impl Notation {
    /// Each tile's colour, if most of the names are those of colours. Any other tile is grey.
    pub fn colours(&self) -> Option<Vec<Colour>> {
        let own = |name: &String| {
            let name = name.to_lowercase();
            NAMES.iter().find(|(colour, _)| colour.starts_with(&name)).map(|&(_, colour)| colour)
        };
        let named: Vec<Option<Colour>> = self.names.iter().map(own).collect();
        (2 * named.iter().flatten().count() > named.len())
            .then(|| named.iter().map(|it| it.unwrap_or(Colour::Grey)).collect())
    }
}
