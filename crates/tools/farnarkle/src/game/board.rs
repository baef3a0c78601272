//! How a game looks. Every tile shows its name and every score is spelt out, so colour adds
//! nothing that would be missed.

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use farnarkle_coach::{Cost, Notation, Review};
use farnarkle_core::{Tile, Turn};
use unicode_width::UnicodeWidthStr;

use crate::output::Table;

/// Light colours, so that a black number reads on each.
const COLOURS: [u8; 16] =
    [210, 215, 227, 120, 87, 75, 177, 252, 218, 180, 148, 79, 153, 141, 223, 109];
const NAMED: [(&str, u8); 10] = [
    ("red", 210),
    ("green", 120),
    ("blue", 75),
    ("yellow", 227),
    ("orange", 215),
    ("purple", 177),
    ("white", 231),
    ("cyan", 87),
    ("pink", 218),
    ("brown", 180),
];
const PLAIN: u8 = 250;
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
        // A tile called "red" or "R" must not be shown in green.
        let own = |name: &String| {
            let is_named = |(colour, _): &&(&str, u8)| colour.starts_with(&name.to_lowercase());
            NAMED.iter().find(is_named).map(|&(_, colour)| colour)
        };
        let are_colours = 2 * names.iter().filter_map(own).count() > names.len();
        let tile = |(name, &usual): (&String, &u8)| {
            let colour = if are_colours { own(name).unwrap_or(PLAIN) } else { usual };
            (" ".repeat(width - name.width()) + name, colour)
        };
        Board { tiles: names.iter().zip(COLOURS.iter().cycle()).map(tile).collect(), colour }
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
