//! The proof itself.
//!
//! A *claim* says that a set costs at least some bound. It holds if, for every guess, the size of
//! the set plus lower bounds on the guess's parts reaches the bound. A part's bound comes from
//! `bounds.rs`, or from another claim. That cannot be circular, because a part is always smaller
//! than its set: if any claim were false, one about a smallest set would be, and it would fail
//! here.

use std::collections::HashMap;
use std::iter::zip;

use farnarkle_core::{Tile, Tiles};

use crate::bounds::{Survey, floor};
use crate::scores::{Scores, Set, WIN};

/// How many secrets' worth of sets one thread keeps the surveyed bounds of.
const MOST_REMEMBERED: usize = 1 << 23;

pub(crate) struct Claim {
    pub(crate) line: usize,
    pub(crate) bound: u64,
    pub(crate) symmetries: Vec<Symmetry>,
}

/// A shuffle of the positions and a renaming of the tiles, each a permutation of `1..=n`. Doing
/// both to a secret and to a guess never changes their score.
pub(crate) struct Symmetry {
    pub(crate) positions: Vec<u8>,
    pub(crate) tiles: Vec<Tile>,
}

pub(crate) struct Checker<'a> {
    scores: &'a Scores,
    claims: &'a HashMap<Set, Claim>,
    /// Only to save surveying the same part twice.
    surveyed: HashMap<Set, u64>,
    remembered: usize,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(scores: &'a Scores, claims: &'a HashMap<Set, Claim>) -> Checker<'a> {
        Checker { scores, claims, surveyed: HashMap::new(), remembered: 0 }
    }

    /// Checks one claim, taking the claims about smaller sets as true.
    pub(crate) fn check(&mut self, set: &[u16], claim: &Claim) -> Result<(), String> {
        // If a symmetry maps the set onto itself, it turns any strategy that opens with one guess
        // into an equally good one that opens with that guess's image.
        for symmetry in &claim.symmetries {
            if !set.iter().all(|&secret| {
                set.binary_search(&(self.image(symmetry, secret.into()) as u16)).is_ok()
            }) {
                return Err("a symmetry does not map the set onto itself".to_owned());
            }
        }

        let survey = Survey::new(self.scores, set);
        let floors: Vec<u64> = (0..=set.len()).map(|size| floor(size, survey.width)).collect();
        let mut covered = vec![false; self.scores.sequences.len()];
        for guess in 0..covered.len() {
            if covered[guess] || survey.bound_after(guess) >= claim.bound {
                continue;
            }
            if !self.reaches(set, guess, &floors, claim.bound) {
                let guess = self.scores.sequences[guess];
                return Err(format!(
                    "the bound {} is not shown for the guess {guess}",
                    claim.bound
                ));
            }
            self.cover_images(guess, &claim.symmetries, &mut covered);
        }
        Ok(())
    }

    /// The best bound that we have for a set.
    pub(crate) fn bound(&mut self, set: &Set) -> u64 {
        if !self.surveyed.contains_key(set) {
            self.remembered += set.len() + 32;
            if self.remembered > MOST_REMEMBERED {
                (self.surveyed, self.remembered) = (HashMap::new(), 0);
            }
            self.surveyed.insert(set.clone(), Survey::new(self.scores, set).bound());
        }
        self.surveyed[set].max(self.claimed(set))
    }

    /// Whether the set costs at least `wanted` when `guess` comes first. Each part's bound starts
    /// as its floor, and is replaced by better ones, biggest part first, only until there is
    /// enough.
    fn reaches(&mut self, set: &[u16], guess: usize, floors: &[u64], wanted: u64) -> bool {
        let mut sizes = vec![0; self.scores.kinds.len()];
        self.scores.kinds_for(guess, set).for_each(|kind| sizes[kind] += 1);
        sizes[WIN] = 0;
        let mut total = set.len() as u64 + sizes.iter().map(|&size| floors[size]).sum::<u64>();
        // A guess that leaves the whole set as one part wastes a turn, so no best strategy makes
        // it.
        if total >= wanted || sizes.contains(&set.len()) {
            return true;
        }

        let mut parts: Vec<Set> = sizes.iter().map(|&size| Set::with_capacity(size)).collect();
        self.scores
            .kinds_for(guess, set)
            .zip(set)
            .for_each(|(kind, &secret)| parts[kind].push(secret));
        // The floor is already exact for a win, and for one secret or two.
        parts.retain(|part| part.len() > 2);
        parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
        let bounds: Vec<u64> =
            parts.iter().map(|part| floors[part.len()].max(self.claimed(part))).collect();
        total += zip(&parts, &bounds).map(|(part, bound)| bound - floors[part.len()]).sum::<u64>();
        for (part, bound) in zip(&parts, bounds) {
            if total < wanted {
                total += self.bound(part).saturating_sub(bound);
            }
        }
        total >= wanted
    }

    fn claimed(&self, set: &Set) -> u64 {
        self.claims.get(set).map_or(0, |claim| claim.bound)
    }

    /// Marks every guess that the symmetries can turn `guess` into.
    fn cover_images(&self, guess: usize, symmetries: &[Symmetry], covered: &mut [bool]) {
        let mut waiting = vec![guess];
        while let Some(guess) = waiting.pop() {
            if !std::mem::replace(&mut covered[guess], true) {
                waiting.extend(symmetries.iter().map(|symmetry| self.image(symmetry, guess)));
            }
        }
    }

    fn image(&self, symmetry: &Symmetry, sequence: usize) -> usize {
        let old = self.scores.sequences[sequence];
        let new = symmetry
            .positions
            .iter()
            .map(|&from| symmetry.tiles[usize::from(old[usize::from(from) - 1]) - 1]);
        let found = self
            .scores
            .sequences
            .binary_search_by(|other: &Tiles| other.iter().copied().cmp(new.clone()));
        found.expect("permutations turn a sequence of the board into another")
    }
}
