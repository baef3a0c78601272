//! Scoring many guesses at once. A secret or a guess is known by its place in a list.
//!
//! The list is cut into *bags* of sequences that have the same tiles, in any order. A secret has the
//! same number of *matches*, farnarkles plus arkles, with every guess of a bag. `farnarkle_score`
//! works those out, and then only the farnarkles are left to count.
//!
//! A score is known by its *kind*, which goes by matches and then by farnarkles. A win is the last.
//!
//! ```text
//! matches      0    1  1    2  2  2    3  3  3  3
//! farnarkles   0    0  1    0  1  2    0  1  2  3
//! kind         0    1  2    3  4  5    6  7  8  9
//! ```

use std::iter::zip;
use std::ops::Range;

use farnarkle_core::{Rules, Tile, Tiles};
use farnarkle_score::score;

/// Secrets, by their places, in order.
pub(crate) type Set = Vec<u16>;

/// The most guesses in a bag; more are put in several. Loops of this fixed length compile to vector
/// instructions.
pub(crate) const LANES: usize = 32;
/// A number for each guess of a bag. Lanes that are left over repeat the first.
pub(crate) type Lanes = [u8; LANES];

pub(crate) struct Scores {
    pub(crate) rules: Rules,
    pub(crate) sequences: Vec<Tiles>,
    pub(crate) bags: Vec<Range<usize>>,
    /// Each sequence's bag.
    bag_of: Vec<usize>,
    /// For each pair of bags. A row is padded to whole [`Lanes`].
    matches: Vec<Vec<Lanes>>,
    /// For each bag and position, the guesses' tiles there.
    columns: Vec<Vec<Lanes>>,
    /// For each sequence, a bit for each of its pairs of position and tile.
    spots: Vec<u128>,
    /// The place of each sequence, by its [`number`].
    places: Vec<u16>,
}

/// The kind of score that has these matches and no farnarkles.
fn first_kind(matches: usize) -> usize {
    matches * (matches + 1) / 2
}

impl Scores {
    /// The board must have at most 2¹⁵ secrets, which keeps it to 96 pairs of position and tile.
    pub(crate) fn new(rules: Rules) -> Scores {
        let sorted = |tiles: &Tiles| {
            let mut tiles = tiles.to_vec();
            tiles.sort();
            tiles
        };
        let mut sequences: Vec<Tiles> = rules.secrets().collect();
        sequences.sort_by_cached_key(sorted);
        let (mut bags, mut bag_of, mut columns) = (Vec::new(), Vec::new(), Vec::new());
        for bag in sequences.chunk_by(|a, b| sorted(a) == sorted(b)).flat_map(|it| it.chunks(LANES))
        {
            bags.push(bag_of.len()..bag_of.len() + bag.len());
            bag_of.extend(bag.iter().map(|_| bags.len() - 1));
            let column = |position| lanes(bag, |guess| guess[position]);
            columns.push((0..rules.n_tiles()).map(column).collect());
        }
        let row = |a: &Range<usize>| {
            let matches = |b: &Range<usize>| {
                let score = score(&sequences[a.start], &sequences[b.start]);
                (score.farnarkles + score.arkles) as u8
            };
            bags.chunks(LANES).map(|bags| lanes(bags, matches)).collect()
        };
        let matches = bags.iter().map(row).collect();
        let spot = |(position, &tile): (usize, &Tile)| {
            1_u128 << (position * usize::from(rules.max_tile()) + usize::from(tile) - 1)
        };
        let spots =
            sequences.iter().map(|tiles| tiles.iter().enumerate().map(spot).sum()).collect();
        let mut places = vec![0; usize::from(rules.max_tile()).pow(rules.n_tiles() as u32)];
        for (place, tiles) in (0..).zip(&sequences) {
            places[number(rules, tiles.iter().copied())] = place;
        }
        Scores { rules, sequences, bags, bag_of, matches, columns, spots, places }
    }

