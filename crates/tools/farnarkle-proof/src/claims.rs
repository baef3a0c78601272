//! A certificate's claims. Each one that can be leant on is also in the list of those to be checked.

use foldhash::HashMap;

use crate::bounds::Cost;
use crate::scores::{Scores, Set};
use crate::symmetry::{Symmetry, standard_form};

/// That a set costs at least `bound`.
pub(crate) struct Claim {
    pub(crate) line: usize,
    pub(crate) set: Set,
    pub(crate) bound: Cost,
    /// Said to turn the set into itself. The claim's check confirms it.
    pub(crate) symmetries: Vec<Symmetry>,
}

#[derive(Default)]
pub(crate) struct Claims {
    list: Vec<Claim>,
    /// For the standard form of each claim's set, the claim's place in the list.
    places: HashMap<Set, usize>,
}

impl Claims {
    /// Of two claims about one form, only the stronger is used, so only it is kept to be checked.
    pub(crate) fn add(&mut self, scores: &Scores, claim: Claim) {
        let form = standard_form(scores, &claim.set);
        let place = *self.places.entry(form).or_insert(self.list.len());
        match self.list.get_mut(place) {
            None => self.list.push(claim),
            Some(other) if other.bound < claim.bound => *other = claim,
            Some(_) => {}
        }
    }

    pub(crate) fn list(&self) -> &[Claim] {
        &self.list
    }

    /// What is claimed for the sets with this standard form, or 0.
    pub(crate) fn bound(&self, form: &[u16]) -> Cost {
        self.places.get(form).map_or(0, |&place| self.list[place].bound)
    }
}
