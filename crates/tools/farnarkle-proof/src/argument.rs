//! The proof itself.
//!
//! A *claim* says that a set costs at least some bound. It holds if, for every guess, the size of
//! the set plus lower bounds on the guess's parts reaches the bound. A part's bound comes from
//! `bounds.rs`, or from another claim. That cannot be circular, because a part is always smaller
//! than its set: among any false claims, one with a smallest set would lean only on true ones, and
//! would fail here.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::iter::zip;

use crate::bounds::{Reach, bounds_by_bag};
use crate::scores::{LANES, Scores, Set};
use crate::symmetry::{Symmetry, standard_form};

/// How many secrets' worth of sets one thread keeps the bounds of.
const MOST_REMEMBERED: usize = 1 << 24;

pub(crate) struct Claim {
    pub(crate) line: usize,
    pub(crate) set: Set,
    pub(crate) bound: u64,
    pub(crate) symmetries: Vec<Symmetry>,
}

/// Claims, by the standard forms of their sets.
pub(crate) type Claims = HashMap<Set, Claim>;

pub(crate) struct Checker<'a> {
    scores: &'a Scores,
    claims: &'a Claims,
    /// Only to save working out the same bound twice. A standard form is its own standard form, so
    /// sets and forms can share one map.
    bounds: HashMap<Set, u64>,
    remembered: usize,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(scores: &'a Scores, claims: &'a Claims) -> Checker<'a> {
        Checker { scores, claims, bounds: HashMap::new(), remembered: 0 }
    }

    /// Checks one claim, taking the claims about smaller sets as true.
    pub(crate) fn check(&mut self, claim: &Claim) -> Result<(), String> {
        let (scores, Claim { set, bound, symmetries, .. }) = (self.scores, claim);
        if symmetries.iter().any(|symmetry| symmetry.image_of_set(scores, set) != *set) {
            return Err("a symmetry does not map the set onto itself".to_owned());
        }
        let reach = Reach::ANY.narrowed(scores, set);
        let by_size: Vec<u64> = (0..=set.len().min(255)).map(|size| reach.bound(size, 1)).collect();
        let mut covered = vec![false; scores.sequences.len()];
        let mut sizes = vec![[0; LANES]; scores.win() + 1];

        // Most guesses are too dear by their bag's bound, and most others by their parts' sizes. A
        // bound never falls as a size grows, so sizes that are capped at 255 are safe.
        for (bag, least) in bounds_by_bag(scores, set, reach).into_iter().enumerate() {
            if least >= *bound || !covered[scores.bags[bag].clone()].contains(&false) {
                continue;
            }
            scores.tally(set, bag, &mut sizes);
            for (lane, guess) in scores.bags[bag].clone().enumerate() {
                let parts = sizes[..scores.win()].iter().map(|it| by_size[usize::from(it[lane])]);
                if covered[guess] || set.len() as u64 + parts.sum::<u64>() >= *bound {
                    continue;
                }
                let lowest = self.cover_class(guess, symmetries, &mut covered);
                if !self.reaches(set, lowest, reach, *bound) {
                    let guess = scores.sequences[lowest];
                    return Err(format!("the bound {bound} is not shown for the guess {guess}"));
                }
            }
        }
        Ok(())
    }

    /// The best bound that we have for a set, within a `reach` that is known to hold for it.
    pub(crate) fn bound(&mut self, set: Set, reach: Reach) -> u64 {
        if let Some(&bound) = self.bounds.get(&set) {
            return bound;
        }
        self.remembered += 2 * (set.len() + 32);
        if self.remembered > MOST_REMEMBERED {
            (self.bounds, self.remembered) = (HashMap::new(), 0);
        }
        let bound =
            *self.bounds.entry(standard_form(self.scores, &set)).or_insert_with_key(|form| {
                let claimed = self.claims.get(form).map_or(0, |claim| claim.bound);
                reach.narrowed(self.scores, &set).bound(set.len(), 1).max(claimed)
            });
        self.bounds.insert(set, bound);
        bound
    }

    /// Whether the set costs at least `wanted` when `guess` comes first. Each part's bound starts as
    /// the one for its size, and is replaced by its own, biggest part first, until there is enough.
    fn reaches(&mut self, set: &[u16], guess: usize, reach: Reach, wanted: u64) -> bool {
        let (kinds, mut sizes) = (self.scores.kinds(set, guess), vec![0; self.scores.win() + 1]);
        kinds.iter().for_each(|&kind| sizes[usize::from(kind)] += 1);
        let mut parts: Vec<(usize, u8)> = zip(sizes, 0..self.scores.win() as u8).collect();
        parts.sort_unstable_by_key(|&part| Reverse(part));
        // A guess that leaves the whole set as one part wastes a turn, so no best strategy makes it.
        if parts[0].0 == set.len() {
            return true;
        }
        let mut total = set.len() as u64;
        total += parts.iter().map(|&(size, _)| reach.bound(size, 1)).sum::<u64>();
        // The bound for one secret, or two, is exact already.
        for (size, kind) in parts.into_iter().filter(|&(size, _)| size > 2) {
            if total < wanted {
                let mut part = Set::with_capacity(size);
                part.extend(zip(set, &kinds).filter(|&(_, &it)| it == kind).map(|(&it, _)| it));
                total += self.bound(part, reach).saturating_sub(reach.bound(size, 1));
            }
        }
        total >= wanted
    }

    /// Marks every guess that the symmetries can turn `guess` into, and returns the lowest. A
    /// symmetry that maps the set onto itself turns any strategy that opens with one of these into
    /// an equally good one that opens with another, so one stands for all.
    fn cover_class(&self, guess: usize, symmetries: &[Symmetry], covered: &mut [bool]) -> usize {
        let (mut waiting, mut lowest) = (vec![guess], guess);
        while let Some(guess) = waiting.pop() {
            if !std::mem::replace(&mut covered[guess], true) {
                lowest = std::cmp::min_by_key(lowest, guess, |&it| self.scores.sequences[it]);
                let images = symmetries.iter().map(|it| it.image(self.scores, guess as u16));
                waiting.extend(images.map(usize::from));
            }
        }
        lowest
    }
}
