//! A narrow search that runs ahead of the exact one, on the biggest sets. It takes a moment where that
//! takes minutes, and comes within a few parts in a thousand of the true cost. Like the forecast, it
//! decides only where effort goes, and never an answer.

use farnarkle_core::Rules;
use farnarkle_space::Bags;

use crate::bounds::{Cost, IMPOSSIBLE};
use crate::memo::Memo;
use crate::moves::Move;
use crate::search::{Position, Search};

/// The memory that a scout takes.
pub(crate) const SCOUT_MB: u64 = 8;

const WIDTH: usize = 2;
/// About how much of a scout's cost the best strategy takes.
const USUAL_RATIO: f32 = 0.996;
/// On a smaller set, trying the guesses in a poor order loses less than scouting takes.
const SMALLEST_ORDERED: usize = 2500;
/// The best guess is nearly always among this many of the likeliest.
const CONTENDERS: usize = 16;

pub(crate) struct Scout(Box<Search>);

impl Scout {
    /// `None` on a board whose exact search is too quick to repay one.
    pub(crate) fn of_board(rules: Rules) -> Option<Scout> {
        if !(5..=6).contains(&rules.n_tiles()) || rules.n_secrets() < 5000 {
            return None;
        }
        let memo = Memo::new((SCOUT_MB as usize - 2) << 20)?;
        Some(Scout(Box::new(Search::new(Bags::new(rules), Some(WIDTH), memo))))
    }

    /// What a set is likely to cost.
    pub(crate) fn cost(&self, position: Position) -> f32 {
        USUAL_RATIO * self.0.worker(&|_| {}).cost(unlimited(position), IMPOSSIBLE) as f32
    }

    /// Puts the guesses that seem cheapest first, since the best so far is the budget of the rest.
    pub(crate) fn reorder(&self, position: Position, moves: &mut [Move]) {
        if position.set.len() < SMALLEST_ORDERED {
            return;
        }
        // A guess that is this far behind is no contender, so its cost need not be finished.
        let margin = position.set.len() as Cost / 64;
        let (mut worker, mut budget) = (self.0.worker(&|_| {}), IMPOSSIBLE);
        let contenders = CONTENDERS.min(moves.len());
        moves[..contenders].sort_by_cached_key(|it| {
            let cost = worker.cost_of_guess(unlimited(position), it.guess, budget);
            budget = budget.min(cost + margin);
            cost
        });
    }
}

/// A narrow search may miss the only way to meet a turn limit, and its work is no part of the progress.
fn unlimited(position: Position) -> Position {
    Position { turns: None, share: None, ..position }
}
