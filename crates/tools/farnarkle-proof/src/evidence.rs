//! Where a part's bound comes from: its own reach, or a claim. Every bound given here is true, if the
//! claims are. More effort can only make it higher.

use foldhash::HashMap;

use crate::bounds::{Cost, Reach};
use crate::claims::Claims;
use crate::reach;
use crate::scores::{Scores, Set};
use crate::symmetry::standard_form;
use crate::tally::Tally;
use crate::tuning::MOST_REMEMBERED;

/// What remembering a set takes besides its secrets, counted in secrets.
const OVERHEAD: usize = 32;

/// How hard to look for a bound.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    /// Look for a claim about the set.
    ClaimOnly,
    /// Narrow its reach, but score no more than this many blocks of guesses.
    Limited { blocks: usize },
    /// Look for a claim, and narrow its reach as far as it will go.
    Best,
}

/// One thread's source of bounds.
pub(crate) struct Evidence<'a> {
    scores: &'a Scores,
    claims: &'a Claims,
    tally: Tally<'a>,
    /// The best bounds of some sets, to save working them out again.
    remembered: HashMap<Set, Cost>,
    remembered_secrets: usize,
}

impl<'a> Evidence<'a> {
    pub(crate) fn new(scores: &'a Scores, claims: &'a Claims) -> Evidence<'a> {
        let tally = Tally::new(scores);
        Evidence { scores, claims, tally, remembered: HashMap::default(), remembered_secrets: 0 }
    }

    pub(crate) fn scores(&self) -> &'a Scores {
        self.scores
    }

    pub(crate) fn reach_of(&mut self, set: &[u16]) -> Reach {
        reach::narrowest(set, Reach::ANY, &mut self.tally)
    }

    /// A lower bound for a set, within an `outer` reach that is known to hold for it. A limited effort ends
    /// as soon as it has what is `wanted`.
    pub(crate) fn bound(
        &mut self,
        set: &[u16],
        outer: Reach,
        effort: Effort,
        wanted: Cost,
    ) -> Cost {
        match effort {
            Effort::ClaimOnly => {
                let claimed = self.claims.bound(&standard_form(self.scores, set));
                claimed.max(outer.bound(set.len()))
            }
            Effort::Limited { blocks } => {
                let is_enough =
                    |reach: Reach, tried| tried >= blocks || reach.bound(set.len()) >= wanted;
                reach::narrowed(set, outer, &mut self.tally, is_enough).bound(set.len())
            }
            Effort::Best => self.best_bound(set, outer),
        }
    }

    /// A set costs the same as its standard form, so a bound for one is a bound for the other.
    pub(crate) fn best_bound(&mut self, set: &[u16], outer: Reach) -> Cost {
        if let Some(&bound) = self.remembered.get(set) {
            return bound;
        }
        let form = standard_form(self.scores, set);
        let bound = self.remembered.get(&form).copied().unwrap_or_else(|| {
            let reach = reach::narrowest(set, outer, &mut self.tally);
            reach.bound(set.len()).max(self.claims.bound(&form))
        });
        self.remember(form, bound);
        self.remember(set.to_vec(), bound);
        bound
    }

    fn remember(&mut self, set: Set, bound: Cost) {
        if self.remembered_secrets > MOST_REMEMBERED {
            self.remembered.clear();
            self.remembered_secrets = 0;
        }
        self.remembered_secrets += set.len() + OVERHEAD;
        self.remembered.insert(set, bound);
    }
}
