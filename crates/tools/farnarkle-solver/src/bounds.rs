//! Lower bounds on a set's cost that need no search. The checker knows the same two.
//!
//! **The floor.** Say no guess splits a set into more than `width` parts that don't win. Then at
//! most 1 secret is found on the first turn, `width` on the second, `width²` on the third, and
//! filling those places from the top is the least possible cost.
//!
//! **The one-guess bound.** A part of `m` secrets costs at least `2m − 1`. So a guess costs at
//! least `3 × size − merit`, where its *merit* is its parts that don't win, plus 2 if it can win.
//!
//! No guess splits a subset better than the whole, so a set's [`Reach`] holds for its parts too.

use farnarkle_core::Rules;
use farnarkle_space::{Bags, Index, Splitter, Win, n_codes};

/// A total of guesses.
pub(crate) type Cost = u32;

/// The cost of a set that cannot be solved within the turn limit. No real cost reaches it.
pub(crate) const IMPOSSIBLE: Cost = (1 << 20) - 1;

/// A bigger set is seldom easy, and its one-guess bound is quicker to find.
const LARGEST_EASY: usize = 6;

/// What no guess can beat on one set.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) merit: u8,
    pub(crate) width: u8,
}

impl Reach {
    /// What holds for any set.
    pub(crate) fn of_board(rules: Rules) -> Reach {
        let width = n_codes(rules) as u8 - 1;
        Reach { merit: width + 2, width }
    }

    /// The reach of a subset. The width is looked for only where the floor could be the better bound.
    pub(crate) fn narrowed(self, splitter: &mut Splitter, set: &[Index]) -> Reach {
        self.narrowed_for(splitter, set, IMPOSSIBLE)
    }

    /// The reach of a subset, or a looser one: the search may stop once it shows that the set costs at least `wanted`.
    pub(crate) fn narrowed_for(
        self,
        splitter: &mut Splitter,
        set: &[Index],
        wanted: Cost,
    ) -> Reach {
        let enough = (3 * set.len() as Cost).saturating_sub(wanted).min(self.merit.into()) as u8;
        let merit = splitter.most_parts_within(set, Win::CountsTwice, enough..=self.merit);
        let (least, most) = (usize::from(merit.saturating_sub(2)), self.width.min(merit));
        let is_deep = set.len() > 1 + least + least * least;
        let width = if is_deep { splitter.most_parts(set, Win::CountsNothing, most) } else { most };
        Reach { merit, width }
    }
}

/// Floors, by width and then by the size of the set.
pub(crate) struct Floors(Vec<Vec<Cost>>);

impl Floors {
    pub(crate) fn new(bags: &Bags) -> Floors {
        let floors = |width: usize| {
            let turns = (1..)
                .flat_map(|turn| std::iter::repeat_n(turn, width.max(1).saturating_pow(turn - 1)));
            let totals = turns.take(bags.sequences().len()).scan(0, |total, turn| {
                *total = IMPOSSIBLE.min(*total + turn);
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        };
        Floors((0..n_codes(bags.rules())).map(floors).collect())
    }

    /// The better of the two bounds, for `size` secrets within this reach.
    #[inline]
    pub(crate) fn bound(&self, reach: Reach, size: usize) -> Cost {
        self.0[usize::from(reach.width)][size]
            .max((3 * size as Cost).saturating_sub(reach.merit.into()))
    }
}

/// The exact cost of a small set, and the turns that it takes, if one of its own secrets tells the
/// others apart or leaves only one pair. A guess that cannot win costs at least `2 × size`.
pub(crate) fn easy(bags: &Bags, set: &[Index]) -> Option<(Cost, usize)> {
    let size = set.len();
    if size > LARGEST_EASY {
        return None;
    }
    let mut most = 0;
    for &guess in set {
        let score = bags.scorer(guess);
        // Codes that share a bit can only hide an easy set, never invent one.
        let seen = set.iter().fold(0_u64, |seen, &secret| seen | 1 << (score(secret) % 64));
        most = most.max(seen.count_ones() as usize);
        if most == size {
            return Some((2 * size as Cost - 1, size.min(2)));
        }
    }
    (most == size - 1 && n_codes(bags.rules()) <= 64).then_some((2 * size as Cost, 3))
}
