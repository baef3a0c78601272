//! Tallying one bag's guesses a *class* at a time. A class is the secrets that have the same matches
//! with the bag, so within it only the farnarkles are left to count.
//!
//! Each class has a ceiling on what it can add to a guess's spread. A guess *loses* whatever it falls
//! short by, and once every guess of a block has lost too much, its other classes are not looked at.
//! The classes with the most matches go first, as they are small and have the most parts to lose.

use std::iter::zip;
use std::ops::RangeInclusive;

use farnarkle_core::N_TILES_LIMIT;

use crate::bags::{Bag, Bags, Index};
use crate::code::first_code;
use crate::guesses::Guesses;
use crate::kernels::{BATCH, list_bits, tally_bytes};
use crate::lanes::{Block, LANES, Lanes};

/// With fewer tiles, a bag fills too few lanes. With more, each class is too small.
pub(super) const SORTED_TILES: RangeInclusive<usize> = 4..=6;

/// One set, and working space for sorting it into classes.
pub(super) struct Classes {
    secrets: Guesses,
    /// Each tile of each secret, four times over.
    tiles: Vec<[u8; 4]>,
    /// For each number of matches, a bit for each secret that has them.
    members: Vec<u32>,
    sizes: [u32; N_TILES_LIMIT + 1],
    /// The places of one class's secrets.
    listed: [u16; BATCH + LANES + 8],
    /// The most that a guess of the bag could spread the set.
    pub(super) ceiling: u32,
    /// The blocks that are still worth tallying.
    pub(super) alive: Vec<Alive>,
    /// For each of the bag's blocks and each code, the sizes of the parts.
    pub(super) parts: Vec<Block>,
}

pub(super) struct Alive {
    /// Its place among the bag's blocks.
    pub(super) place: usize,
    pub(super) losses: Block,
    /// A bit for each guess that has not lost too much.
    pub(super) lanes: u32,
}

impl Classes {
    pub(super) fn of(bags: &Bags, set: &[Index]) -> Classes {
        let (n_tiles, secrets) = (bags.rules().n_tiles(), bags.laid_out(set));
        let mut tiles = Vec::with_capacity(set.len() * n_tiles);
        for &secret in set {
            tiles.extend_from_slice(&bags.tiles[usize::from(secret) * n_tiles..][..n_tiles]);
        }
        Classes {
            tiles,
            members: vec![0; (n_tiles + 1) * secrets.list().len().div_ceil(LANES)],
            sizes: [0; N_TILES_LIMIT + 1],
            listed: [0; BATCH + LANES + 8],
            ceiling: 0,
            alive: Vec::new(),
            parts: Vec::new(),
            secrets,
        }
    }

    /// Sorts the set into the bag's classes. It returns false if one is too big to count in bytes.
    #[inline(always)]
    pub(super) fn sort<L: Lanes>(&mut self, lanes: L, n_tiles: usize, bag: &Bag) -> bool {
        let words = self.members.len() / (n_tiles + 1);
        let mut sizes = [0; N_TILES_LIMIT + 1];
        for (word, block) in self.secrets.blocks().enumerate() {
            let matches = bag.example.matches(lanes, n_tiles, block);
            for class in 1..=n_tiles {
                let bits = lanes.bits(lanes.equal(matches, lanes.splat(class as u8 - 1)));
                self.members[class * words + word] = bits;
                sizes[class] += bits.count_ones();
            }
        }
        sizes[0] = self.secrets.list().len() as u32 - sizes[1..=n_tiles].iter().sum::<u32>();
        self.sizes = sizes;
        sizes[..=n_tiles].iter().all(|&size| size <= BATCH as u32)
    }

