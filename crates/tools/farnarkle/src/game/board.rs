//! Drawing a game in a terminal. Every tile shows its name and every score is spelt out, so nobody
//! needs to tell the colours apart.

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use farnarkle_coach::{Colour, Cost, Notation, Review};
use farnarkle_core::{Tile, Turn};
use unicode_width::UnicodeWidthStr;

use crate::output::Table;

/// Light colours, so that a black number reads on each.
const COLOURS: [u8; 16] =
    [210, 215, 227, 120, 87, 75, 177, 252, 218, 180, 148, 79, 153, 141, 223, 109];
const BLACK: Ansi256Color = Ansi256Color(16);

pub(super) struct Board {
    /// Each tile's name, padded to one width, and its colour.
    tiles: Vec<(String, u8)>,
    colour: bool,
}

impl Board {
    pub(super) fn new(notation: &Notation) -> Board {
        let colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        let names: Vec<String> =
            (1..=notation.rules().max_tile()).map(|it| notation.name(it)).collect();
        let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
        let colours =
            notation.colours().map_or(COLOURS.to_vec(), |all| all.into_iter().map(shade).collect());
        let tile =
            |(name, &colour): (&String, &u8)| (" ".repeat(width - name.width()) + name, colour);
        Board { tiles: names.iter().zip(colours.iter().cycle()).map(tile).collect(), colour }
    }

    pub(super) fn row(&self, number: usize, Turn { guess, score }: &Turn) -> String {
        let tiles: Vec<String> = guess.iter().map(|&tile| self.tile(tile)).collect();
        let misses = guess.len().saturating_sub(score.farnarkles + score.arkles);
        let pegs = "●".repeat(score.farnarkles) + &"○".repeat(score.arkles) + &"·".repeat(misses);
        format!("{number:>4}   {}   {pegs}   {score}\n", tiles.join(" "))
    }

    fn tile(&self, tile: Tile) -> String {
        let (name, colour) = &self.tiles[usize::from(tile - 1)];
        let style: Style = BLACK.on(Ansi256Color(*colour)).bold();
        if self.colour { format!("{style} {name} {style:#}") } else { format!("[{name}]") }
    }
}

fn shade(colour: Colour) -> u8 {
    match colour {
        Colour::Red => 210,
        Colour::Green => 120,
        Colour::Blue => 75,
        Colour::Yellow => 227,
        Colour::Orange => 215,
        Colour::Purple => 177,
        Colour::White => 231,
        Colour::Cyan => 87,
        Colour::Pink => 218,
        Colour::Brown => 180,
        _ => 250,
    }
}

pub(crate) fn review(notation: &Notation, turns: &[Turn], reviews: &[Review]) -> String {
    let has_costs = reviews.iter().any(|review| review.cost.is_some());
    let mut table = Table::new([
        "turn",
        "guess",
        "secrets left",
        if has_costs { "against the best guess" } else { "" },
    ]);
    for (number, (turn, review)) in (1..).zip(turns.iter().zip(reviews)) {
        let left = format!("{} → {}", review.before, review.after);
        table.add([
            format!("{number}"),
            notation.spell(&turn.guess),
            left,
            review.cost.map(|cost| verdict(notation, cost)).unwrap_or_default(),
        ]);
    }
    format!("\n{table}")
}

fn verdict(notation: &Notation, Cost { extra_turns, best, exact }: Cost) -> String {
    let estimate = if exact { "" } else { " (an estimate)" };
    if extra_turns == 0.0 {
        format!("as good as any{estimate}")
    } else {
        format!("{extra_turns:.3} more turns expected than {}{estimate}", notation.spell(&best))
    }
}
