//! How much of a search is done.
//!
//! Nobody can know that in advance, so each position shares out its work by a rule of thumb, taken
//! from timing 4x10: among its guesses by their rank, and among a guess's parts by their sizes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::search::Position;

const WHOLE: u64 = 1 << 48;
/// Positions after this many guesses are too quick to be worth dividing.
const DEEPEST: usize = 3;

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

/// Shows any thread how much of [`Solver::solve`](crate::Solver::solve) is done.
#[derive(Clone, Debug, Default)]
pub struct Gauge(Arc<AtomicU64>);

impl Gauge {
    /// An estimate of the share of the time that has passed. It rises from 0 to 1, and never falls.
    pub fn done(&self) -> f64 {
        self.0.load(Relaxed) as f64 / WHOLE as f64
    }
}

/// Some of the search's work. Whatever has not been shared out is done when this is dropped.
pub(crate) struct Share<'a> {
    gauge: &'a Gauge,
    size: u64,
    left: AtomicU64,
}

impl<'a> Share<'a> {
    pub(crate) fn whole(gauge: &'a Gauge) -> Share<'a> {
        Share { gauge, size: WHOLE, left: WHOLE.into() }
    }

    /// This fraction of a position's share, or as much as is left of it.
    pub(crate) fn within(position: Position<'a>, fraction: f64) -> Option<Share<'a>> {
        let share = position.share.filter(|_| position.depth < DEEPEST)?;
        let wanted = (share.size as f64 * fraction) as u64;
        let left = share.left.update(Relaxed, Relaxed, |left| left.saturating_sub(wanted));
        let size = wanted.min(left);
        Some(Share { gauge: share.gauge, size, left: size.into() })
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.gauge.0.fetch_add(*self.left.get_mut(), Relaxed);
    }
}

/// The fraction of a position's time that goes on one of its guesses. The likeliest are the closest
/// to the best, and so the hardest to rule out. The few openings differ the most.
pub(crate) fn guess_fraction(depth: usize, rank: usize, guesses: usize) -> f64 {
    let power = if depth == 0 { 0.25 } else { 0.6 };
    let before = |rank: usize| ((rank as f64).ln_1p() / (guesses as f64).ln_1p()).powf(power);
    before(rank + 1) - before(rank)
}

/// How a part's time grows with its size.
pub(crate) fn part_weight(size: usize) -> f64 {
    (size as f64).powi(3)
}
