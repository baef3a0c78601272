//! Checking one claim: every guess on its set of secrets must cost at least what the claim says.
//!
//! A *claim* says that a set costs at least some bound. It holds if, for every guess, the size of
//! the set plus lower bounds on the guess's parts reaches the bound. A part's bound comes from
//! `bounds.rs`, or from another claim. That cannot be circular, because a part is always smaller
//! than its set: among any false claims, one with a smallest set would lean only on true ones, and
//! would fail here.

use std::cmp::Reverse;
use std::iter::zip;

use foldhash::HashMap;

use crate::bounds::{Reach, bounds_by_bag};
use crate::scores::{Scores, Set, Tally};
use crate::symmetry::{Symmetry, standard_form};

/// How many secrets' worth of sets one thread keeps the bounds of.
const MOST_REMEMBERED: usize = 1 << 24;
/// The sizes of part that gain most from a glance, the best first. They decide only the speed.
const GLANCES: [(u8, u8); 5] = [(18, 27), (14, 17), (28, 47), (8, 13), (BIG, 255)];
/// A part of this size gains little except from a claim, so a glance at it looks only for that.
const BIG: u8 = 71;

pub(crate) struct Claim {
    pub(crate) line: usize,
    pub(crate) set: Set,
    pub(crate) bound: u64,
    pub(crate) symmetries: Vec<Symmetry>,
}

#[derive(Default)]
pub(crate) struct Claims {
    pub(crate) list: Vec<Claim>,
    /// For the standard form of each claim's set, the claim's place in the list.
    pub(crate) places: HashMap<Set, usize>,
}

pub(crate) struct Checker<'a> {
    scores: &'a Scores,
    claims: &'a Claims,
    /// Only to save working out the same bound twice. A standard form is its own standard form, so
    /// sets and forms can share one map.
    bounds: HashMap<Set, u64>,
    remembered: usize,
    /// The bound for each size of part, in the claim that is being checked.
    by_size: Vec<u64>,
    /// Room to work in, which saves allocating it for each part.
    room: (Set, Tally<'a>),
}

impl<'a> Checker<'a> {
    pub(crate) fn new(scores: &'a Scores, claims: &'a Claims) -> Checker<'a> {
        let (by_size, room) = (Vec::new(), (Set::new(), Tally::new(scores)));
        Checker { scores, claims, bounds: HashMap::default(), remembered: 0, by_size, room }
    }

    /// Checks one claim, taking the claims about smaller sets as true.
    pub(crate) fn check(&mut self, claim: &Claim) -> Result<(), String> {
        let (scores, Claim { set, bound, symmetries, .. }) = (self.scores, claim);
        if symmetries.iter().any(|symmetry| symmetry.image_of_set(scores, set) != *set) {
            return Err("a symmetry does not map the set onto itself".to_owned());
        }
        let (mut tally, mut covered) = (Tally::new(scores), vec![false; scores.sequences.len()]);
        let reach = Reach::ANY.narrowed(set, None, &mut tally);
        self.by_size = (0..=set.len().min(255)).map(|size| reach.bound(size, 1)).collect();

        // Most guesses are too dear by their bag's bound, and most others by their parts' sizes. A
        // bound never falls as a size grows, so sizes that are capped at 255 are safe.
        let bags = zip(&scores.bags, bounds_by_bag(scores, set, reach));
        for block in bags.filter(|(_, least)| least < bound).flat_map(|(blocks, _)| blocks) {
            if !covered[block.guesses.clone()].contains(&false) {
                continue;
            }
            tally.count(set, block);
            for (lane, guess) in block.guesses.clone().enumerate() {
                if !covered[guess]
                    && set.len() as u64 + self.parts(&tally, lane).sum::<u64>() < *bound
                    && self.cover_class(guess, symmetries, &mut covered) == guess
                    && !self.reaches(claim, reach, &tally, lane)
                {
                    let guess = scores.sequences[guess];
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
            (self.bounds, self.remembered) = Default::default();
        }
        let (scores, Claims { list, places }) = (self.scores, self.claims);
        let bound = *self.bounds.entry(standard_form(scores, &set)).or_insert_with_key(|form| {
            let reach = reach.narrowed(&set, None, &mut self.room.1);
            reach.bound(set.len(), 1).max(places.get(form).map_or(0, |&it| list[it].bound))
        });
        self.bounds.insert(set, bound);
        bound
    }

    /// The bound for each part of the guess in this lane, by its size alone.
    fn parts(&self, tally: &Tally, lane: usize) -> impl Iterator<Item = u64> {
        tally.sizes[..self.scores.win()].iter().map(move |it| self.by_size[usize::from(it[lane])])
    }

    /// Whether the guess in this lane, which falls short by its parts' sizes, reaches the claim. The
    /// parts' bounds are raised until there is enough: by glances, and then to the best that we have.
    fn reaches(&mut self, claim: &Claim, reach: Reach, tally: &Tally, lane: usize) -> bool {
        let mut least: Vec<u64> = self.parts(tally, lane).collect();
        let (scores, size) = (self.scores, |kind: usize| tally.sizes[kind][lane]);
        let mut missing = claim.bound - claim.set.len() as u64 - least.iter().sum::<u64>();
        let Claims { list, places } = self.claims;
        let claimed = |it: &_| places.get(&standard_form(scores, it)).map_or(0, |&n| list[n].bound);
        let mut is_enough = |kind: usize, is_glance: bool| {
            let ((part, room), enough) = (&mut self.room, least[kind] + missing);
            tally.part(&claim.set, lane, kind, part);
            least[kind] = least[kind].max(match part.len() {
                // Leaving the whole set as one part wastes a turn, so no best strategy does it.
                size if size == claim.set.len() => return true,
                n if is_glance && n >= BIG.into() => reach.bound(n, 1).max(claimed(part)),
                size if is_glance => reach.narrowed(part, Some(enough), room).bound(size, 1),
                _ => self.bound(self.room.0.clone(), reach),
            });
            missing = enough.saturating_sub(least[kind]);
            missing == 0
        };
        let sized = |(a, b)| (0..scores.win()).filter(move |&kind| (a..=b).contains(&size(kind)));
        // On other boards, the same parts come up so often that remembering them is quicker.
        let n_tiles = scores.rules.n_tiles();
        let suits = |&(least, _): &_| matches!((n_tiles, least), (4, ..BIG) | (5..=7, _));
        GLANCES.into_iter().filter(suits).flat_map(sized).any(|kind| is_enough(kind, true)) || {
            let mut kinds: Vec<usize> = sized((1, 255)).collect();
            kinds.sort_by_key(|&kind| (size(kind) >= BIG && n_tiles > 4, Reverse(size(kind))));
            kinds.into_iter().any(|kind| is_enough(kind, false))
        }
    }

    /// Returns the lowest guess that the symmetries can turn `guess` into, and marks the others. A
    /// symmetry that maps the set onto itself turns any strategy that opens with one of these into
    /// an equally good one that opens with another, so the lowest, in its own turn, stands for all.
    fn cover_class(&self, guess: usize, symmetries: &[Symmetry], covered: &mut [bool]) -> usize {
        let (mut waiting, mut lowest) = (vec![guess], guess);
        while let Some(guess) = waiting.pop() {
            if !std::mem::replace(&mut covered[guess], true) {
                lowest = std::cmp::min_by_key(lowest, guess, |&it| self.scores.sequences[it]);
                let images = symmetries.iter().map(|it| it.image(self.scores, guess as u16));
                waiting.extend(images.map(usize::from));
            }
        }
        covered[lowest] = false;
        lowest
    }
}
