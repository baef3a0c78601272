//! How a game looks. Every tile shows its number and every score is spelt out, so colour adds
//! nothing that would be missed.

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};
use farnarkle_coach::{Cost, Review};
use farnarkle_core::{Rules, Tile, Turn};

use crate::output::Table;

/// Light colours, so that a black number reads on each.
const COLOURS: [u8; 16] =
    [210, 215, 227, 120, 87, 75, 177, 252, 218, 180, 148, 79, 153, 141, 223, 109];
const BLACK: Ansi256Color = Ansi256Color(16);

pub(crate) struct Board {
    digits: usize,
    colour: bool,
}

impl Board {
    pub(crate) fn new(rules: Rules) -> Board {
        let colour = AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
        Board { digits: rules.max_tile().to_string().len(), colour }
    }

    pub(crate) fn row(&self, number: usize, Turn { guess, score }: &Turn) -> String {
        let tiles: Vec<String> = guess.iter().map(|&tile| self.tile(tile)).collect();
        let misses = guess.len().saturating_sub(score.farnarkles + score.arkles);
        let pegs = "●".repeat(score.farnarkles) + &"○".repeat(score.arkles) + &"·".repeat(misses);
        format!("{number:>4}   {}   {pegs}   {score}\n", tiles.join(" "))
    }

    fn tile(&self, tile: Tile) -> String {
        let digits = self.digits;
        let style: Style =
            BLACK.on(Ansi256Color(COLOURS[usize::from(tile - 1) % COLOURS.len()])).bold();
        if self.colour {
            format!("{style} {tile:>digits$} {style:#}")
        } else {
            format!("[{tile:>digits$}]")
        }
    }
}

pub(crate) fn review(turns: &[Turn], reviews: &[Review]) -> String {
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
            turn.guess.to_string(),
            left,
            review.cost.map(verdict).unwrap_or_default(),
        ]);
    }
    format!("\n{table}")
}

fn verdict(Cost { extra_turns, best, exact }: Cost) -> String {
    let estimate = if exact { "" } else { " (an estimate)" };
    if extra_turns == 0.0 {
        format!("as good as any{estimate}")
    } else {
        format!("{extra_turns:.3} more turns expected than {best}{estimate}")
    }
}
