//! What a set of each size is likely to cost, learnt from the sets that have been solved so far. It
//! decides only where effort goes, and never an answer.
//!
//! The mean number of guesses grows with the logarithm of the size, at much the same rate on every
//! board. What is left over differs from board to board, so that is averaged for each band of sizes.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::bounds::{Cost, IMPOSSIBLE};

/// The guesses that each secret costs more, when a set is e times as big.
const GROWTH: f32 = 0.45;
/// What is left over, until some set has been solved.
const USUAL: f32 = 0.9;
const BANDS_PER_E: f32 = 6.0;
/// What is left over is added up in this fraction of a guess.
const UNIT: f32 = 1024.0;
/// A band that has this many sets learns no more, so that its sum cannot overflow.
const ENOUGH: u64 = 1 << 16;

pub(crate) struct Forecast {
    logarithms: Vec<f32>,
    /// For each band: a count of sets in the high half, and their sum in the low.
    bands: Vec<AtomicU64>,
}

impl Forecast {
    pub(crate) fn new(n_secrets: usize) -> Forecast {
        let logarithms: Vec<f32> = (0..=n_secrets).map(|size| (size.max(1) as f32).ln()).collect();
        let bands = (0..=band(logarithms[n_secrets])).map(|_| AtomicU64::new(0)).collect();
        Forecast { logarithms, bands }
    }

    pub(crate) fn learn(&self, size: usize, cost: Cost) {
        let Some(&logarithm) = self.logarithms.get(size).filter(|_| cost < IMPOSSIBLE) else {
            return;
        };
        let left_over = (cost as f32 / size as f32 - GROWTH * logarithm).clamp(0.0, 32.0);
        let band = &self.bands[band(logarithm)];
        if band.load(Relaxed) >> 32 < ENOUGH {
            band.fetch_add(1 << 32 | (left_over * UNIT) as u64, Relaxed);
        }
    }

    /// A band with no solved sets goes by the nearest smaller one that has some.
    pub(crate) fn cost(&self, size: usize) -> f32 {
        let logarithm = self.logarithms[size];
        let mut sums = self.bands[..=band(logarithm)].iter().rev().map(|band| band.load(Relaxed));
        let mean = |sum: u64| sum as u32 as f32 / (sum >> 32) as f32 / UNIT;
        size as f32 * (GROWTH * logarithm + sums.find(|&sum| sum > 0).map_or(USUAL, mean))
    }
}

fn band(logarithm: f32) -> usize {
    (logarithm * BANDS_PER_E) as usize
}
