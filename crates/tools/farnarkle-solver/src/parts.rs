//! The cost of one guess: the size of the set, plus the costs of its parts. Every bound used here
//! is a true lower bound, so stopping when their sum reaches the budget never loses a better guess.

use std::iter::zip;

use farnarkle_space::{Code, Focus, Index, n_codes};
use rayon::prelude::*;

use crate::bounds::{Cost, IMPOSSIBLE};
use crate::memo::{Basis, Known, Memo, salt};
use crate::moves::Move;
use crate::progress::{Share, part_weight};
use crate::search::{Position, SMALLEST_SHARED, Search, Worker, settled};
use crate::shares::Shares;

/// On five or six tiles, a survey adds next to nothing to a bigger part's bound. A search of the part
/// starts with one anyway.
const LARGEST_SURVEYED: usize = 70;

/// What one guess does to a set.
pub(crate) struct Split {
    /// Those of three or more secrets. The cost of any other is plain.
    pub(crate) parts: Vec<Part>,
    /// The size of the set, plus what is known of each part.
    pub(crate) total: Cost,
    /// Whether the total rests on a search of some part.
    pub(crate) needs_claims: bool,
    /// For each secret.
    codes: Vec<Code>,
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
    pub(crate) surveyed: bool,
    /// Whether it is to be left as it is, while the other parts are searched.
    pub(crate) is_held: bool,
}

impl Part {
    /// Whether a search may be asked to raise its bound.
    pub(crate) fn is_open(&self) -> bool {
        !self.known.exact && !self.is_held
    }
}

