//! To rule a guess out, the lower bounds of its parts must together be raised by some amount. This
//! divides that amount among the parts. Any division gives the same answer, but a poor one can take
//! five times as long.
//!
//! A part's *gap* is how far its bound seems to lie below its cost. The last guesses of a gap are far
//! harder to show than the first. Two rules were found by timing:
//!
//! - When the parts are small, most of each gap is nearly free, and the work is in the last few
//!   guesses, whatever the size. So each part is left short of its cost by an amount that grows with
//!   its size, and a part whose whole gap is less than that is not searched at all.
//! - When the parts are big, all of a gap is dear, and dearer on a bigger part. So every part is asked
//!   for something, in proportion to a power of its gap.
//!
//! The first rule is the better one for big parts too, but only if their gaps are known closely, and
//! their sizes do not tell that. So where minutes are at stake, a scout measures them.

use std::iter::zip;

use crate::bounds::Cost;
use crate::moves::UNIT;
use crate::parts::{Part, Split};
use crate::search::{Position, Search};

const LARGEST_SMALL: usize = 400;
const POWER_OF_SIZE: f32 = 1.3;
const POWER_OF_GAP: f32 = 0.6;
/// A scout is sent only if some part is this big, and this much of the gaps is wanted.
const SMALLEST_SCOUTED: usize = 1000;
const LEAST_WANTED: f32 = 0.35;
const POWER_OF_SCOUTED_SIZE: f32 = 2.2;
/// Asking each part for a little more than its share usually saves a second round.
const OVERSHOOT: f32 = 1.05;
/// A share of less than this is not worth a search, and is left to the bigger parts.
const LEAST_SHARE: f32 = 3.0;

pub(crate) struct Shares {
    /// For each part, biggest first: its likely cost, and how far short of that it should be left.
    parts: Vec<(f32, f32)>,
    /// Whether the first rule applies.
    leaves_short: bool,
}

impl Shares {
    /// For a guess that splits `position`, and is `missing` this much of its budget.
    pub(crate) fn of(search: &Search, position: Position, split: &Split, missing: Cost) -> Shares {
        let (parts, is_tuned) = (&split.parts, search.is_tuned());
        let of_part = |&Part { size, .. }: &Part| match is_tuned {
            true => (search.forecast.cost(size), (size as f32).powf(POWER_OF_SIZE)),
            false => (search.estimates[size] as f32 / UNIT as f32, 1.0),
        };
        let leaves_short =
            is_tuned && parts.iter().all(|part| part.is_held || part.size <= LARGEST_SMALL);
        let mut shares = Shares { parts: parts.iter().map(of_part).collect(), leaves_short };

        let open = || parts.iter().enumerate().filter(|(_, part)| part.is_open());
        if let Some(scout) = &search.scout
            && open().any(|(_, part)| part.size >= SMALLEST_SCOUTED)
            && missing as f32 >= LEAST_WANTED * shares.gaps(parts).map(|(gap, _)| gap).sum::<f32>()
        {
            shares.leaves_short = true;
            for (i, part) in open() {
                let weight = (part.size as f32).powf(POWER_OF_SCOUTED_SIZE);
                shares.parts[i] = (scout.cost(split.child(position, i)), weight);
            }
        }
        shares
    }

    /// The gap and the weight of each of these parts that is open.
    fn gaps(&self, parts: &[Part]) -> impl DoubleEndedIterator<Item = (f32, f32)> + Clone {
        zip(parts, &self.parts)
            .filter(|(part, _)| part.is_open())
            .map(|(part, &(cost, weight))| ((cost - part.known.bound as f32).max(1.0), weight))
    }

    /// What to ask of the last of these parts, if they have to find `missing` between them.
    pub(crate) fn of_last(&self, parts: &[Part], missing: Cost) -> Option<Cost> {
        if !parts.last()?.is_open() {
            return None;
        }
        let gaps = self.gaps(parts);
        let ((gap, weight), wanted) = (gaps.clone().next_back()?, OVERSHOOT * missing as f32);
        let asked = if self.leaves_short {
            gap - weight * level(gaps.clone(), wanted)
        } else {
            let all: f32 = gaps.clone().map(|(gap, _)| gap.powf(POWER_OF_GAP)).sum();
            wanted * gap.powf(POWER_OF_GAP) / all
        };
        (asked >= LEAST_SHARE || gaps.count() == 1)
            .then(|| (asked.ceil() as Cost).clamp(1, missing))
    }
}

/// The multiple of its weight by which each gap can be left short, so that they give `wanted` in all.
fn level(gaps: impl Iterator<Item = (f32, f32)> + Clone, wanted: f32) -> f32 {
    let mut level = f32::NEG_INFINITY;
    loop {
        let giving = gaps.clone().filter(|&(gap, weight)| gap > level * weight);
        let (gap, weight) =
            giving.fold((0.0, 0.0), |sum, (gap, weight)| (sum.0 + gap, sum.1 + weight));
        // The parts that are left with nothing to give drop out, and the others are tried again.
        let next = (gap - wanted) / weight;
        if next <= level {
            return level;
        }
        level = next;
    }
}