    pub(crate) fn everything(&self) -> Set {
        (0..self.sequences.len() as u16).collect()
    }

    /// The place of a sequence of the board.
    pub(crate) fn place(&self, tiles: impl Iterator<Item = Tile>) -> u16 {
        self.places[number(self.rules, tiles)]
    }

    pub(crate) fn win(&self) -> usize {
        first_kind(self.rules.n_tiles() + 1) - 1
    }

    /// The kind of score that each secret of the set gives to the guess.
    pub(crate) fn kinds(&self, set: &[u16], guess: usize) -> Vec<u8> {
        let (matches, mut kinds) =
            (self.matches[self.bag_of[guess]].as_flattened(), vec![0; set.len()]);
        with_best_instructions(
            #[inline(always)]
            || {
                for (kind, secret) in zip(&mut kinds, set.iter().map(|&it| usize::from(it))) {
                    let farnarkles = (self.spots[secret] & self.spots[guess]).count_ones();
                    *kind =
                        first_kind(matches[self.bag_of[secret]].into()) as u8 + farnarkles as u8;
                }
            },
        );
        kinds
    }

    /// Sets `sizes[kind]` to how many of the set give that kind of score to each guess of the bag,
    /// capped at 255.
    pub(crate) fn tally(&self, set: &[u16], bag: usize, sizes: &mut [Lanes]) {
        let (matches, columns) = (self.matches[bag].as_flattened(), &self.columns[bag][..]);
        sizes.fill([0; LANES]);
        with_best_instructions(
            #[inline(always)]
            || {
                for secret in set.iter().map(|&secret| usize::from(secret)) {
                    let mut farnarkles = [0; LANES];
                    for (column, &tile) in zip(columns, self.sequences[secret].iter()) {
                        count_equal(&mut farnarkles, column, tile);
                    }
                    let sizes = &mut sizes[first_kind(matches[self.bag_of[secret]].into())..];
                    for (wanted, sizes) in (0..).zip(&mut sizes[..=columns.len()]) {
                        count_equal(sizes, &farnarkles, wanted);
                    }
                }
            },
        );
    }

    /// Calls `visit` with each number of matches and, for each bag, how many of the set have those
    /// matches with it, capped at 255.
    pub(crate) fn count_matches(&self, set: &[u16], mut visit: impl FnMut(usize, &[u8])) {
        let mut counts = vec![[0; LANES]; self.bags.len().div_ceil(LANES)];
        with_best_instructions(
            #[inline(always)]
            || {
                for wanted in 0..=self.rules.n_tiles() {
                    counts.fill([0; LANES]);
                    for &secret in set {
                        for (counts, found) in
                            zip(&mut counts, &self.matches[self.bag_of[usize::from(secret)]])
                        {
                            count_equal(counts, found, wanted as u8);
                        }
                    }
                    visit(wanted, counts.as_flattened());
                }
            },
        );
    }
}

/// Runs the same code, compiled for the widest vectors that this processor has.
fn with_best_instructions(work: impl FnOnce()) {
    pulp::Arch::new().dispatch(work);
}

fn lanes<T>(things: &[T], number: impl Fn(&T) -> u8) -> Lanes {
    std::array::from_fn(|lane| number(things.get(lane).unwrap_or(&things[0])))
}

#[inline(always)]
pub(crate) fn count_equal(counts: &mut Lanes, found: &Lanes, wanted: u8) {
    let (mut new, found) = (*counts, *found);
    for lane in 0..LANES {
        new[lane] = new[lane].saturating_add(u8::from(found[lane] == wanted));
    }
    *counts = new;
}

/// A sequence, read as a number in base `max_tile`.
fn number(rules: Rules, tiles: impl Iterator<Item = Tile>) -> usize {
    tiles.fold(0, |number, tile| number * usize::from(rules.max_tile()) + usize::from(tile) - 1)
}
