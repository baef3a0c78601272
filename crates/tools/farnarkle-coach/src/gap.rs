//! Where a player's total falls short of the optimum.
//!
//! The *cost* of a position is the fewest guesses that its secrets can still take. A guess *loses*
//! what it and the positions that it leads to cost, less the cost of the position that it was played
//! in. Each later position is added once and taken away once, so a player's losses add up to exactly
//! its total less the optimum.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_solver::{Settings, Solver};
use farnarkle_space::lab_board;

use crate::optimum::is_quick_to_solve;

/// The guesses that a player loses.
#[derive(Clone, Debug, Default)]
pub struct Gap {
    /// What its first guess loses, then all its second guesses, and so on.
    pub lost_by_turn: Vec<u64>,
    /// Every position where it loses, the worst first.
    pub slips: Vec<Slip>,
}

/// A position where there was a better guess.
#[derive(Clone, Debug)]
pub struct Slip {
    /// The turns that lead to it.
    pub history: Vec<Turn>,
    /// How many secrets fit them.
    pub secrets: usize,
    /// The player's guess.
    pub played: Tiles,
    /// One that is as good as any.
    pub better: Tiles,
    /// The guesses that this one saves over those secrets, if the best play follows both.
    pub lost: u64,
}

impl Gap {
    /// `games` has a won game for each secret, in counting order. `None` if the board takes too long to
    /// solve, or if two games have different guesses after the same scores.
    pub fn of(rules: Rules, games: &[Vec<Turn>]) -> Option<Gap> {
        if rules != lab_board() && !is_quick_to_solve(rules) {
            return None;
        }
        let solver = Solver::new(rules, Settings::EXACT).ok()?;
        let mut gap =
            Gap { lost_by_turn: vec![0; games.iter().map(Vec::len).max()?], slips: Vec::new() };
        gap.add(&solver, &games.iter().map(Vec::as_slice).collect::<Vec<_>>(), 0)?;
        gap.slips.sort_by_key(|slip| (Reverse(slip.lost), slip.history.len()));
        Some(gap)
    }

    /// Adds the losses of some games that share their first `turns`, and returns that position's cost.
    fn add(&mut self, solver: &Solver, games: &[&[Turn]], turns: usize) -> Option<u64> {
        let secrets: Vec<Tiles> =
            games.iter().filter_map(|game| Some(game.last()?.guess)).collect();
        let (better, least) = solver.best_guess(&secrets)?;
        let played = games[0].get(turns)?.guess;
        let mut groups: BTreeMap<Score, Vec<&[Turn]>> = BTreeMap::new();
        for game in games {
            let turn = game.get(turns).filter(|turn| turn.guess == played)?;
            if !turn.wins() {
                groups.entry(turn.score).or_default().push(game);
            }
        }
        let mut cost = games.len() as u64;
        for group in groups.values() {
            cost += self.add(solver, group, turns + 1)?;
        }
        let lost = cost.checked_sub(least.into())?;
        if lost > 0 {
            self.lost_by_turn[turns] += lost;
            self.slips.push(Slip {
                history: games[0][..turns].to_vec(),
                secrets: games.len(),
                played,
                better,
                lost,
            });
        }
        Some(least.into())
    }
}
