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

use farnarkle_core::{N_TILES_LIMIT, Rules, Score, Tile, Tiles};
use farnarkle_score::{count_arkles, count_farnarkles};

/// Secrets, by their places, in order.
pub(crate) type Set = Vec<u16>;

/// Loops of this fixed length compile to vector instructions.
pub(crate) const LANES: usize = 32;
/// A number for each of several guesses, or bags. Lanes that are left over repeat the first.
pub(crate) type Lanes = [u8; LANES];

pub(crate) struct Scores {
    pub(crate) rules: Rules,
    pub(crate) sequences: Vec<Tiles>,
    pub(crate) bags: Vec<Vec<Block>>,
    /// Each sequence's bag.
    bag_of: Vec<u16>,
    /// For each pair of bags. A row is padded to whole [`Lanes`].
    matches: Vec<Vec<Lanes>>,
    /// The place of each sequence, by its [`number`].
    places: Vec<u16>,
}

/// As many guesses of one bag as fit in the lanes.
pub(crate) struct Block {
    pub(crate) guesses: Range<usize>,
    /// For each position, the guesses' tiles there.
    columns: Vec<Lanes>,
}

/// How each guess of a block splits a set. Its layout keeps each size within one cache line.
#[repr(C, align(64))]
pub(crate) struct Tally<'a> {
    /// For each kind of score, how many secrets give it, capped at 255.
    pub(crate) sizes: [Lanes; first_kind(N_TILES_LIMIT + 1)],
    /// For each secret of the set, the kind that it gives.
    kinds: Vec<Lanes>,
    pub(crate) scores: &'a Scores,
}

/// The kind of score that has these matches and no farnarkles.
const fn first_kind(matches: usize) -> usize {
    matches * (matches + 1) / 2
}

impl Scores {
    /// The board must have at most 2¹⁵ secrets.
    pub(crate) fn new(rules: Rules) -> Scores {
        let sorted = |tiles: &Tiles| {
            let mut tiles = tiles.to_vec();
            tiles.sort();
            tiles
        };
        let mut sequences: Vec<Tiles> = rules.secrets().collect();
        sequences.sort_by_cached_key(sorted);
        let (mut bags, mut bag_of, mut firsts) = (Vec::new(), Vec::new(), Vec::new());
        for bag in sequences.chunk_by(|a, b| sorted(a) == sorted(b)) {
            let block = |guesses: &[Tiles]| {
                bag_of.extend(guesses.iter().map(|_| firsts.len() as u16));
                let columns = (0..rules.n_tiles()).map(|at| lanes(guesses, |it| it[at])).collect();
                Block { guesses: bag_of.len() - guesses.len()..bag_of.len(), columns }
            };
            bags.push(bag.chunks(LANES).map(block).collect());
            firsts.push(bag[0]);
        }
        let row = |a: &Tiles| {
            let matches = |b: &Tiles| (count_farnarkles(a, b) + count_arkles(a, b)) as u8;
            firsts.chunks(LANES).map(|bags| lanes(bags, matches)).collect()
        };
        let matches = firsts.iter().map(row).collect();
        let mut places = vec![0; usize::from(rules.max_tile()).pow(rules.n_tiles() as u32)];
        for (place, tiles) in (0..).zip(&sequences) {
            places[number(rules, tiles.iter().copied())] = place;
        }
        Scores { rules, sequences, bags, bag_of, matches, places }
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

    /// The secrets of the set that give this score to the guess.
    pub(crate) fn fitting(&self, set: &[u16], guess: Tiles, score: Score) -> Set {
        let (mut tally, mut part) = (Tally::new(self), Set::new());
        let matches = score.farnarkles.saturating_add(score.arkles);
        if matches <= self.rules.n_tiles() {
            let guess = usize::from(self.place(guess.iter().copied()));
            let bag = &self.bags[usize::from(self.bag_of[guess])];
            let lane = guess - bag[0].guesses.start;
            tally.count(set, &bag[lane / LANES]);
            tally.part(set, lane % LANES, first_kind(matches) + score.farnarkles, &mut part);
        }
        part
    }

    /// Calls `visit` with the number of a group of bags and, for each number of matches, how many of
    /// the set have those matches with each bag of the group, capped at 255.
    pub(crate) fn count_matches(&self, set: &[u16], mut visit: impl FnMut(usize, &[Lanes])) {
        let bag = |&it: &u16| usize::from(self.bag_of[usize::from(it)]);
        let row = |same: &[u16]| (&self.matches[bag(&same[0])][..], same.len().min(255) as u8);
        let rows: Vec<_> = set.chunk_by(|a, b| bag(a) == bag(b)).map(row).collect();
        self.quickly(
            #[inline(always)]
            |n_tiles| {
                for group in 0..self.bags.len().div_ceil(LANES) {
                    let counts = &mut [[0; LANES]; N_TILES_LIMIT + 1][..n_tiles + 1];
                    for (found, many) in rows.iter().map(|&(row, many)| (row[group], many)) {
                        zip(0.., &mut *counts).for_each(|(it, sums)| add_if(sums, found, it, many));
                    }
                    visit(group, counts);
                }
            },
        );
    }

    /// Calls `work` with the number of tiles. It is compiled for the widest vectors that this
    /// processor has, and with its loops unrolled for the boards whose proofs are long.
    pub(crate) fn quickly(&self, work: impl FnOnce(usize)) {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || match self.rules.n_tiles() {
                4 => work(4),
                5 => work(5),
                n_tiles => work(n_tiles),
            },
        );
    }
}

