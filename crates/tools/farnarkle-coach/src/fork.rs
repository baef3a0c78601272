//! The optimal strategy as a tree.

use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_solver::Tree;
use farnarkle_space::{Candidates, parts};
use farnarkle_strategies::{Strategy, is_best_optimal};

use crate::Coach;
use crate::optimum::is_quick_to_solve;

/// A position of an optimal strategy, and all that follows from it.
#[derive(Clone, Debug)]
pub struct Fork {
    /// What the strategy plays here.
    pub guess: Tiles,
    /// How many secrets come this way.
    pub secrets: usize,
    /// Whether the guess is one of them.
    pub can_win: bool,
    /// The guesses that they take from here on, added up.
    pub total: usize,
    /// The most that one of them takes.
    pub worst: usize,
    /// What follows each score that does not win.
    pub branches: Vec<(Score, Fork)>,
}

impl Coach {
    /// The whole of an optimal strategy: the one that `best` plays, or else the solver's. `None` if
    /// none is shipped for the board, and the solver would keep a person waiting.
    ///
    /// ```
    /// # use farnarkle_coach::Coach;
    /// # use farnarkle_core::Rules;
    /// let root = Coach::new(Rules::new(4, 6)?)?.strategy().unwrap();
    /// assert_eq!((root.secrets, root.total), (1296, 5625));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn strategy(&self) -> Option<Fork> {
        let choose = |history: &[Turn], secrets: &[Tiles]| match is_best_optimal(self.rules) {
            true if secrets.len() <= 2 => secrets.first().copied(),
            true => Strategy::Best.guess(self.rules, history).ok(),
            false => Some(self.solve(secrets)?.0),
        };
        (is_best_optimal(self.rules) || is_quick_to_solve(self.rules))
            .then(|| Fork::at(&[], &Candidates::new(self.rules, &[]).list(), &choose))?
    }
}

impl Fork {
    /// The whole of a strategy that the solver has found for a board. `None` if it leaves a secret out.
    pub fn of_tree(rules: Rules, tree: &Tree) -> Option<Fork> {
        Fork::at(&[], &Candidates::new(rules, &[]).list(), &|history, _| tree.guess_after(history))
    }

    /// `choose` gives the guess after a history, which these secrets fit.
    fn at(
        history: &[Turn],
        secrets: &[Tiles],
        choose: &impl Fn(&[Turn], &[Tiles]) -> Option<Tiles>,
    ) -> Option<Fork> {
        let guess = choose(history, secrets)?;
        let branch = |(score, part): (Score, Vec<Tiles>)| {
            Some((score, Fork::at(&[history, &[Turn { guess, score }]].concat(), &part, choose)?))
        };
        let branches: Vec<_> =
            parts(secrets, &guess).into_iter().map(branch).collect::<Option<_>>()?;
        Some(Fork {
            guess,
            secrets: secrets.len(),
            can_win: secrets.contains(&guess),
            total: secrets.len() + branches.iter().map(|(_, it)| it.total).sum::<usize>(),
            worst: 1 + branches.iter().map(|(_, it)| it.worst).max().unwrap_or(0),
            branches,
        })
    }
}
