//! Rating a guess by the guesses that it is likely to leave to do. The constants were fitted by
//! playing 8x12.

use farnarkle_core::{Rules, Tiles};
use farnarkle_space::{Guesses, LANES, Secrets, n_codes, parts};

/// Ratings are in thousandths of a guess.
const GUESS: u64 = 1000;

/// A guess, after its rating. Lower is better.
pub(super) type Rated = (u64, Tiles);

pub(super) struct Judge<'a> {
    pub(super) rules: Rules,
    /// The secrets that fit, or a fair sample of them.
    pub(super) sample: &'a [Tiles],
    secrets: Secrets,
    /// The likely cost of a part, by how much of the sample is in it.
    costs: Vec<u64>,
}

impl<'a> Judge<'a> {
    /// `count` is how many secrets the sample stands for.
    pub(super) fn new(rules: Rules, sample: &'a [Tiles], count: u64) -> Judge<'a> {
        // A part of n secrets costs about 2n − 1 while one guess can tell them apart. Beyond that,
        // the cost of each grows with log n.
        let (scale, knee) = (count as f64 / sample.len() as f64, 0.2 * n_codes(rules) as f64);
        let cost = |n: f64| 2.0 * n - 1.0 + 0.3 * n * ((n - 2.0).max(0.0) / knee).ln_1p();
        let costs = (0..=sample.len())
            .map(|size| (GUESS as f64 * cost(size as f64 * scale)) as u64)
            .collect();
        Judge { rules, sample, secrets: sample.into(), costs }
    }

    /// Rates each guess by the sizes of its parts.
    pub(super) fn rate(&self, guesses: &Guesses) -> Vec<Rated> {
        self.rate_on(&self.secrets, guesses)
    }

    /// Rates one guess more closely, by how well some secrets of each part would split that part.
    pub(super) fn look_ahead(&self, guess: Tiles) -> Rated {
        let cost = |part: Vec<Tiles>| {
            let likely = self.costs[part.len()];
            if part.len() <= 2 {
                return likely;
            }
            let own = Guesses::new(
                self.rules,
                part.iter().step_by(part.len().div_ceil(LANES)).copied().collect(),
            );
            let split = self
                .rate_on(&part[..].into(), &own)
                .into_iter()
                .min()
                .map_or(0, |(rating, _)| rating);
            // A guess from outside the part may do better, so its size still has a say.
            (3 * (part.len() as u64 * GUESS + split) + likely) / 4
        };
        (parts(self.sample, &guess).into_values().map(cost).sum(), guess)
    }

    fn rate_on(&self, secrets: &Secrets, guesses: &Guesses) -> Vec<Rated> {
        let mut ratings = Vec::with_capacity(guesses.list().len());
        guesses.partition(secrets, |guesses, sizes| {
            for (lane, &guess) in guesses.iter().enumerate() {
                let (wins, parts) = (sizes[sizes.len() - 1][lane], &sizes[..sizes.len() - 1]);
                let left: u64 = parts.iter().map(|sizes| self.costs[sizes[lane] as usize]).sum();
                // A win spares one secret, however many that one stands for in a sample.
                ratings.push((left + u64::from(wins) * (self.costs[1] - GUESS), guess));
            }
        });
        ratings
    }
}
