//! The strategy itself: a guess, and a smaller strategy for each score that it can get.

use std::collections::BTreeMap;
use std::io::{self, Write};

use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_space::{Code, Index, n_codes, score_of};
use rayon::prelude::*;

use crate::bounds::{Cost, IMPOSSIBLE};
use crate::search::{Position, Search};

/// A complete strategy for a set of secrets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    guess: Tiles,
    secrets: usize,
    branches: Vec<(Score, Tree)>,
}

impl Tree {
    /// Its next guess, if it can get these scores.
    pub fn guess_after(&self, history: &[Turn]) -> Option<Tiles> {
        let Some((turn, rest)) = history.split_first() else { return Some(self.guess) };
        self.branches.iter().find(|(score, _)| *score == turn.score)?.1.guess_after(rest)
    }

    /// The strategy that these won games follow. `None` if two have different guesses after the same scores.
    pub fn of_games(games: &[impl AsRef<[Turn]>]) -> Option<Tree> {
        let guess = games.first()?.as_ref().first()?.guess;
        let mut groups: BTreeMap<Score, Vec<&[Turn]>> = BTreeMap::new();
        for game in games {
            let (turn, rest) =
                game.as_ref().split_first().filter(|(turn, _)| turn.guess == guess)?;
            if !turn.wins() {
                groups.entry(turn.score).or_default().push(rest);
            }
        }
        let branches =
            groups.into_iter().map(|(score, group)| Some((score, Tree::of_games(&group)?)));
        Some(Tree { guess, secrets: games.len(), branches: branches.collect::<Option<_>>()? })
    }

    /// The most turns that any secret takes.
    pub fn worst(&self) -> usize {
        1 + self.branches.iter().map(|(_, tree)| tree.worst()).max().unwrap_or(0)
    }

    /// Writes the strategy file. Positions with fewer than `smallest` secrets are left out, so
    /// anything above 1 gives an opening book.
    pub fn write(&self, rules: Rules, smallest: usize, output: &mut dyn Write) -> io::Result<()> {
        writeln!(output, "farnarkle strategy 1\n{}\n{}", board_line(rules), self.guess)?;
        self.write_branches(1, smallest, output)?;
        writeln!(output, "end")
    }

    fn write_branches(
        &self,
        depth: usize,
        smallest: usize,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        for (score, tree) in self.branches.iter().filter(|(_, tree)| tree.secrets >= smallest) {
            writeln!(output, "{:depth$}{} {}: {}", "", score.farnarkles, score.arkles, tree.guess)?;
            tree.write_branches(depth + 1, smallest, output)?;
        }
        Ok(())
    }
}

pub(crate) fn board_line(rules: Rules) -> String {
    format!(
        "board {} {}{}",
        rules.n_tiles(),
        rules.max_tile(),
        if rules.repeats() { "" } else { " no-repeats" }
    )
}

impl Search {
    /// The first guess, in the order of `Worker::moves`, that achieves the position's cost.
    pub(crate) fn best_guess(&self, position: Position) -> Option<(Index, Cost)> {
        let mut worker = self.worker(&|_| {});
        let cost = Some(worker.cost(position, IMPOSSIBLE)).filter(|&cost| cost < IMPOSSIBLE)?;
        if position.set.len() <= 2 {
            return Some((position.set[0], cost));
        }
        let position = worker.narrowed(position);
        let moves = worker.moves(position, cost + 1).list;
        let best =
            moves.iter().find(|it| worker.cost_of_guess(position, it.guess, cost + 1) <= cost)?;
        Some((best.guess, cost))
    }

    pub(crate) fn tree(&self, position: Position) -> Option<Tree> {
        let (guess, _) = self.best_guess(position)?;
        let score = self.bags.scorer(guess);
        let part = |code: Code| {
            (code, position.set.iter().copied().filter(|&secret| score(secret) == code).collect())
        };
        let losing_codes = 0..n_codes(self.bags.rules()) as Code - 1;
        let parts: Vec<(Code, Vec<Index>)> = losing_codes.map(part).collect();
        let branch = |(code, set): &(Code, Vec<Index>)| {
            Some((score_of(*code), self.tree(position.child(set))?))
        };
        let mut branches: Vec<(Score, Tree)> = parts
            .par_iter()
            .filter(|(_, set)| !set.is_empty())
            .map(branch)
            .collect::<Option<_>>()?;
        branches.sort_by_key(|(score, _)| *score);
        Some(Tree {
            guess: self.bags.sequences()[usize::from(guess)],
            secrets: position.set.len(),
            branches,
        })
    }
}
