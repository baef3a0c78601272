//! "Symmetry", in docs/proof.md. Shuffling the positions and renaming the tiles, in secret and guess
//! alike, never changes a score. So a set costs the same as its image under any such change.

use std::ops::Range;

use farnarkle_core::{MAX_TILE_LIMIT, N_TILES_LIMIT, Tile};

use crate::scores::{Scores, Set};

/// Two permutations: the position that each tile is taken from, and what each tile becomes. Both
/// count from 1, and leave alone the numbers that the board does not have.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    positions: [u8; N_TILES_LIMIT],
    tiles: [Tile; MAX_TILE_LIMIT as usize],
}

impl Symmetry {
    pub(crate) fn new(positions: &[u8], tiles: &[Tile]) -> Symmetry {
        Symmetry { positions: padded(positions), tiles: padded(tiles) }
    }

    /// The change that undoes this one.
    pub(crate) fn inverse(&self) -> Symmetry {
        Symmetry { positions: inverse(self.positions), tiles: inverse(self.tiles) }
    }

    fn image(&self, scores: &Scores, sequence: u16) -> u16 {
        let old = &scores.sequences[usize::from(sequence)];
        let rename = |tile: Tile| self.tiles[usize::from(tile) - 1];
        let positions = self.positions[..old.len()].iter();
        scores.place(positions.map(|&from| rename(old[usize::from(from) - 1])))
    }

    pub(crate) fn image_of_set(&self, scores: &Scores, set: &[u16]) -> Set {
        let mut image: Set = set.iter().map(|&secret| self.image(scores, secret)).collect();
        image.sort_unstable();
        image
    }
}

fn padded<const N: usize>(permutation: &[u8]) -> [u8; N] {
    let mut padded = std::array::from_fn(|place| place as u8 + 1);
    padded[..permutation.len()].copy_from_slice(permutation);
    padded
}

fn inverse<const N: usize>(permutation: [u8; N]) -> [u8; N] {
    let mut inverse = [0; N];
    for (old, new) in (1..).zip(permutation) {
        inverse[usize::from(new) - 1] = old;
    }
    inverse
}

/// The guesses, in *classes* of those that some symmetries of one set turn into each other. Such a
/// symmetry turns any strategy for the set into an equally good one, so all the guesses of a class
/// cost the same, and the lowest in counting order can stand for the rest.
pub(crate) struct Classes<'a> {
    scores: &'a Scores,
    symmetries: &'a [Symmetry],
    /// For each guess. A class is worked out only when one of its guesses is asked about.
    standings: Vec<Standing>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Standing {
    Unknown,
    Lowest,
    HasLower,
}

impl<'a> Classes<'a> {
    /// `None` unless every symmetry turns the set into itself.
    pub(crate) fn of(scores: &'a Scores, set: &[u16], symmetries: &'a [Symmetry]) -> Option<Self> {
        if symmetries.iter().any(|symmetry| symmetry.image_of_set(scores, set) != set) {
            return None;
        }
        let standings = vec![Standing::Unknown; scores.sequences.len()];
        Some(Classes { scores, symmetries, standings })
    }

    /// Whether the class of this guess has a lower one.
    pub(crate) fn has_lower(&mut self, guess: usize) -> bool {
        if self.standings[guess] == Standing::Unknown {
            self.work_out_class(guess);
        }
        self.standings[guess] == Standing::HasLower
    }

    /// Whether that has already been found for every one of these guesses.
    pub(crate) fn are_known_to_have_lower(&self, guesses: Range<usize>) -> bool {
        self.standings[guesses].iter().all(|&standing| standing == Standing::HasLower)
    }

    /// Marks all that the symmetries lead to from `start`, and then singles out the lowest.
    fn work_out_class(&mut self, start: usize) {
        let sequences = &self.scores.sequences;
        let mut lowest = start;
        let mut waiting = vec![start];
        self.standings[start] = Standing::HasLower;
        while let Some(guess) = waiting.pop() {
            if sequences[guess] < sequences[lowest] {
                lowest = guess;
            }
            for symmetry in self.symmetries {
                let image = usize::from(symmetry.image(self.scores, guess as u16));
                if self.standings[image] == Standing::Unknown {
                    self.standings[image] = Standing::HasLower;
                    waiting.push(image);
                }
            }
        }
        self.standings[lowest] = Standing::Lowest;
    }
}

/// An image of the set that most of its other images lead to as well, so that one claim serves them
/// all.
pub(crate) fn standard_form(scores: &Scores, set: &[u16]) -> Set {
    to_standard_form(scores, set).image_of_set(scores, set)
}

/// The change that gives a set its standard form. The proof needs only that it is a pair of
/// permutations: the orders chosen here decide nothing but whether a claim is found.
pub(crate) fn to_standard_form(scores: &Scores, set: &[u16]) -> Symmetry {
    let (n_tiles, max_tile) = (scores.rules.n_tiles(), scores.rules.max_tile());
    let mut counts = vec![0_u64; n_tiles * usize::from(max_tile)];
    for &secret in set {
        for (position, &tile) in scores.sequences[usize::from(secret)].iter().enumerate() {
            counts[(usize::from(tile) - 1) * n_tiles + position] += 1;
        }
    }
    // How often the tile stands at each position.
    let of = |tile: Tile| &counts[(usize::from(tile) - 1) * n_tiles..][..n_tiles];
    let at = |tile: Tile, position: u8| of(tile)[usize::from(position) - 1];

    let mut positions: Vec<u8> = (1..=n_tiles as u8).collect();
    positions.sort_by_cached_key(|&position| {
        let weight = |tile| of(tile).iter().sum::<u64>() * at(tile, position).pow(2);
        (1..=max_tile).map(weight).sum::<u64>()
    });
    let mut order: Vec<Tile> = (1..=max_tile).collect();
    let profiles: Vec<u64> =
        order.iter().flat_map(|&tile| positions.iter().map(move |&it| at(tile, it))).collect();
    order.sort_by_key(|&tile| &profiles[(usize::from(tile) - 1) * n_tiles..][..n_tiles]);
    Symmetry { positions: padded(&positions), tiles: inverse(padded(&order)) }
}
