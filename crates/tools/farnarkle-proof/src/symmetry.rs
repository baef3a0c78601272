//! Shuffling the positions and renaming the tiles, in secret and guess alike, never changes a
//! score. So a set costs the same as its image under any such change.

use farnarkle_core::Tile;

use crate::scores::{Scores, Set};

/// Two permutations: the position that each tile is taken from, and what each tile becomes. Both
/// count from 1.
pub(crate) struct Symmetry {
    pub(crate) positions: Vec<u8>,
    pub(crate) tiles: Vec<Tile>,
}

impl Symmetry {
    pub(crate) fn image(&self, scores: &Scores, sequence: u16) -> u16 {
        let old = &scores.sequences[usize::from(sequence)];
        let rename = |tile: Tile| self.tiles[usize::from(tile) - 1];
        scores.place(self.positions.iter().map(|&from| rename(old[usize::from(from) - 1])))
    }

    pub(crate) fn image_of_set(&self, scores: &Scores, set: &[u16]) -> Set {
        let mut image: Set = set.iter().map(|&secret| self.image(scores, secret)).collect();
        image.sort_unstable();
        image
    }
}

/// An image of the set that most of its other images lead to as well, so that one claim serves them
/// all. The proof needs only that it is an image: the orders chosen here decide nothing but whether
/// a claim is found.
pub(crate) fn standard_form(scores: &Scores, set: &[u16]) -> Set {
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
    let mut tiles = order.clone();
    (1..).zip(order).for_each(|(name, tile)| tiles[usize::from(tile) - 1] = name);
    Symmetry { positions, tiles }.image_of_set(scores, set)
}
