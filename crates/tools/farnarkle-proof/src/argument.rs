//! What makes one claim hold. This is "Claims" in docs/proof.md, step for step.
//!
//! A *claim* says that a set costs at least some bound. It holds if every guess *reaches* it: the
//! size of the set, plus a lower bound for each part that the guess leaves, is at least the bound.
//! A guess is passed for one of five reasons, and for no other:
//!
//! 1. Every guess of its bag reaches the claim.
//! 2. It reaches the claim when each part is bounded by its size alone.
//! 3. It leaves the whole set as one part, which only wastes a turn.
//! 4. A symmetry of the set turns it into a lower guess, which stands for it.
//! 5. It reaches the claim when the parts are looked at, one by one.
//!
//! The last may lean on other claims. That cannot be circular, because a part is then smaller than
//! its set: among any false claims, one with a smallest set would lean only on true ones, and would
//! fail here.

use std::iter::zip;

use crate::bags::bounds_by_bag;
use crate::bounds::{BySize, Cost, Reach};
use crate::claims::Claim;
use crate::evidence::{Effort, Evidence};
use crate::scores::Block;
use crate::symmetry::Classes;
use crate::tally::{Split, Tally};
use crate::tuning;

/// Checks one claim, taking the claims about smaller sets as true.
pub(crate) fn check(claim: &Claim, evidence: &mut Evidence) -> Result<(), String> {
    let (scores, set) = (evidence.scores(), &claim.set);
    let classes = Classes::of(scores, set, &claim.symmetries)
        .ok_or("a symmetry does not map the set onto itself")?;
    let reach = evidence.reach_of(set);
    let by_size = BySize::new(reach, set.len());
    let mut argument = Argument { claim, reach, by_size, classes, evidence };

    let mut tally = Tally::new(scores);
    for (bag, least) in zip(&scores.bags, bounds_by_bag(scores, set, reach)) {
        if least < claim.bound {
            bag.iter().try_for_each(|block| argument.check_block(block, &mut tally))?;
        }
    }
    Ok(())
}

/// The check of one claim.
struct Argument<'a, 'e> {
    claim: &'a Claim,
    /// That of the claim's set, and so of every part.
    reach: Reach,
    by_size: BySize,
    classes: Classes<'a>,
    evidence: &'a mut Evidence<'e>,
}

impl Argument<'_, '_> {
    fn check_block(&mut self, block: &Block, tally: &mut Tally) -> Result<(), String> {
        if self.classes.are_known_to_have_lower(block.guesses.clone()) {
            return Ok(());
        }
        for split in tally.splits(&self.claim.set, block) {
            if !self.passes(&split) {
                let guess = self.evidence.scores().sequences[split.guess];
                let bound = self.claim.bound;
                return Err(format!("the bound {bound} is not shown for the guess {guess}"));
            }
        }
        Ok(())
    }

    fn passes(&mut self, split: &Split) -> bool {
        self.reaches_by_sizes(split)
            || split.wastes_a_turn()
            || self.classes.has_lower(split.guess)
            || self.reaches_by_parts(split)
    }

    fn reaches_by_sizes(&self, split: &Split) -> bool {
        self.total(split.sizes().map(|size| self.by_size.bound(size))) >= self.claim.bound
    }

    /// Raises the parts' bounds until they are enough. The tuning says which to try first. Whatever
    /// it says, each bound is a true one, and every part has its best before the guess is refused.
    fn reaches_by_parts(&mut self, split: &Split) -> bool {
        let sizes: Vec<u8> = split.sizes().collect();
        let mut bounds: Vec<Cost> = sizes.iter().map(|&size| self.by_size.bound(size)).collect();
        let mut total = self.total(bounds.iter().copied());

        let first_tries = tuning::first_tries(self.evidence.scores().rules, &sizes);
        let last_tries = (0..sizes.len()).map(|kind| (kind, Effort::Best));
        let mut part = Vec::new();
        for (kind, effort) in first_tries.chain(last_tries) {
            let others = total - bounds[kind];
            let wanted = self.claim.bound.saturating_sub(others);
            split.list_part(kind, &mut part);
            let found = self.evidence.bound(&part, self.reach, effort, wanted);
            bounds[kind] = bounds[kind].max(found);
            total = others + bounds[kind];
            if total >= self.claim.bound {
                return true;
            }
        }
        false
    }

    /// Every secret pays for the guess, and then each part costs at least its bound.
    fn total(&self, bounds: impl Iterator<Item = Cost>) -> Cost {
        self.claim.set.len() as Cost + bounds.sum::<Cost>()
    }
}
