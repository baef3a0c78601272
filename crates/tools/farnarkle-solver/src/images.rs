//! What a set or a guess becomes when the positions are shuffled and the tiles renamed.

use farnarkle_core::{MAX_TILE_LIMIT, N_TILES_LIMIT, Tile};
use farnarkle_space::{Bags, Index, Symmetry, symmetries};

use crate::moves::Move;

const SMALLEST_SYMMETRIC: usize = 20;

/// Finds a sequence's index from its tiles.
pub(crate) struct Images {
    max_tile: usize,
    /// The index of each sequence, read as a number in base `max_tile`.
    indices: Vec<Index>,
}

impl Images {
    pub(crate) fn new(bags: &Bags) -> Images {
        let max_tile = usize::from(bags.rules().max_tile());
        let mut images =
            Images { max_tile, indices: vec![0; max_tile.pow(bags.rules().n_tiles() as u32)] };
        for (index, sequence) in (0..=Index::MAX).zip(bags.sequences()) {
            let number = images.number(sequence.iter().copied());
            images.indices[number] = index;
        }
        images
    }

    fn number(&self, tiles: impl Iterator<Item = Tile>) -> usize {
        tiles.fold(0, |number, tile| number * self.max_tile + usize::from(tile) - 1)
    }

    /// The secrets of the set's *standard form*, in no order. That is an image of the set, and so
    /// has the same cost, and most of its other images have the same form. docs/solving.md defines
    /// it, because the checker must arrive at the very same one.
    pub(crate) fn standard_form(&self, bags: &Bags, set: &[Index]) -> impl Iterator<Item = Index> {
        let (all, n_tiles) = (bags.sequences(), bags.rules().n_tiles());
        let mut counts = [[0_u16; N_TILES_LIMIT]; MAX_TILE_LIMIT as usize];
        for &secret in set {
            for (position, &tile) in all[usize::from(secret)].iter().enumerate() {
                counts[usize::from(tile) - 1][position] += 1;
            }
        }
        let counts = &mut counts[..self.max_tile];

        let mut weights = [0; N_TILES_LIMIT];
        for count in counts.iter() {
            let total: u64 = count[..n_tiles].iter().map(|&count| u64::from(count)).sum();
            for position in 0..n_tiles {
                weights[position] += total * u64::from(count[position]).pow(2);
            }
        }
        let mut positions: [usize; N_TILES_LIMIT] = std::array::from_fn(|position| position);
        positions[..n_tiles].sort_by_key(|&position| weights[position]);

        counts.iter_mut().for_each(|count| *count = positions.map(|from| count[from]));
        let mut order: [u8; MAX_TILE_LIMIT as usize] = std::array::from_fn(|tile| tile as u8);
        order[..self.max_tile].sort_by_key(|&tile| &counts[usize::from(tile)][..n_tiles]);
        let mut names = [0; MAX_TILE_LIMIT as usize];
        (1..).zip(order).for_each(|(name, tile)| names[usize::from(tile)] = name);

        set.iter().map(move |&secret| {
            let old = &all[usize::from(secret)];
            let new = positions[..n_tiles].iter().map(|&from| names[usize::from(old[from]) - 1]);
            self.indices[self.number(new)]
        })
    }

    fn image(&self, bags: &Bags, symmetry: &Symmetry, sequence: Index) -> Index {
        self.indices[self.number(symmetry.apply(&bags.sequences()[usize::from(sequence)]))]
    }
}

/// Guesses that a set's symmetries turn into each other. Such a symmetry turns any strategy that
/// opens with one into an equally good one that opens with another, so only the lowest is tried.
pub(crate) struct Classes {
    pub(crate) symmetries: Vec<Symmetry>,
    /// The most common symmetries only swap two tiles. These are their pairs, as bits, lower first.
    swaps: Vec<[u32; 2]>,
    /// For each tile, the bits of those that it can be swapped with, and its own.
    alike: [u32; MAX_TILE_LIMIT as usize],
}

impl Classes {
    pub(crate) fn of(images: &Images, bags: &Bags, set: &[Index]) -> Classes {
        let members = set.iter().map(|&secret| &bags.sequences()[usize::from(secret)]);
        let contains = |symmetry: &Symmetry, secret: &_| {
            set.binary_search(&images.indices[images.number(symmetry.apply(secret))]).is_ok()
        };
        // On a small set, the search costs more than it saves unless there are tiles to swap.
        let is_worthwhile = set.len() >= SMALLEST_SYMMETRIC || bags.rules().max_tile() > 4;
        let symmetries =
            if is_worthwhile { symmetries(bags.rules(), members, contains) } else { Vec::new() };
        let (mut swaps, mut alike) = (Vec::new(), std::array::from_fn(|tile| 1 << tile));
        for Symmetry { tiles, .. } in symmetries.iter().filter(|it| it.positions.is_sorted()) {
            if let Some((low, &high)) = (0..).zip(tiles).find(|&(old, &new)| new != old + 1) {
                swaps.push([1 << low, 1 << (high - 1)]);
                let both: u32 = alike[usize::from(low)] | alike[usize::from(high) - 1];
                alike.iter_mut().filter(|it| **it & both != 0).for_each(|it| *it = both);
            }
        }
        Classes { symmetries, swaps, alike }
    }

    /// Whether the lowest guess of a class can be made of these tiles, given as bits.
    pub(crate) fn allows(&self, tiles: u32) -> bool {
        self.swaps.iter().all(|&[low, high]| tiles & low != 0 || tiles & high == 0)
    }

    /// The lowest sequence that swaps can make of this one.
    pub(crate) fn lowest(&self, images: &Images, bags: &Bags, sequence: Index) -> Index {
        if self.swaps.is_empty() {
            return sequence;
        }
        let (mut names, mut taken) = ([0; MAX_TILE_LIMIT as usize], 0_u32);
        let renamed = bags.sequences()[usize::from(sequence)].iter().map(|&tile| {
            let tile = usize::from(tile) - 1;
            if names[tile] == 0 {
                let free = (self.alike[tile] & !taken).trailing_zeros();
                (names[tile], taken) = (free as Tile + 1, taken | 1 << free);
            }
            names[tile]
        });
        images.indices[images.number(renamed)]
    }

    /// Keeps the lowest guess of each class, from a list that swaps cannot lower.
    pub(crate) fn reduce(&self, images: &Images, bags: &Bags, list: &mut Vec<Move>) {
        let shuffles = &self.symmetries[self.swaps.len()..];
        if shuffles.is_empty() {
            return;
        }
        let (mut covered, mut stack) = (vec![false; bags.sequences().len()], Vec::new());
        let mut is_new =
            |guess: &Index| !std::mem::replace(&mut covered[usize::from(*guess)], true);
        list.sort_unstable_by_key(|it| it.guess);
        list.retain(|it| {
            let is_first = is_new(&it.guess);
            stack.extend(is_first.then_some(it.guess));
            while let Some(guess) = stack.pop() {
                let image = |shuffle| self.lowest(images, bags, images.image(bags, shuffle, guess));
                stack.extend(shuffles.iter().map(image).filter(&mut is_new));
            }
            is_first
        });
    }
}
