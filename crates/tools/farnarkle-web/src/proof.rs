//! Showing the optimal strategy, and proving it afresh.

use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use farnarkle_coach::Fork;
use farnarkle_proof::{check_certificate, play_strategy};
use farnarkle_solver::{Settings, Solver};
use serde::Serialize;
use tsify::Tsify;

use crate::Answer;
use crate::board::Board;

/// A bigger board takes about an hour in a browser, and more memory than a phone gives a page.
const MOST_PROVED: u128 = 10_000;

#[derive(Serialize, Tsify)]
pub struct Strategy {
    /// If an optimal strategy is to be had.
    root: Option<Branch>,
    provable: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Branch {
    guess: Vec<u8>,
    secrets: usize,
    can_win: bool,
    total: usize,
    worst: usize,
    /// With the farnarkles and the arkles that lead to each.
    branches: Vec<(usize, usize, Branch)>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "stage", rename_all = "camelCase")]
pub enum Progress {
    /// An estimate, from 0 to 1.
    Search {
        done: f64,
    },
    /// Nobody knows how long it will be.
    Write {
        bytes: usize,
    },
    Check {
        done: f64,
    },
}

#[derive(Serialize, Tsify)]
pub struct Proof {
    /// What the checker found that the strategy takes, and that none can beat.
    total: u64,
    bound: u64,
    claims: usize,
    strategy: String,
    certificate: String,
    /// The strategy again, as a tree.
    root: Branch,
}

pub fn strategy(board: &Board) -> Answer<Strategy> {
    let root = board.coach()?.strategy().as_ref().map(Branch::from);
    Ok(Strategy { root, provable: board.notation()?.rules().n_secrets() <= MOST_PROVED })
}

/// The checker sees only the two files, as with `farnarkle verify`.
pub fn prove(board: &Board, report: impl Fn(Progress) + Sync) -> Answer<Proof> {
    let rules = board.notation()?.rules();
    let solver = Solver::new(rules, Settings { prove: true, ..Settings::EXACT })?;
    let gauge = solver.gauge();
    let solution = solver.solve(&|_| report(Progress::Search { done: gauge.done() }))?;

    let mut strategy = Vec::new();
    solution.tree.write(rules, 1, &mut strategy)?;
    let mut certificate = Watched(Vec::new(), |bytes| report(Progress::Write { bytes }));
    solution.certificate.ok_or("the solver gave no certificate")?.write(&mut certificate)?;

    report(Progress::Check { done: 0.0 });
    let (total, claims) = (play_strategy(&strategy[..])?.total, AtomicUsize::new(0));
    let bound = check_certificate(&certificate.0[..], rules, |all| {
        report(Progress::Check { done: claims.fetch_add(1, Relaxed) as f64 / all as f64 });
    })?;
    Ok(Proof {
        total,
        bound,
        claims: claims.into_inner(),
        strategy: String::from_utf8(strategy)?,
        root: Branch::from(
            &Fork::of_tree(rules, &solution.tree).ok_or("the strategy is not whole")?,
        ),
        certificate: String::from_utf8(certificate.0)?,
    })
}

impl From<&Fork> for Branch {
    fn from(fork: &Fork) -> Branch {
        let &Fork { guess, secrets, can_win, total, worst, .. } = fork;
        let branches =
            fork.branches.iter().map(|(score, it)| (score.farnarkles, score.arkles, it.into()));
        Branch {
            guess: guess.to_vec(),
            secrets,
            can_win,
            total,
            worst,
            branches: branches.collect(),
        }
    }
}

/// Keeps what is written, and tells of its size at the end of each line.
struct Watched<F>(Vec<u8>, F);

impl<F: Fn(usize)> Write for Watched<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend(bytes);
        if bytes.ends_with(b"\n") {
            self.1(self.0.len());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
