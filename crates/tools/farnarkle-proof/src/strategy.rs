//! Reading a strategy, and playing it against every secret.

use std::collections::HashMap;
use std::io::BufRead;

use farnarkle_core::{MAX_TURNS, Rules, Score, Tiles};
use farnarkle_score::score;

use crate::Refusal;
use crate::text::{self, Lines};

const LIMIT_MB: u64 = 32;
const MOST_SECRETS: u128 = 1 << 20;

/// How a strategy did against every secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Played {
    /// Its board.
    pub rules: Rules,
    /// Its guesses, added up.
    pub total: u64,
    /// Its longest game.
    pub worst: usize,
}

/// The guesses, in the file's order, and which one follows each guess and score.
#[derive(Default)]
struct Tree {
    guesses: Vec<Tiles>,
    next: HashMap<(usize, Score), usize>,
}

/// Reads a strategy file, and plays every game with it.
pub fn play_strategy(reader: impl BufRead) -> Result<Played, Refusal> {
    let (mut lines, rules) = Lines::open(reader, "strategy", 1, LIMIT_MB, MOST_SECRETS)?;
    let (mut tree, mut ancestors) = (Tree::default(), Vec::new());
    while let Some(line) = lines.next()? {
        tree.add(&line, rules, &mut ancestors).map_err(|reason| lines.fault(reason))?;
    }

    let mut played = Played { rules, total: 0, worst: 0 };
    for secret in rules.secrets() {
        let turns = tree.turns_for(secret)?;
        (played.total, played.worst) = (played.total + turns as u64, played.worst.max(turns));
    }
    Ok(played)
}

impl Tree {
    fn turns_for(&self, secret: Tiles) -> Result<usize, Refusal> {
        let (mut node, mut turn) = (0, 1);
        while let Some(guess) = self.guesses.get(node).filter(|_| turn <= MAX_TURNS) {
            if *guess == secret {
                return Ok(turn);
            }
            node = self.next.get(&(node, score(&secret, guess))).copied().unwrap_or(usize::MAX);
            turn += 1;
        }
        let why = format!("the strategy has no guess for turn {turn} when the secret is {secret}");
        Err(Refusal::Untrue(why))
    }

    /// A line is indented by one space for each turn before it. `ancestors` are those turns'
    /// guesses.
    fn add(&mut self, line: &str, rules: Rules, ancestors: &mut Vec<usize>) -> Result<(), String> {
        let depth = line.len() - line.trim_start_matches(' ').len();
        if depth > ancestors.len() || (depth == 0) != self.guesses.is_empty() {
            return Err("a guess is indented by one space for each turn before it".to_owned());
        }
        ancestors.truncate(depth);
        let mut guess = line;
        if let Some(&parent) = ancestors.last() {
            let score;
            (score, guess) = line.split_once(':').ok_or("expected a score, a colon and a guess")?;
            if self.next.insert((parent, text::score(score)?), self.guesses.len()).is_some() {
                return Err("this score already has a guess".to_owned());
            }
        }
        ancestors.push(self.guesses.len());
        self.guesses.push(rules.parse(guess).map_err(|error| error.to_string())?);
        Ok(())
    }
}
