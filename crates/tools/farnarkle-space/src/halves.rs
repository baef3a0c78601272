//! The left and the right halves of a board's sequences, grouped into *bags*: halves that have the
//! same tiles, in any order.

use std::iter::zip;
use std::ops::Range;

use farnarkle_core::{MAX_TILE_LIMIT, Rules, Tile};

/// How many of each tile, by the tile's number less one.
pub(crate) type Counts = [u8; MAX_TILE_LIMIT as usize];

/// Every half for one side, bag by bag.
pub(crate) struct Halves {
    pub(crate) positions: Range<usize>,
    /// The tiles of every half, end to end.
    tiles: Vec<Tile>,
    pub(crate) bags: Vec<(Counts, Range<usize>)>,
    /// `columns[tile - 1][bag]` is that bag's count of that tile.
    columns: Vec<Vec<u8>>,
}

impl Halves {
    pub(crate) fn new(rules: Rules, positions: Range<usize>) -> Halves {
        let mut halves: Vec<Vec<Tile>> = vec![Vec::new()];
        for _ in positions.clone() {
            let longer = |half: Vec<Tile>| {
                (1..=rules.max_tile()).map(move |tile| [&half[..], &[tile]].concat())
            };
            halves = halves.into_iter().flat_map(longer).collect();
        }
        let mut halves: Vec<(Counts, Vec<Tile>)> =
            halves.into_iter().map(|half| (counts(&half), half)).collect();
        halves.retain(|(counts, _)| rules.repeats() || counts.iter().all(|&count| count < 2));
        halves.sort_unstable();

        let mut bags: Vec<(Counts, Range<usize>)> = Vec::new();
        for bag in halves.chunk_by(|a, b| a.0 == b.0) {
            let start = bags.last().map_or(0, |(_, range)| range.end);
            bags.push((bag[0].0, start..start + bag.len()));
        }
        let columns = (0..usize::from(rules.max_tile()))
            .map(|tile| bags.iter().map(|(counts, _)| counts[tile]).collect())
            .collect();
        Halves {
            positions,
            tiles: halves.into_iter().flat_map(|(_, half)| half).collect(),
            bags,
            columns,
        }
    }

    pub(crate) fn get(&self, half: usize) -> &[Tile] {
        &self.tiles[half * self.positions.len()..][..self.positions.len()]
    }

    /// Clears the flag of each of our bags that, with `other`, has the wrong matches for some turn.
    pub(crate) fn partners(
        &self,
        other: &Counts,
        turns: &[(Counts, usize)],
        rules: Rules,
        mut flags: Vec<u8>,
    ) -> Vec<u8> {
        let mut matches = vec![0_u8; flags.len()];
        // Keeps the bags that have `wanted` matches with `tiles`, and says whether any are left.
        let mut keep = |tiles: Counts, wanted: Option<usize>| {
            matches.fill(0);
            for (column, &copies) in zip(&self.columns, &tiles).filter(|&(_, &copies)| copies > 0) {
                zip(&mut matches, column)
                    .for_each(|(matches, &count)| *matches += count.min(copies));
            }
            let wanted = wanted.and_then(|wanted| u8::try_from(wanted).ok()).unwrap_or(u8::MAX);
            zip(&mut flags, &matches)
                .for_each(|(flag, &matches)| *flag &= u8::from(matches == wanted));
            flags.iter().fold(0, |any, flag| any | flag) != 0
        };
        if rules.repeats() || keep(*other, Some(0)) {
            for (guess, wanted) in turns {
                let taken: usize = zip(guess, other).map(|(&a, &b)| usize::from(a.min(b))).sum();
                if !keep(
                    std::array::from_fn(|tile| guess[tile].saturating_sub(other[tile])),
                    wanted.checked_sub(taken),
                ) {
                    break;
                }
            }
        }
        flags
    }
}

pub(crate) fn sides(rules: Rules) -> [Range<usize>; 2] {
    [0..rules.n_tiles() / 2, rules.n_tiles() / 2..rules.n_tiles()]
}

pub(crate) fn counts(tiles: &[Tile]) -> Counts {
    let mut counts = Counts::default();
    tiles.iter().for_each(|&tile| counts[usize::from(tile) - 1] += 1);
    counts
}
