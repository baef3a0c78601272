//! The solver's public calls: solving a whole board, or finding the best guess for a set of
//! secrets.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use farnarkle_core::{Rules, Tiles};
use farnarkle_space::{Bags, Index, n_codes};

use crate::bounds::IMPOSSIBLE;
use crate::memo::Memo;
use crate::progress::Share;
use crate::scout::{SCOUT_MB, Scout};
use crate::search::{Position, Search};
use crate::strategy::board_line;
use crate::{Certificate, Checkpoint, Gauge, Progress, Tree};

/// What is kept back from the memo, for the board's tables and for writing a certificate.
const RESERVE_MB: u64 = 24;
const SURVEYS_BYTES: usize = 4 << 20;

/// What to look for, and with how much memory.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Every secret must be found within this many turns.
    pub max_turns: Option<NonZeroUsize>,
    /// Try only this many guesses on each set but the smallest. The result is then good, but not
    /// known to be best.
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
    gauge: Gauge,
}

impl Solver {
    /// Gets ready for a board, or refuses at once if it would not fit.
    pub fn new(rules: Rules, settings: Settings) -> Result<Solver, SolveError> {
        let secrets = rules.n_secrets() as f64;
        // With much less, the search would spend its time finding again what it had to forget.
        let least = secrets * secrets / if n_codes(rules) <= 16 { 2.0 } else { 1.0 };
        let indices = 2.0 * f64::from(rules.max_tile()).powi(rules.n_tiles() as i32);
        let megabytes = |bytes: f64| (bytes / f64::from(1 << 20)) as u64;
        let (needed, allowed) =
            (megabytes(least + indices).saturating_add(32), settings.memory_mb.into());
        if rules.n_secrets() > Bags::MOST_SECRETS {
            return Err(SolveError::TooManySecrets(rules, needed));
        } else if needed > allowed {
            return Err(SolveError::TooBig { rules, needed, allowed });
        }

        // The number of sets met grows much faster than the board does, unless the search is narrow.
        let (bags, width) = (Bags::new(rules), settings.width.map(usize::from));
        let narrow = width.map_or(f64::MAX, |width| 256.0 * secrets * (width as f64).powi(2));
        let useful_mb = megabytes(narrow.min(4e6 * (secrets / 4096.0).powi(4))).max(1);
        let scout = if width.is_none() { Scout::of_board(rules) } else { None };
        let reserve_mb = RESERVE_MB + scout.as_ref().map_or(0, |_| SCOUT_MB);
        let spare_mb =
            allowed.saturating_sub(reserve_mb + megabytes(indices + bags.bytes() as f64));
        let memo_mb = useful_mb.min(spare_mb.max(1));
        let memo = usize::try_from(memo_mb << 20).ok().and_then(Memo::new);
        let memo = memo.ok_or(SolveError::OutOfMemory(rules, memo_mb))?;
        let search = Search { scout, ..Search::new(bags, width, memo) };
        // No sensible strategy takes more turns than there are secrets.
        let max_turns =
            settings.max_turns.map(usize::from).filter(|&turns| turns < secrets as usize);
        Ok(Solver { search, max_turns, gauge: Gauge::default() })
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

    /// Solves the whole board. A certificate holds only for an exact search without a turn limit.
    pub fn solve(
        self,
        prove: bool,
        progress: &(dyn Fn(Progress) + Sync),
    ) -> Result<Solution, SolveError> {
        let rules = self.search.bags.rules();
        let all: Vec<Index> = (0..rules.n_secrets() as Index).collect();
        // Work shared from inside the pool costs less than work handed to it from outside.
        let total = rayon::scope(|_| {
            let share = Share::whole(&self.gauge);
            let position = Position { share: Some(&share), ..self.position(&all) };
            self.search.worker(progress).cost(position, IMPOSSIBLE)
        });
        let tree = self.search.tree(self.position(&all)).ok_or(SolveError::LimitCannotBeMet)?;
        let mut certificate = None;
        if prove {
            let surveys =
                Memo::new(SURVEYS_BYTES).ok_or(SolveError::OutOfMemory(rules, RESERVE_MB))?;
            certificate = Some(Certificate { search: self.search, total, surveys });
        }
        Ok(Solution { total, tree, certificate })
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
