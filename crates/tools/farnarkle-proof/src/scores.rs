//! The board, laid out for scoring many guesses at once. A secret or a guess is known by its place in a list.
//!
//! The list is cut into *bags* of sequences that have the same tiles, in any order. A secret has the
//! same number of *matches*, farnarkles plus arkles, with every guess of a bag. `farnarkle_score`
//! works those out, and then only the farnarkles are left to count.

use std::iter::zip;
use std::ops::Range;

use farnarkle_core::{N_TILES_LIMIT, Rules, Tile, Tiles};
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
    pub(crate) columns: Vec<Lanes>,
}

impl Scores {
    /// The board must have at most 2¹⁵ secrets.
    pub(crate) fn new(rules: Rules) -> Scores {
        let mut sequences: Vec<Tiles> = rules.secrets().collect();
        sequences.sort_by_cached_key(sorted);
        let mut bags: Vec<Vec<Block>> = Vec::new();
        let mut bag_of = Vec::new();
        for bag in sequences.chunk_by(|a, b| sorted(a) == sorted(b)) {
            let start = bag_of.len();
            bag_of.resize(start + bag.len(), bags.len() as u16);
            let blocks = zip((start..).step_by(LANES), bag.chunks(LANES));
            bags.push(blocks.map(|(start, guesses)| Block::new(start, guesses)).collect());
        }

        let firsts: Vec<Tiles> = bags.iter().map(|bag| sequences[bag[0].guesses.start]).collect();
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

    pub(crate) fn block_of(&self, guess: usize) -> &Block {
        let bag = &self.bags[usize::from(self.bag_of[guess])];
        &bag[(guess - bag[0].guesses.start) / LANES]
    }

    /// A function that gives any secret's matches with the guesses of this block.
    pub(crate) fn matches_with(&self, block: &Block) -> impl Fn(u16) -> usize + use<'_> {
        let bag_of = &self.bag_of[..];
        let matches = self.matches[usize::from(bag_of[block.guesses.start])].as_flattened();
        move |secret| matches[usize::from(bag_of[usize::from(secret)])].into()
    }

    /// Goes through the bags in rows of [`LANES`]. `visit` gets the number of the row and, for each
    /// number of matches, how many of the set have those matches with each bag, capped at 255.
    pub(crate) fn count_matches(&self, set: &[u16], mut visit: impl FnMut(usize, &[Lanes])) {
        // The secrets of one bag are next to each other, and can be counted together.
        let bag = |&secret: &u16| usize::from(self.bag_of[usize::from(secret)]);
        let mut runs = Vec::with_capacity(set.len());
        for run in set.chunk_by(|a, b| bag(a) == bag(b)) {
            runs.push((&self.matches[bag(&run[0])][..], run.len().min(255) as u8));
        }
        self.vectorised(
            #[inline(always)]
            |n_tiles| {
                for row in 0..self.bags.len().div_ceil(LANES) {
                    let counts = &mut [[0; LANES]; N_TILES_LIMIT + 1][..n_tiles + 1];
                    for &(matches, many) in &runs {
                        for (wanted, counts) in zip(0.., &mut *counts) {
                            add_if(counts, matches[row], wanted, many);
                        }
                    }
                    visit(row, counts);
                }
            },
        );
    }

    /// Calls `work` with the number of tiles. It is compiled for the widest vectors that this
    /// processor has, and with its loops unrolled for the boards whose proofs are long.
    pub(crate) fn vectorised<T>(&self, work: impl FnOnce(usize) -> T) -> T {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || match self.rules.n_tiles() {
                4 => work(4),
                5 => work(5),
                n_tiles => work(n_tiles),
            },
        )
    }
}

impl Block {
    fn new(start: usize, guesses: &[Tiles]) -> Block {
        let column = |position: usize| lanes(guesses, |guess| guess[position]);
        let columns = (0..guesses[0].len()).map(column).collect();
        Block { guesses: start..start + guesses.len(), columns }
    }
}

fn sorted(tiles: &Tiles) -> Vec<Tile> {
    let mut tiles = tiles.to_vec();
    tiles.sort_unstable();
    tiles
}

fn lanes<T>(things: &[T], number: impl Fn(&T) -> u8) -> Lanes {
    std::array::from_fn(|lane| number(things.get(lane).unwrap_or(&things[0])))
}

/// Adds `many` to each lane that found what was wanted, stopping at 255.
#[inline(always)]
pub(crate) fn add_if(counts: &mut Lanes, found: Lanes, wanted: u8, many: u8) {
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
