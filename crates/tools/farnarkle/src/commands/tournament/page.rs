//! The class web page: one file, with no script and nothing to fetch. The template escapes every
//! value.

use std::io::{self, Write};

use askama::Template;

use super::results::{Results, Row};

/// Slower wins share one last bar, so that one slow player does not squash everyone's histogram.
const MOST_BARS: usize = 12;

#[derive(Template)]
#[template(path = "tournament.html")]
struct Page<'a> {
    results: &'a Results,
    /// How many bars every histogram has for wins.
    n_bars: usize,
    longest_win: usize,
}

struct Bar {
    label: String,
    games: usize,
    /// As a percentage of the entrant's tallest.
    height: usize,
    failed: bool,
}

impl Page<'_> {
    fn text(&self, text: &str) -> String {
        farnarkle_transcript::printable(text.as_bytes())
    }

    fn bars(&self, row: &Row) -> Vec<Bar> {
        let bar = |label: String, games, failed| Bar { label, games, height: 0, failed };
        let won = |turn: usize| match turn == self.n_bars && turn < self.longest_win {
            true => bar(format!("{turn}+"), row.histogram.iter().skip(turn - 1).sum(), false),
            false => {
                bar(turn.to_string(), row.histogram.get(turn - 1).copied().unwrap_or(0), false)
            }
        };
        let mut bars: Vec<Bar> =
            (1..=self.n_bars).map(won).chain([bar("✕".to_owned(), row.failures, true)]).collect();
        let tallest = bars.iter().map(|bar| bar.games).max().unwrap_or(0).max(1);
        bars.iter_mut().for_each(|bar| bar.height = (100 * bar.games).div_ceil(tallest));
        bars
    }
}

pub(super) fn write(results: &Results, output: &mut dyn Write) -> io::Result<()> {
    let longest_win = results.standings.iter().map(|row| row.histogram.len()).max().unwrap_or(0);
    Page { results, n_bars: longest_win.min(MOST_BARS), longest_win }.write_into(output)
}
