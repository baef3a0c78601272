//! Lower bounds on a set's cost that need no search. The checker knows the same two.
//!
//! **The floor.** Say no guess splits a set into more than `width` parts that don't win. Then none
//! splits a subset into more either. So at most 1 secret is found on the first turn, `width` on the
//! second, `width²` on the third, and filling those places from the top is the least possible cost.
//!
//! **The one-guess bound.** A part of `m` secrets costs at least `2m − 1`, so the more parts a
//! guess has the less it can cost. Count every guess's parts, and take the best.

use farnarkle_space::{Index, LANES, Table, n_codes};

/// A total of guesses.
pub(crate) type Cost = u32;

/// The cost of a set that cannot be solved within the turn limit. No real cost reaches it.
pub(crate) const IMPOSSIBLE: Cost = (1 << 20) - 1;

/// Floors, by width and then by the size of the set.
pub(crate) struct Floors(Vec<Vec<Cost>>);

impl Floors {
    pub(crate) fn new(table: &Table) -> Floors {
        let floors = |width: usize| {
            let turns = (1..)
                .flat_map(|turn| std::iter::repeat_n(turn, width.max(1).saturating_pow(turn - 1)));
            let totals = turns.take(table.sequences().len()).scan(0, |total, turn| {
                *total = IMPOSSIBLE.min(*total + turn);
                Some(*total)
            });
            [0].into_iter().chain(totals).collect()
        };
        Floors((0..n_codes(table.rules())).map(floors).collect())
    }

    pub(crate) fn of_width(&self, width: usize) -> &[Cost] {
        &self.0[width]
    }
}

/// How every guess splits one set, as far as counting its parts can tell.
#[derive(Default)]
pub(crate) struct Survey {
    /// For each guess, its parts that don't win, plus 2 if it can win. A part of `m` secrets costs
    /// at least `2m − 1`, so the guess costs at least `3 × size − merit`.
    pub(crate) merits: Vec<u8>,
    pub(crate) best_merit: u8,
    pub(crate) width: usize,
}

impl Survey {
    pub(crate) fn take(&mut self, table: &Table, set: &[Index]) {
        table.count_parts(set, &mut self.merits);
        let mut best_candidate = 0;
        for &secret in set {
            let parts = &mut self.merits[usize::from(secret)];
            *parts -= 1;
            best_candidate = best_candidate.max(*parts + 2);
        }
        let width = self.merits.iter().fold(0, |most, &parts| most.max(parts));
        set.iter().for_each(|&secret| self.merits[usize::from(secret)] += 2);
        (self.width, self.best_merit) = (width.into(), width.max(best_candidate));
    }

    /// The guesses whose merit is from `least` to `most`.
    pub(crate) fn with_merit(&self, least: u8, most: u8) -> impl Iterator<Item = Index> {
        let wanted = move |merit: u8| merit.wrapping_sub(least) <= most - least;
        let blocks = self.merits.chunks(2 * LANES).enumerate();
        // Most blocks have none, and a test without an early exit compiles to vector instructions.
        let blocks = blocks
            .filter(move |(_, block)| block.iter().fold(false, |any, &merit| any | wanted(merit)));
        blocks.flat_map(move |(i, block)| {
            (i * 2 * LANES..)
                .zip(block)
                .filter(move |&(_, &merit)| wanted(merit))
                .map(|(guess, _)| guess as Index)
        })
    }

    /// The better of the two bounds, for the set that was surveyed.
    pub(crate) fn bound(&self, floors: &Floors, size: usize) -> Cost {
        floors.of_width(self.width)[size].max(3 * size as Cost - Cost::from(self.best_merit))
    }

    /// [`sum_over_parts`] for each guess whose merit is at least `needed`.
    pub(crate) fn sum_in_bulk<T: Copy + std::iter::Sum>(
        &self,
        table: &Table,
        set: &[Index],
        needed: u8,
        by_size: &[T],
        mut visit: impl FnMut(Index, T),
    ) {
        let merits = |first: usize| self.merits[first..].iter().take(LANES);
        table.partition(
            set,
            |first| merits(first).any(|&merit| merit >= needed),
            |first, sizes| {
                for (lane, _) in merits(first).enumerate().filter(|&(_, &merit)| merit >= needed) {
                    let parts = sizes[..sizes.len() - 1].iter();
                    visit(
                        (first + lane) as Index,
                        parts.map(|sizes| by_size[sizes[lane % LANES] as usize]).sum(),
                    );
                }
            },
        );
    }
}

/// Adds up `by_size[m]` over the guess's parts that don't win, where `m` is the part's size.
pub(crate) fn sum_over_parts<T: Copy + std::iter::Sum>(
    table: &Table,
    set: &[Index],
    guess: Index,
    by_size: &[T],
) -> T {
    let mut sizes = [0_u16; 256];
    // Down a column: the set's own rows were just read, and are still in the cache.
    for &secret in set {
        sizes[usize::from(table.row(secret).get(guess))] += 1;
    }
    sizes[..n_codes(table.rules()) - 1].iter().map(|&size| by_size[usize::from(size)]).sum()
}

/// The exact cost of a small set, and the turns that it takes, if one of its own secrets tells the
/// others apart or leaves only one pair. A guess that cannot win costs at least `2 × size`.
pub(crate) fn easy(table: &Table, set: &[Index]) -> Option<(Cost, usize)> {
    let size = set.len();
    if size > n_codes(table.rules()).min(64) - 3 {
        return None;
    }
    let mut most = 0;
    for &guess in set {
        let row = table.row(guess);
        // Codes that share a bit can only hide an easy set, never invent one.
        let seen = set.iter().fold(0_u64, |seen, &secret| seen | 1 << (row.get(secret) % 64));
        most = most.max(seen.count_ones() as usize);
        if most == size {
            return Some((2 * size as Cost - 1, size.min(2)));
        }
    }
    (most == size - 1 && n_codes(table.rules()) <= 64).then_some((2 * size as Cost, 3))
}
