//! The solver's public calls: solving a whole board, or finding the best guess for a set of
//! secrets.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use farnarkle_core::{Rules, Tiles};
use farnarkle_space::{Bags, Index};

use crate::bounds::{Cost, IMPOSSIBLE};
use crate::memo::Memo;
use crate::memory::Memory;
use crate::progress::Share;
use crate::scout::Scout;
use crate::search::{Position, Search};
use crate::strategy::board_line;
use crate::{Certificate, Checkpoint, Gauge, Progress, Tree};

/// For the bounds that a certificate needs no claim for. It comes out of the memory's reserve.
const SURVEYS_MB: u64 = 4;

/// What to look for, and with how much memory.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Every secret must be found within this many turns.
    pub max_turns: Option<NonZeroUsize>,
    /// Try only this many guesses on each set but the smallest. The result is then good, but not
    /// known to be best.
    pub width: Option<NonZeroUsize>,
    /// Whether a certificate is wanted. One holds only for an exact search without a turn limit.
    pub prove: bool,
    /// The most memory to use, in megabytes.
    pub memory_mb: u32,
}

impl Settings {
    /// An exact search with no turn limit, and no certificate.
    pub const EXACT: Settings =
        Settings { max_turns: None, width: None, prove: false, memory_mb: 2048 };
}

/// Why there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The board needs more memory than is allowed.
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
    #[error("{0} needs about {needed} of memory, and the solver takes at most {most} secrets", needed = size(*.1), most = Bags::MOST_SECRETS)]
    TooManySecrets(Rules, u64),
    /// The system would not give us this many megabytes.
    #[error("{0} needs about {needed} of memory, and the system refused it", needed = size(*.1))]
    OutOfMemory(Rules, u64),
    /// No strategy finds every secret within the turn limit.
    #[error("no strategy finds every secret within the turn limit")]
    LimitCannotBeMet,
    /// The bound that was to be proved is false, since this is the least total.
    #[error("a strategy totals only {0}")]
    BoundIsBeaten(u32),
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
    prove: bool,
    /// The memory that is left for a certificate's claims.
    claims_mb: u64,
    gauge: Gauge,
}

impl Solver {
    /// Gets ready for a board, or refuses at once if it would not fit.
    pub fn new(rules: Rules, settings: Settings) -> Result<Solver, SolveError> {
        Memory::check(rules, settings)?;
        let (bags, width) = (Bags::new(rules), settings.width.map(usize::from));
        let scout = if width.is_none() { Scout::of_board(rules) } else { None };
        let Memory { memo_mb, claims_mb } = Memory::share_out(&bags, settings, scout.is_some());
        let memo = usize::try_from(memo_mb << 20).ok().and_then(Memo::new);
        let memo = memo.ok_or(SolveError::OutOfMemory(rules, memo_mb))?;
        let search = Search { scout, ..Search::new(bags, width, memo) };
        // No sensible strategy takes more turns than there are secrets.
        let max_turns =
            settings.max_turns.map(usize::from).filter(|&turns| turns < rules.n_secrets() as usize);
        Ok(Solver { search, max_turns, prove: settings.prove, claims_mb, gauge: Gauge::default() })
    }

    /// Saves to this file from now on, after taking in whatever an earlier search saved there. A
    /// file for another board, turn limit or width is refused, and left as it is.
    pub fn keep_checkpoint(&mut self, path: &Path) -> io::Result<Arc<Checkpoint>> {
        let mut subject = board_line(self.search.bags.rules());
        subject.extend(self.max_turns.map(|turns| format!(" max-turns {turns}")));
        subject.extend(self.search.width.map(|width| format!(" width {width}")));
        let checkpoint = Arc::new(Checkpoint::open(path, &subject, &self.search)?);
        Ok(Arc::clone(self.search.checkpoint.insert(checkpoint)))
    }

    /// For watching [`solve`](Self::solve).
    pub fn gauge(&self) -> Gauge {
        self.gauge.clone()
    }

    /// Solves the whole board.
    pub fn solve(self, progress: &(dyn Fn(Progress) + Sync)) -> Result<Solution, SolveError> {
        let total = self.least_total(IMPOSSIBLE, progress);
        let tree = self.search.tree(self.position(&self.all()));
        let tree = tree.ok_or(SolveError::LimitCannotBeMet)?;
        let certificate = self.prove.then(|| self.certificate(total)).transpose()?;
        Ok(Solution { total, tree, certificate })
    }

    /// Shows only that no strategy totals under `bound`. Most of the work of solving a board is in
    /// the last few guesses of its total, so this can be far quicker.
    pub fn prove_at_least(
        self,
        bound: u32,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Certificate, SolveError> {
        match self.least_total(bound.min(IMPOSSIBLE), progress) {
            total if total < bound => Err(SolveError::BoundIsBeaten(total)),
            _ => self.certificate(bound),
        }
    }

    /// The board's least total if that is under `budget`, and otherwise a lower bound that is not.
    fn least_total(&self, budget: Cost, progress: &(dyn Fn(Progress) + Sync)) -> Cost {
        // Work shared from inside the pool costs less than work handed to it from outside.
        rayon::scope(|_| {
            let (all, share) = (self.all(), Share::whole(&self.gauge));
            let position = Position { share: Some(&share), ..self.position(&all) };
            self.search.worker(progress).cost(position, budget)
        })
    }

    fn certificate(self, total: Cost) -> Result<Certificate, SolveError> {
        let surveys = Memo::new((SURVEYS_MB << 20) as usize)
            .ok_or(SolveError::OutOfMemory(self.search.bags.rules(), SURVEYS_MB))?;
        Ok(Certificate { search: self.search, total, surveys, claims_mb: self.claims_mb })
    }

    /// The best guess for a non-empty set of secrets, in counting order, and the set's cost.
    pub fn best_guess(&self, secrets: &[Tiles]) -> Option<(Tiles, u32)> {
        let (guess, cost) = self.search.best_guess(self.position(&self.indices(secrets)?))?;
        Some((self.search.bags.sequences()[usize::from(guess)], cost))
    }

    /// The cost of such a set when `guess` comes first and the best play follows.
    pub fn cost_of_guess(&self, secrets: &[Tiles], guess: &Tiles) -> Option<u32> {
        let (set, guess) = (self.indices(secrets)?, self.search.bags.index_of(guess)?);
        let cost =
            self.search.worker(&|_| {}).cost_of_guess(self.position(&set), guess, IMPOSSIBLE);
        (cost < IMPOSSIBLE).then_some(cost)
    }

    fn all(&self) -> Vec<Index> {
        (0..self.search.bags.rules().n_secrets() as Index).collect()
    }

    fn indices(&self, secrets: &[Tiles]) -> Option<Vec<Index>> {
        secrets.first()?;
        secrets.iter().map(|secret| self.search.bags.index_of(secret)).collect()
    }

    fn position<'a>(&self, set: &'a [Index]) -> Position<'a> {
        self.search.start(set, self.max_turns)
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
