//! A certificate's claims. Each one that can be leant on is also in the list of those to be checked.

use std::sync::Arc;

use foldhash::HashMap;

use crate::bounds::Cost;
use crate::scores::{Scores, Set};
use crate::symmetry::{Symmetry, to_standard_form};

/// That a set costs at least `bound`.
pub(crate) struct Claim {
    pub(crate) line: usize,
    pub(crate) set: Set,
    pub(crate) bound: Cost,
    /// Said to turn the set into itself. The claim's check confirms it.
    pub(crate) symmetries: Vec<Symmetry>,
}

/// A claim, with its set's standard form in place of the set. Keeping both would double the memory.
struct Kept {
    line: usize,
    form: Arc<[u16]>,
    /// Turns the form back into the set.
    back: Symmetry,
    bound: Cost,
    symmetries: Box<[Symmetry]>,
}

#[derive(Default)]
pub(crate) struct Claims {
    list: Vec<Kept>,
    /// For each form, the place in the list of its claim.
    places: HashMap<Arc<[u16]>, usize>,
}

impl Claims {
    /// Of two claims about one form, only the stronger is used, so only it is kept to be checked.
    pub(crate) fn add(&mut self, scores: &Scores, claim: Claim) {
        let Claim { line, set, bound, symmetries } = claim;
        let change = to_standard_form(scores, &set);
        let form: Arc<[u16]> = change.image_of_set(scores, &set).into();
        let place = *self.places.entry(Arc::clone(&form)).or_insert(self.list.len());
        let kept =
            Kept { line, form, back: change.inverse(), bound, symmetries: symmetries.into() };
        match self.list.get_mut(place) {
            None => self.list.push(kept),
            Some(other) if other.bound < bound => *other = kept,
            Some(_) => {}
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.list.len()
    }

    /// The claim at this place in the list. Its set is an image of its form, and so costs the same.
    pub(crate) fn get(&self, scores: &Scores, place: usize) -> Claim {
        let Kept { line, form, back, bound, symmetries } = &self.list[place];
        let set = back.image_of_set(scores, form);
        Claim { line: *line, set, bound: *bound, symmetries: symmetries.to_vec() }
    }

    /// What is claimed for the sets with this standard form, or 0.
    pub(crate) fn bound(&self, form: &[u16]) -> Cost {
        self.places.get(form).map_or(0, |&place| self.list[place].bound)
    }
}