    /// Leaves alive the guesses of the bag that was sorted whose spread may be `needed`.
    #[inline(always)]
    pub(super) fn tally<L: Lanes, const PAIRS: usize>(
        &mut self,
        lanes: L,
        n_tiles: usize,
        bags: &Bags,
        bag: &Bag,
        cap: u8,
        needed: u32,
    ) {
        let sizes = self.sizes;
        let ceiling = |class: usize| {
            let parts = sizes[class].min((class + 1).min(n_tiles) as u32);
            let win = u32::from(class == n_tiles && parts > 0);
            (sizes[class] + parts).min(parts * u32::from(cap)) + win
        };
        self.alive.clear();
        self.ceiling = (0..=n_tiles).map(ceiling).sum();
        let Some(slack) = self.ceiling.checked_sub(needed) else { return };
        let n_codes = first_code(n_tiles + 1);
        self.parts.resize(self.parts.len().max(bag.blocks.len() * n_codes), [0; LANES]);
        for (place, &own) in bag.lanes.iter().enumerate() {
            self.alive.push(Alive { place, losses: [0; LANES], lanes: own });
            self.parts[place * n_codes] = [sizes[0] as u8; LANES];
        }

        for class in (1..=n_tiles).rev() {
            let size = self.list(class, n_tiles);
            let (tiles, listed) = (&self.tiles, &self.listed[..size]);
            let mut kept = 0;
            for i in 0..self.alive.len() {
                let Alive { place, losses, lanes: before } = self.alive[i];
                let block = usize::from(bag.blocks.start) + place;
                let columns = &bags.columns[block * n_tiles..][..n_tiles];
                let parts = &mut self.parts[place * n_codes + first_code(class)..][..=class];
                match class {
                    ..=2 => count::<L, 1>(lanes, columns, tiles, listed, parts),
                    3..=4 => count::<L, 2>(lanes, columns, tiles, listed, parts),
                    _ => count::<L, PAIRS>(lanes, columns, tiles, listed, parts),
                }

                // Everything stops at 255, which can only make a loss seem smaller than it is.
                let mut spread = lanes.splat(0);
                for &sizes in &*parts {
                    let sizes = lanes.load(sizes);
                    let worth = lanes.saturating_add(sizes, lanes.min(sizes, lanes.splat(1)));
                    spread = lanes.saturating_add(spread, lanes.min(worth, lanes.splat(cap)));
                }
                if class == n_tiles {
                    spread = lanes.saturating_add(spread, lanes.load(parts[class]));
                }
                let most = lanes.splat(ceiling(class).min(255) as u8);
                let lost = lanes.sub(most, lanes.min(most, spread));
                let losses = lanes.saturating_add(lanes.load(losses), lost);
                let too_much =
                    if slack < 255 { lanes.at_least(losses, slack as u8 + 1) } else { 0 };
                let left = before & !too_much;
                self.alive[kept] = Alive { place, losses: lanes.store(losses), lanes: left };
                kept += usize::from(left != 0);
            }
            self.alive.truncate(kept);
            if kept == 0 {
                return;
            }
        }
    }

    /// Lists a class's secrets without a branch, and says how many there are.
    #[inline(always)]
    fn list(&mut self, class: usize, n_tiles: usize) -> usize {
        let (words, mut length) = (self.members.len() / (n_tiles + 1), 0);
        for (word, &bits) in self.members[class * words..][..words].iter().enumerate() {
            length = list_bits(bits, word, &mut self.listed, length);
        }
        length
    }
}

/// Sets `parts[f]` to how many of the listed secrets give `f` farnarkles to each guess of a block.
#[inline(always)]
fn count<L: Lanes, const PAIRS: usize>(
    lanes: L,
    columns: &[Block],
    tiles: &[[u8; 4]],
    listed: &[u16],
    parts: &mut [Block],
) {
    let counts = tally_bytes::<L, PAIRS, _>(
        lanes,
        listed,
        #[inline(always)]
        |&secret| {
            // Starting at −1 leaves those with none uncounted. They are the rest.
            let mut farnarkles = lanes.splat(u8::MAX);
            let tiles = &tiles[usize::from(secret) * columns.len()..][..columns.len()];
            for i in 0..columns.len() {
                let equal = lanes.equal(lanes.load(columns[i]), lanes.repeat(tiles[i]));
                farnarkles = lanes.sub(farnarkles, equal);
            }
            farnarkles
        },
    );
    let mut rest = lanes.splat(listed.len() as u8);
    for (part, &count) in zip(&mut parts[1..], counts.as_flattened()) {
        *part = lanes.store(count);
        rest = lanes.sub(rest, count);
    }
    parts[0] = lanes.store(rest);
}