impl Split {
    pub(crate) fn learn(&mut self, part: usize, known: Known) {
        let old = &mut self.parts[part].known;
        self.total += known.bound.saturating_sub(old.bound);
        self.needs_claims |= known.bound > old.bound && known.basis != Basis::Free;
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

    /// Splits a set, unless the ceilings of the move's parts are enough to reach the budget. Then
    /// there is only the bound that they give, which is far quicker to find.
    pub(crate) fn split_if_needed(
        &mut self,
        position: Position,
        focus: Option<&Focus>,
        it: &Move,
        budget: Cost,
    ) -> Result<Split, Cost> {
        let (floors, mut total, mut bounds) = (&self.search.floors, it.bound, [0; 32]);
        if let Some(focus) = focus.filter(|_| total < budget && it.has_weak_parts()) {
            focus.ceilings(it.guess, it.weak_parts(), |code, size, merit| {
                let bound = (3 * size as Cost).saturating_sub(merit.into());
                bounds[usize::from(code)] = bound;
                total += bound.saturating_sub(floors.bound(position.reach, size));
                total < budget
            });
        }
        if total >= budget {
            return Err(total);
        }
        let mut split = self.split(position, it.guess);
        for i in 0..split.parts.len() {
            let bound = bounds.get(usize::from(split.parts[i].code));
            split.learn(i, Known::free(bound.copied().unwrap_or(0)));
        }
        Ok(split)
    }

    /// Splits a set, and bounds each part by its size alone.
    fn split(&mut self, position: Position, guess: Index) -> Split {
        let Search { bags, floors, keys, .. } = self.search;
        let (set, score, n_codes) = (position.set, bags.scorer(guess), n_codes(bags.rules()));
        let turns = position.turns.map(|turns| turns - 1);
        self.tallies[..n_codes].fill((salt(turns), 0));
        let mut codes = vec![0; set.len()];
        for (&secret, code) in zip(set, &mut codes) {
            *code = score(secret);
            let (key, size) = &mut self.tallies[usize::from(*code)];
            (*key, *size) = (key.wrapping_add(keys[usize::from(secret)]), *size + 1);
        }

        let (mut total, mut start) = (set.len() as Cost, 0);
        let mut parts = Vec::with_capacity(n_codes);
        for (code, &(key, size)) in (0..n_codes as Code - 1).zip(self.tallies.iter()) {
            let bound = floors.bound(position.reach, size);
            if size > 2 {
                let known = Known::free(bound);
                parts.push(Part { code, start, size, key, known, surveyed: false, is_held: false });
                start += size;
            }
            let is_late = size <= 2 && turns.is_some_and(|turns| size > turns);
            total += if is_late { IMPOSSIBLE } else { bound };
        }
        Split { parts, total, needs_claims: false, codes, members: Vec::new() }
    }

    /// Finds each part's secrets, and puts the biggest part first.
    pub(crate) fn gather(&mut self, position: Position, split: &mut Split) {
        if !split.members.is_empty() {
            return;
        }
        // The secrets of the other parts go after them all, where nobody looks.
        let set = position.set;
        let mut next = [set.len() as u32; 256];
        split.parts.iter().for_each(|part| next[usize::from(part.code)] = part.start as u32);
        split.members.resize(2 * set.len(), 0);
        for (&secret, &code) in zip(set, &split.codes) {
            let next = &mut next[usize::from(code)];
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
            split.parts[i].surveyed |= known.bound > 0;
            split.learn(i, known);
        }
        if split.total >= budget {
            return;
        }
        self.gather(position, split);
        for i in self.survey_order(split) {
            if !split.parts[i].surveyed {
                self.survey_part(position, split, i, budget, memo);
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

    /// Parts of middle size gain the most from a survey, and big ones cost the most.
    pub(crate) fn survey_order(&self, split: &Split) -> impl Iterator<Item = usize> + use<> {
        let scores = n_codes(self.search.bags.rules());
        let first_under = |size: usize| split.parts.partition_point(|part| part.size >= size);
        let unsurveyed = if scores > 16 { LARGEST_SURVEYED + 1 } else { usize::MAX };
        let [big, middle, small] = match self.search.is_tuned() {
            true => [unsurveyed, 5 * scores / 2, scores / 2].map(first_under),
            false => [0; 3],
        };
        (middle..small).chain((big..middle).rev()).chain(small..split.parts.len())
    }

    /// Gives a part the best bound that needs no search, or as much of it as the budget needs.
    pub(crate) fn survey_part(
        &mut self,
        position: Position,
        split: &mut Split,
        part: usize,
        budget: Cost,
        memo: &Memo,
    ) {
        let Part { key, size, known, .. } = split.parts[part];
        let missing = budget.saturating_sub(split.total);
        let wanted = if self.search.is_tuned() { known.bound + missing } else { IMPOSSIBLE };
        let Position { set, turns, reach, .. } = split.child(position, part);
        let known = match settled(&self.search.bags, set, turns) {
            Some(cost) => Known { exact: true, ..Known::free(cost) },
            None => {
                let reach = reach.narrowed_for(&mut self.splitter, set, wanted);
                Known::free(self.search.floors.bound(reach, size))
            }
        };
        // One that stopped short must not be taken for the whole answer later.
        if known.exact || known.bound != wanted {
            memo.put(key, size, known);
        }
        split.learn(part, known);
    }

    /// With no budget to share, the parts have nothing to wait for.
    fn solve_parts(&mut self, position: Position, split: &mut Split) {
        let weights: f64 = split.parts.iter().map(|part| part_weight(part.size)).sum();
        let solve = |(i, part): (usize, &Part)| {
            let share = Share::within(position, part_weight(part.size) / weights);
            let child = Position { share: share.as_ref(), ..split.child(position, i) };
            Known::searched(self.helper().cost(child, IMPOSSIBLE), true)
        };
        let costs: Vec<Known> =
            split.parts.par_iter().enumerate().with_max_len(1).map(solve).collect();
        costs.into_iter().enumerate().for_each(|(i, known)| split.learn(i, known));
    }

    /// Smallest first, each part is asked only for a share of what is missing. We go round again if
    /// need be.
    fn search_parts(&mut self, position: Position, split: &mut Split, budget: Cost) {
        // A part is also known by the key that it shares with its images, and a checkpoint has only that.
        for i in 0..split.parts.len() {
            if split.parts[i].size >= SMALLEST_SHARED && split.parts[i].is_open() {
                let key = self.search.shared_key(split.child(position, i));
                split.learn(i, self.search.memo.get(key, split.parts[i].size));
            }
            if split.total >= budget {
                return;
            }
        }
        let shares = Shares::of(self.search, position, split, budget - split.total);
        let weights: f64 = split.parts.iter().map(|part| part_weight(part.size)).sum();
        while split.parts.iter().any(Part::is_open) {
            for i in (0..split.parts.len()).rev() {
                let part = split.parts[i];
                let Some(asked) = shares.of_last(&split.parts[..=i], budget - split.total) else {
                    continue;
                };
                let target = (part.known.bound + asked).min(IMPOSSIBLE);
                let share = Share::within(position, part_weight(part.size) / weights);
                let child = Position { share: share.as_ref(), ..split.child(position, i) };
                let bound = self.cost(child, target).max(part.known.bound);
                split.learn(i, Known::searched(bound, bound < target));
                if split.total >= budget {
                    return;
                }
            }
        }
    }
}
