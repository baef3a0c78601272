//! Exact costs for the first two turns on the lab's board. The solver would keep a person waiting
//! for these, so they ship as a table.
//!
//! Any first guess is one of five, once its positions are shuffled and its tiles renamed. A line of
//! the table has one of the five, a score, the cost of the secrets that give it, and the best
//! reply.

use std::cmp::Reverse;

use farnarkle_core::{Tile, Tiles, Turn};
use farnarkle_solver::{Settings, SolveError, Solver};
use farnarkle_space::{lab_board, openings, parts};

const TABLE: &str = include_str!("../openings.txt");

/// Works the table out afresh.
pub fn opening_table() -> Result<String, SolveError> {
    let (rules, mut table) = (lab_board(), String::new());
    let solver = Solver::new(rules, Settings::EXACT)?;
    let all: Vec<Tiles> = rules.secrets().collect();
    for opening in openings(rules) {
        for (score, part) in parts(&all, &opening) {
            table.extend(
                solver
                    .best_guess(&part)
                    .map(|(reply, cost)| format!("{opening};{score};{cost};{reply}\n")),
            );
        }
    }
    Ok(table)
}

/// The cost of the whole board when `guess` comes first.
pub(crate) fn cost_of_opening(guess: &Tiles) -> u32 {
    let costs = lines(guess).filter_map(|[_, _, cost, _]| cost.parse::<u32>().ok());
    lab_board().n_secrets() as u32 + costs.sum::<u32>()
}

/// The best second guess, and the cost of the secrets that are left.
pub(crate) fn best_reply(first: &Turn) -> Option<(Tiles, u32)> {
    let [_, _, cost, reply] =
        lines(&first.guess).find(|[_, score, ..]| *score == first.score.to_string())?;
    let (positions, names) = disguise(&first.guess);
    let mut tiles = [0; 4];
    for (position, tile) in positions.into_iter().zip(lab_board().parse(reply).ok()?.iter()) {
        tiles[position] = names[usize::from(*tile) - 1];
    }
    Some((Tiles::new(&tiles).ok()?, cost.parse().ok()?))
}

fn lines(guess: &Tiles) -> impl Iterator<Item = [&'static str; 4]> {
    let (positions, names) = disguise(guess);
    let rename =
        |position: usize| names.iter().take_while(|&&name| name != guess[position]).count() + 1;
    let opening = positions.map(|position| rename(position).to_string()).join(" ");
    let fields =
        TABLE.lines().filter_map(|line| line.split(';').collect::<Vec<_>>().try_into().ok());
    fields.filter(move |fields: &[&str; 4]| fields[0] == opening)
}

/// Where each position of the table's opening stands in `guess`, and what each tile is called
/// there.
fn disguise(guess: &Tiles) -> ([usize; 4], Vec<Tile>) {
    let order = |tile: Tile| (Reverse(guess.iter().filter(|&&other| other == tile).count()), tile);
    let (mut positions, mut names) = ([0, 1, 2, 3], (1..=8).collect::<Vec<Tile>>());
    positions.sort_by_key(|&position| order(guess[position]));
    names.sort_by_key(|&tile| order(tile));
    (positions, names)
}
