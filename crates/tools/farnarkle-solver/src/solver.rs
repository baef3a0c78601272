//! The questions that can be put to the search.

use std::num::NonZeroUsize;

use farnarkle_core::{Rules, Tiles};
use farnarkle_space::{Index, Table, n_codes};

use crate::bounds::IMPOSSIBLE;
use crate::search::{Position, Search};
use crate::{Certificate, Tree};

/// What to look for, and with how much memory.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Every secret must be found within this many turns.
    pub max_turns: Option<NonZeroUsize>,
    /// Try only this many guesses on each set. The result is then good, but not known to be best.
    pub width: Option<NonZeroUsize>,
    /// The most memory to use, in megabytes.
    pub memory_mb: u32,
}

impl Settings {
    /// An exact search with no turn limit.
    pub const EXACT: Settings = Settings { max_turns: None, width: None, memory_mb: 2048 };
}

/// Why there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The board's table of scores does not fit in the memory allowed.
    #[error("{rules} needs about {} of memory, and the limit is {}", size(*needed), size(*allowed))]
    TooBig {
        /// The board.
        rules: Rules,
        /// An estimate, in megabytes.
        needed: u64,
        /// The limit, in megabytes.
        allowed: u64,
    },
    /// The board has more secrets than the solver can number, whatever the memory.
    #[error("{0} needs about {needed} of memory, and the solver takes at most {most} secrets", needed = size(*.1), most = Table::MOST_SECRETS)]
    TooManySecrets(Rules, u64),
    /// The system would not give us this many megabytes.
    #[error("{0} needs about {needed} of memory, and the system refused it", needed = size(*.1))]
    OutOfMemory(Rules, u64),
    /// No strategy finds every secret within the turn limit.
    #[error("no strategy finds every secret within the turn limit")]
    LimitCannotBeMet,
}

/// How far the search has got with the first or the second guess.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// 1 or 2.
    pub turn: usize,
    /// The size of the set being searched.
    pub secrets: usize,
    /// How many guesses have been tried on it.
    pub tried: usize,
    /// How many there are to try.
    pub guesses: usize,
    /// The least cost found for it so far.
    pub best: Option<u32>,
}

/// The best strategy found for a whole board.
#[derive(Debug)]
pub struct Solution {
    /// Its guesses, added up over every secret.
    pub total: u32,
    /// The strategy.
    pub tree: Tree,
    /// The proof, if one was asked for.
    pub certificate: Option<Certificate>,
}

/// A search of one board, which remembers what it learns from one question to the next.
pub struct Solver {
    search: Search,
    max_turns: Option<usize>,
}

impl Solver {
    /// Builds the board's table, or refuses at once if it would not fit.
    pub fn new(rules: Rules, settings: Settings) -> Result<Solver, SolveError> {
        let secrets = rules.n_secrets() as f64;
        let sequences = f64::from(rules.max_tile()).powi(rules.n_tiles() as i32);
        let table_mb = ((Table::bytes_for(rules) + 2.0 * sequences) / f64::from(1 << 20)) as u64;
        let (needed, allowed) = (table_mb.saturating_add(32), settings.memory_mb.into());
        if rules.n_secrets() > Table::MOST_SECRETS {
            return Err(SolveError::TooManySecrets(rules, needed));
        } else if needed > allowed {
            return Err(SolveError::TooBig { rules, needed, allowed });
        }
        // The number of sets met grows much faster than the board does.
        let useful_mb = (16.0 * (secrets / 4096.0).powi(4)).clamp(1.0, 512.0) as u64;
        let memo_mb = 1 << useful_mb.min(allowed - table_mb - 16).ilog2();
        let table = Table::new(rules).map_err(|_| SolveError::OutOfMemory(rules, needed))?;
        let search = Search::new(table, settings.width.map(usize::from), memo_mb << 20);
        // No sensible strategy takes more turns than there are secrets.
        let max_turns =
            settings.max_turns.map(usize::from).filter(|&turns| turns < secrets as usize);
        Ok(Solver { search, max_turns })
    }

    /// Solves the whole board. A certificate holds only for an exact search without a turn limit.
    pub fn solve(
        self,
        prove: bool,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Solution, SolveError> {
        let Search { table, .. } = &self.search;
        let all: Vec<Index> = (0..table.sequences().len() as Index).collect();
        let mut certificate = prove.then(|| Certificate {
            rules: table.rules(),
            total: 0,
            claims: Default::default(),
        });
        // Work shared from inside the pool costs less than work handed to it from outside.
        let total = rayon::scope(|_| {
            self.search.worker(certificate.as_ref(), progress).cost(self.position(&all), IMPOSSIBLE)
        });
        let tree = self.search.tree(self.position(&all)).ok_or(SolveError::LimitCannotBeMet)?;
        certificate.iter_mut().for_each(|certificate| certificate.total = total);
        Ok(Solution { total, tree, certificate })
    }

    /// The best guess for a non-empty set of secrets, in counting order, and the set's cost.
    pub fn best_guess(&self, secrets: &[Tiles]) -> Option<(Tiles, u32)> {
        let (guess, cost) = self.search.best_guess(self.position(&self.indices(secrets)?))?;
        Some((self.search.table.sequences()[usize::from(guess)], cost))
    }

    /// The cost of such a set when `guess` comes first and the best play follows.
    pub fn cost_of_guess(&self, secrets: &[Tiles], guess: &Tiles) -> Option<u32> {
        let Search { table, floors, .. } = &self.search;
        let floors = floors.of_width(n_codes(table.rules()) - 1);
        let (set, guess) = (self.indices(secrets)?, table.index_of(guess)?);
        let cost = self.search.worker(None, &|_| {}).cost_of_guess(
            self.position(&set),
            guess,
            floors,
            IMPOSSIBLE,
        );
        (cost < IMPOSSIBLE).then_some(cost)
    }

    fn indices(&self, secrets: &[Tiles]) -> Option<Vec<Index>> {
        secrets.first()?;
        secrets.iter().map(|secret| self.search.table.index_of(secret)).collect()
    }

    fn position<'a>(&self, set: &'a [Index]) -> Position<'a> {
        Position { set, turns: self.max_turns, parent: None }
    }
}

fn size(megabytes: u64) -> String {
    match megabytes {
        0..10_000 => format!("{megabytes} MB"),
        10_000..10_000_000 => format!("{} GB", megabytes >> 10),
        u64::MAX => "a trillion TB or more".to_owned(),
        _ => format!("{} TB", megabytes >> 20),
    }
}
