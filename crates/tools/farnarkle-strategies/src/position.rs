//! A game so far, and the step that the textbook strategies share: try every guess, and keep the
//! one that splits the remaining secrets best.

use std::borrow::Cow;

use farnarkle_core::{Rules, Tiles, Turn};
use farnarkle_space::{Candidates, Guesses, LANES, n_codes, openings};

#[derive(Clone, Copy)]
pub(crate) struct Position<'a> {
    pub(crate) rules: Rules,
    pub(crate) history: &'a [Turn],
    /// The secrets that fit, in counting order, if the caller has them already. This saves time and
    /// never changes the move.
    pub(crate) secrets: Option<&'a [Tiles]>,
}

impl Position<'_> {
    /// The guess with the lowest rating. Its rating is found by folding `add` over the sizes of its
    /// parts. Ties go to a guess that could win, and then to the first in counting order.
    pub(crate) fn lowest_rated<T: Copy + Default + Ord>(
        &self,
        add: impl Fn(T, u32) -> T,
    ) -> Option<Tiles> {
        let secrets = self.secrets();
        if let Some(guess) = perfect_guess(self.rules, &secrets) {
            return Some(guess);
        }
        // Before the first turn, any guess is as good as one of a few.
        let guesses = if self.history.is_empty() {
            Guesses::new(self.rules, openings(self.rules)).into()
        } else {
            Guesses::all(self.rules)
        };
        let mut best = None;
        guesses.partition(
            &secrets[..].into(),
            #[inline(always)]
            |guesses, sizes| {
                let mut ratings = [T::default(); LANES];
                for sizes in sizes {
                    ratings = std::array::from_fn(|lane| add(ratings[lane], sizes[lane]));
                }
                // Few blocks hold a new best, and this test takes only a few instructions.
                let least = ratings.into_iter().fold(ratings[0], T::min);
                if best.is_some_and(|((lowest, _), _)| least > lowest) {
                    return;
                }
                for ((guess, rating), wins) in
                    guesses.iter().zip(ratings).zip(sizes[sizes.len() - 1])
                {
                    if best.is_none_or(|(lowest, _)| (rating, wins == 0) < lowest) {
                        best = Some(((rating, wins == 0), *guess));
                    }
                }
            },
        );
        best.map(|(_, guess)| guess).filter(|_| !secrets.is_empty())
    }

    fn secrets(&self) -> Cow<'_, [Tiles]> {
        self.secrets
            .map_or_else(|| Candidates::new(self.rules, self.history).list().into(), Cow::Borrowed)
    }
}

/// The first secret that, as a guess, tells all the others apart. No guess can do better.
pub(crate) fn perfect_guess(rules: Rules, secrets: &[Tiles]) -> Option<Tiles> {
    if secrets.len() <= 2 || secrets.len() > n_codes(rules) {
        return secrets.first().copied().filter(|_| secrets.len() <= 2);
    }
    let mut found = None;
    Guesses::new(rules, secrets.to_vec()).partition(&secrets.into(), |guesses, sizes| {
        let is_perfect = |&lane: &usize| sizes.iter().all(|sizes| sizes[lane] <= 1);
        found = found.or((0..guesses.len()).find(is_perfect).map(|lane| guesses[lane]));
    });
    found
}