impl<'a> Tally<'a> {
    pub(crate) fn new(scores: &'a Scores) -> Tally<'a> {
        Tally { sizes: [[0; LANES]; _], kinds: Vec::new(), scores }
    }

    pub(crate) fn count(&mut self, set: &[u16], block: &Block) {
        let (sequences, bag_of) = (&self.scores.sequences[..], &self.scores.bag_of[..]);
        let matches = self.scores.matches[usize::from(bag_of[block.guesses.start])].as_flattened();
        self.kinds.resize(set.len().max(self.kinds.len()), [0; LANES]);
        self.scores.quickly(
            #[inline(always)]
            |n_tiles| {
                let (sizes, columns) = (&mut self.sizes, &block.columns[..n_tiles]);
                sizes[..first_kind(n_tiles + 1)].fill([0; LANES]);
                for (secret, kinds) in zip(set.iter().map(|&it| usize::from(it)), &mut self.kinds) {
                    let mut farnarkles = [0; LANES];
                    for (column, &tile) in zip(columns, &sequences[secret][..n_tiles]) {
                        add_if(&mut farnarkles, *column, tile, 1);
                    }
                    let first = first_kind(matches[usize::from(bag_of[secret])].into());
                    for (wanted, sizes) in (0..).zip(&mut sizes[first..][..n_tiles + 1]) {
                        add_if(sizes, farnarkles, wanted, 1);
                    }
                    farnarkles.iter_mut().for_each(|it| *it += first as u8);
                    *kinds = farnarkles;
                }
            },
        );
    }

    /// The secrets of the tallied set that give this kind of score to the guess in this lane.
    pub(crate) fn part(&self, set: &[u16], lane: usize, kind: usize, part: &mut Set) {
        let mut size = 0;
        part.resize(set.len(), 0);
        // Writing every secret, and keeping only some, saves a branch that cannot be predicted.
        for (&secret, kinds) in zip(set, &self.kinds) {
            part[size] = secret;
            size += usize::from(kinds[lane] == kind as u8);
        }
        part.truncate(size);
    }
}

fn lanes<T>(things: &[T], number: impl Fn(&T) -> u8) -> Lanes {
    std::array::from_fn(|lane| number(things.get(lane).unwrap_or(&things[0])))
}

/// Adds `many` to each lane that found what was wanted.
#[inline(always)]
fn add_if(counts: &mut Lanes, found: Lanes, wanted: u8, many: u8) {
    let mut new = *counts;
    for lane in 0..LANES {
        new[lane] = new[lane].saturating_add(many * u8::from(found[lane] == wanted));
    }
    *counts = new;
}

/// A sequence, read as a number in base `max_tile`.
fn number(rules: Rules, tiles: impl Iterator<Item = Tile>) -> usize {
    tiles.fold(0, |number, tile| number * usize::from(rules.max_tile()) + usize::from(tile) - 1)
}
