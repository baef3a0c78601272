//! Advice before a guess, and a judgement after it.
//!
//! On the lab's board, and on any that is quick to solve, both come from the solver, so they stay
//! exact wherever the person has wandered. Elsewhere the advice is the `best` player's.

use std::cell::OnceCell;
use std::fmt;
use std::num::NonZeroUsize;

use farnarkle_core::{Rules, Tiles, Turn};
use farnarkle_score::fits;
use farnarkle_solver::{Settings, Solver};
use farnarkle_space::{Candidates, lab_board, parts};
use farnarkle_strategies::{PlayerError, Strategy, is_best_optimal};

use crate::mistake::Conflict;
use crate::notation::Notation;
use crate::openings::{best_reply, cost_of_opening};
use crate::optimum::is_quick_to_solve;

/// The most secrets that a hint lists.
const MOST_LISTED: u64 = 12;
/// On the lab's board, a bigger set can take the exact solver long enough to notice, and gets a narrow search.
const MOST_SOLVED_EXACTLY: usize = 400;
const NARROW: Settings = Settings { width: NonZeroUsize::new(3), ..Settings::EXACT };

/// Advises on and reviews games on one board.
pub struct Coach {
    pub(crate) rules: Rules,
    exact: OnceCell<Option<Solver>>,
    narrow: OnceCell<Option<Solver>>,
}

/// What the coach makes of a game so far.
#[derive(Clone, Debug)]
pub enum Advice {
    /// What to play.
    Hint(Hint),
    /// No secret fits.
    Conflict(Conflict),
}

/// What is left, and what to play.
#[derive(Clone, Debug)]
pub struct Hint {
    /// How many secrets fit.
    pub candidates: u64,
    /// Those secrets, if they are few.
    pub secrets: Option<Vec<Tiles>>,
    /// The best next guess.
    pub guess: Tiles,
    /// Whether that guess is one of them.
    pub can_win: bool,
    /// Whether it has been played already, and won.
    pub won: bool,
}

/// How one turn went.
#[derive(Clone, Copy, Debug)]
pub struct Review {
    /// How many secrets fitted before it.
    pub before: u64,
    /// How many fitted after it.
    pub after: u64,
    /// On a board that is quick to solve, how its guess compares with the best.
    pub cost: Option<Cost>,
}

/// A guess against the best one, if the best play follows either.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// How many more turns it takes on average.
    pub extra_turns: f64,
    /// The best guess.
    pub best: Tiles,
    /// Whether this is exact, and not an estimate.
    pub exact: bool,
}

impl Coach {
    /// Refuses a board that is too big to advise on.
    pub fn new(rules: Rules) -> Result<Coach, PlayerError> {
        Strategy::Best.check(rules)?;
        Ok(Coach { rules, exact: OnceCell::new(), narrow: OnceCell::new() })
    }

    /// What to play next, or why nothing will do.
    pub fn advise(&self, history: &[Turn]) -> Result<Advice, PlayerError> {
        for (number, turn) in (1..).zip(history) {
            self.rules.tiles(&turn.guess).map_err(|error| PlayerError::BadGuess(number, error))?;
        }
        let candidates = Candidates::new(self.rules, history);
        if candidates.count() == 0 {
            return Conflict::find(self.rules, history).map(Advice::Conflict);
        }
        let is_known = history.is_empty() && is_best_optimal(self.rules);
        let guess = match if is_known { None } else { self.best(history) } {
            Some((guess, ..)) => guess,
            None => Strategy::Best.guess(self.rules, history)?,
        };
        let secrets = (candidates.count() <= MOST_LISTED).then(|| candidates.list());
        Ok(Advice::Hint(Hint {
            candidates: candidates.count(),
            secrets,
            guess,
            can_win: fits(&guess, history),
            won: history.iter().any(Turn::wins),
        }))
    }

    /// Reviews each turn of a game on this board.
    pub fn review(&self, history: &[Turn]) -> Vec<Review> {
        let counts: Vec<u64> = (0..=history.len())
            .map(|turns| Candidates::new(self.rules, &history[..turns]).count())
            .collect();
        let review = |(i, turn): (usize, &Turn)| Review {
            before: counts[i],
            after: counts[i + 1],
            cost: self.cost(&history[..i], &turn.guess),
        };
        history.iter().enumerate().map(review).collect()
    }

    fn cost(&self, history: &[Turn], guess: &Tiles) -> Option<Cost> {
        let (best, least, mut exact) = self.best(history)?;
        let secrets = Candidates::new(self.rules, history).list();
        let mut cost = secrets.len() as u32;
        if history.is_empty() && self.rules == lab_board() {
            cost = cost_of_opening(guess);
        } else if *guess == best {
            cost = least;
        } else {
            for part in parts(&secrets, guess).values() {
                // A guess that tells nothing leaves the cost that we already know.
                let (_, more, is_exact) = if part.len() == secrets.len() {
                    (best, least, exact)
                } else {
                    self.solve(part)?
                };
                (cost, exact) = (cost + more, exact && is_exact);
            }
        }
        Some(Cost {
            extra_turns: f64::from(cost.saturating_sub(least)) / secrets.len() as f64,
            best,
            exact,
        })
    }

    /// If the board is quick to solve: the best guess, the cost of the position, and whether those are exact.
    fn best(&self, history: &[Turn]) -> Option<(Tiles, u32, bool)> {
        match history {
            _ if self.rules != lab_board() => {
                let solve = || self.solve(&Candidates::new(self.rules, history).list());
                is_quick_to_solve(self.rules).then(solve)?
            }
            [] => Strategy::Best
                .guess(self.rules, &[])
                .ok()
                .map(|guess| (guess, cost_of_opening(&guess), true)),
            [first] if !first.wins() => best_reply(first).map(|(guess, cost)| (guess, cost, true)),
            _ => self.solve(&Candidates::new(self.rules, history).list()),
        }
    }

    pub(crate) fn solve(&self, secrets: &[Tiles]) -> Option<(Tiles, u32, bool)> {
        let exact = secrets.len() <= MOST_SOLVED_EXACTLY || self.rules != lab_board();
        let (solver, settings) =
            if exact { (&self.exact, Settings::EXACT) } else { (&self.narrow, NARROW) };
        let (guess, cost) = solver
            .get_or_init(|| Solver::new(self.rules, settings).ok())
            .as_ref()?
            .best_guess(secrets)?;
        Some((guess, cost, exact))
    }
}

impl Advice {
    /// What it says, with the tiles called by these names.
    pub fn spelt(&self, notation: &Notation) -> String {
        let spell = |tiles: &Tiles| notation.spell(tiles);
        match self {
            Advice::Hint(hint) => hint.text(spell),
            Advice::Conflict(conflict) => conflict.text(spell),
        }
    }
}

impl Hint {
    fn text(&self, spell: impl Fn(&Tiles) -> String) -> String {
        let guess = spell(&self.guess);
        let left = match (self.candidates, &self.secrets) {
            _ if self.won => return format!("This game is won: the secret is {guess}.\n"),
            (1, _) => "1 secret fits.".to_owned(),
            (count, None) => format!("{count} secrets fit."),
            (count, Some(secrets)) => {
                let secrets: Vec<String> = secrets.iter().map(spell).collect();
                format!("{count} secrets fit:\n  {}", secrets.join("\n  "))
            }
        };
        let probe = "That cannot be the secret. It is a probe: its score tells so much that it is worth the turn.\n";
        format!("{left}\nBest guess: {guess}\n{}", if self.can_win { "" } else { probe })
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text(Tiles::to_string))
    }
}
