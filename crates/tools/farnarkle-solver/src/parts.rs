//! The cost of one guess: the size of the set, plus the costs of its parts. Every bound used here
//! is a true lower bound, so stopping when their sum reaches the budget never loses a better guess.

use farnarkle_space::{Code, Index, n_codes};
use rayon::prelude::*;

use crate::bounds::{Cost, IMPOSSIBLE};
use crate::memo::{Known, salt};
use crate::moves::UNIT;
use crate::progress::{Share, part_weight};
use crate::search::{Position, SMALLEST_SHARED, Search, Worker, settled};

/// Asking each part for a little more than its share usually saves a second round.
const OVERSHOOT: f32 = 1.1;
/// A share of less than this is not worth a search, and is left to the bigger parts.
const LEAST_SHARE: f32 = 3.0;

/// What one guess does to a set.
pub(crate) struct Split {
    pub(crate) guess: Index,
    /// Those of three or more secrets. The cost of any other is plain.
    pub(crate) parts: Vec<Part>,
    /// The size of the set, plus what is known of each part.
    pub(crate) total: Cost,
    /// The secrets, part by part, once they have been gathered.
    members: Vec<Index>,
}

#[derive(Clone, Copy)]
pub(crate) struct Part {
    pub(crate) code: Code,
    start: usize,
    pub(crate) size: usize,
    pub(crate) key: u64,
    pub(crate) known: Known,
    /// Whether `known` is at least the part's own one-guess bound.
    surveyed: bool,
}

impl Split {
    pub(crate) fn learn(&mut self, part: usize, known: Known) {
        let old = &mut self.parts[part].known;
        self.total += known.bound.saturating_sub(old.bound);
        *old = known.max(*old);
    }

    /// The position that follows `parent` if this part holds the secret.
    pub(crate) fn child<'a>(&'a self, parent: Position<'a>, part: usize) -> Position<'a> {
        let Part { start, size, .. } = self.parts[part];
        parent.child(&self.members[start..][..size])
    }
}

impl Worker<'_> {
    /// The cost of a position when `guess` comes next, if it is under `budget`.
    pub(crate) fn cost_of_guess(&mut self, position: Position, guess: Index, budget: Cost) -> Cost {
        let mut split = self.split(position, guess);
        self.raise(position, &mut split, budget);
        split.total
    }

    /// Splits a set, and bounds each part by its size alone.
    pub(crate) fn split(&mut self, position: Position, guess: Index) -> Split {
        let Search { bags, floors, keys, .. } = self.search;
        let (set, score, n_codes) = (position.set, bags.scorer(guess), n_codes(bags.rules()));
        let turns = position.turns.map(|turns| turns - 1);
        self.tallies[..n_codes].fill((salt(turns), 0));
        for &secret in set {
            let (key, size) = &mut self.tallies[usize::from(score(secret))];
            (*key, *size) = (key.wrapping_add(keys[usize::from(secret)]), *size + 1);
        }

        let (mut total, mut start) = (set.len() as Cost, 0);
        let mut parts = Vec::with_capacity(n_codes);
        for (code, &(key, size)) in (0..n_codes as Code - 1).zip(self.tallies.iter()) {
            let bound = floors.bound(position.reach, size);
            if size > 2 {
                let known = Known { bound, exact: false };
                parts.push(Part { code, start, size, key, known, surveyed: false });
                start += size;
            }
            let is_late = size <= 2 && turns.is_some_and(|turns| size > turns);
            total += if is_late { IMPOSSIBLE } else { bound };
        }
        Split { guess, parts, total, members: Vec::new() }
    }

    /// Finds each part's secrets, and puts the biggest part first.
    pub(crate) fn gather(&mut self, position: Position, split: &mut Split) {
        if !split.members.is_empty() {
            return;
        }
        // The secrets of the other parts go after them all, where nobody looks.
        let (bags, set) = (&self.search.bags, position.set);
        let (score, mut next) = (bags.scorer(split.guess), [set.len() as u32; 256]);
        split.parts.iter().for_each(|part| next[usize::from(part.code)] = part.start as u32);
        split.members.resize(2 * set.len(), 0);
        for &secret in set {
            let next = &mut next[usize::from(score(secret))];
            split.members[*next as usize] = secret;
            *next += 1;
        }
        split.parts.sort_unstable_by_key(|part| (std::cmp::Reverse(part.size), part.code));
    }

    /// Raises the parts' bounds in passes, cheapest first, until they add up to `budget` or are all
    /// exact.
    pub(crate) fn raise(&mut self, position: Position, split: &mut Split, budget: Cost) {
        let memo = &self.search.memo;
        // First, what is remembered. In a loop of their own, the look-ups wait for memory together.
        for i in 0..split.parts.len() {
            let known = memo.get(split.parts[i].key, split.parts[i].size);
            split.parts[i].surveyed = known.bound > 0;
            split.learn(i, known);
        }
        if split.total >= budget {
            return;
        }
        self.gather(position, split);
        for i in 0..split.parts.len() {
            let Part { key, size, surveyed, .. } = split.parts[i];
            if !surveyed {
                let known = self.survey(split.child(position, i));
                memo.put(key, size, known);
                split.learn(i, known);
                if split.total >= budget {
                    return;
                }
            }
        }
        if budget == IMPOSSIBLE && position.set.len() >= SMALLEST_SHARED {
            self.solve_parts(position, split);
        } else {
            self.search_parts(position, split, budget);
        }
    }

    /// The best that can be known of a position without a search.
    pub(crate) fn survey(&mut self, position: Position) -> Known {
        let Position { set, turns, .. } = position;
        if let Some(bound) = settled(&self.search.bags, set, turns) {
            return Known { bound, exact: true };
        }
        let reach = self.narrowed(position).reach;
        Known { bound: self.search.floors.bound(reach, set.len()), exact: false }
    }

    /// With no budget to share, the parts have nothing to wait for.
    fn solve_parts(&mut self, position: Position, split: &mut Split) {
        let weights: f64 = split.parts.iter().map(|part| part_weight(part.size)).sum();
        let solve = |(i, part): (usize, &Part)| {
            let share = Share::within(position, part_weight(part.size) / weights);
            let child = Position { share: share.as_ref(), ..split.child(position, i) };
            Known { bound: self.helper().cost(child, IMPOSSIBLE), exact: true }
        };
        let costs: Vec<Known> =
            split.parts.par_iter().enumerate().with_max_len(1).map(solve).collect();
        costs.into_iter().enumerate().for_each(|(i, known)| split.learn(i, known));
    }

    /// Smallest first, each part is asked only for a share of what is missing. We go round again if
    /// need be.
    ///
    /// A part's *gap* is how far its bound seems to lie below its cost. The last guesses of a gap
    /// are far harder to show than the first, and harder still on a big set, so shares go by a
    /// power of the gap. From 4x9 up, 0.6 takes half the time that 1 does.
    fn search_parts(&mut self, position: Position, split: &mut Split, budget: Cost) {
        let estimates = &self.search.estimates;
        let claim = |part: &Part| {
            let gap = estimates[part.size] as f32 / UNIT as f32 - part.known.bound as f32;
            if part.known.exact { 0.0 } else { gap.max(1.0).powf(0.6) }
        };
        let weights: f64 = split.parts.iter().map(|part| part_weight(part.size)).sum();
        while split.parts.iter().any(|part| !part.known.exact) {
            let mut claims: f32 = split.parts.iter().map(claim).sum();
            let biggest = split.parts.iter().map(claim).fold(0.0, f32::max);
            for i in (0..split.parts.len()).rev() {
                let (part, missing) = (split.parts[i], budget - split.total);
                let asked = OVERSHOOT * missing as f32 * claim(&part) / claims.max(1.0);
                claims -= claim(&part);
                if asked < LEAST_SHARE && claim(&part) < biggest {
                    continue;
                }
                let target = part.known.bound + (asked.ceil() as Cost).clamp(1, missing);
                let target = target.min(IMPOSSIBLE);
                let share = Share::within(position, part_weight(part.size) / weights);
                let child = Position { share: share.as_ref(), ..split.child(position, i) };
                let bound = self.cost(child, target).max(part.known.bound);
                split.learn(i, Known { bound, exact: bound < target });
                if split.total >= budget {
                    return;
                }
            }
        }
    }
}
