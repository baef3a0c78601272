//! How well guesses can split one set, found without scoring most of them. `bags.rs` has the idea.

mod most_parts;
mod spreading;
#[cfg(test)]
mod tests;

use pulp::bytemuck::cast_slice;

use self::most_parts::MostParts;
use self::spreading::Spreading;
use crate::bags::{BAGS_IN_A_GROUP, Bags, Index};
use crate::code::FIRST_CODES;
use crate::kernels::{BATCH, Sizes, tally_bytes};
use crate::lanes::{Block, LANES, Lanes, dispatch};

/// How many parts a win counts as.
#[derive(Clone, Copy, Debug)]
pub enum Win {
    /// None.
    CountsNothing = 0,
    /// Two.
    CountsTwice = 2,
}

/// Asks how guesses split sets of secrets. It holds working space, so each thread needs its own.
///
/// ```
/// use farnarkle_core::Rules;
/// use farnarkle_space::{Bags, Splitter, Win};
///
/// let rules = Rules::new(2, 6)?;
/// let bags = Bags::new(rules);
/// let index = |text| bags.index_of(&rules.parse(text).unwrap()).unwrap();
/// let set = ["1 2", "1 3", "1 4", "1 5"].map(index);
///
/// // 2 3 gets "one arkle" from the first, "one farnarkle" from the second, and nothing from the rest.
/// assert_eq!(Splitter::new(&bags).most_parts(&set, Win::CountsNothing, u8::MAX), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Splitter<'a> {
    bags: &'a Bags,
    /// For each secret of the set: where its row of matches starts, and where its tiles do.
    secrets: Vec<[u32; 2]>,
    /// One for each bag.
    ceilings: Vec<Block>,
    /// A bit for each block.
    opened: Vec<u64>,
}

impl<'a> Splitter<'a> {
    /// Working space for this board.
    pub fn new(bags: &'a Bags) -> Splitter<'a> {
        Splitter {
            bags,
            secrets: Vec::new(),
            ceilings: vec![[0; LANES]; bags.bags.len().div_ceil(LANES)],
            opened: vec![0; bags.blocks.len().div_ceil(64)],
        }
    }

    /// The most parts that any guess splits `set` into, or `most` if that is less. The lower `most`
    /// is, the sooner the answer comes.
    pub fn most_parts(&mut self, set: &[Index], win: Win, most: u8) -> u8 {
        self.prepare(set);
        dispatch(MostParts { splitter: self, win: win as u8, most })
    }

    /// Calls `visit` with each guess whose *spread* is at least `needed`, the sizes of its block's
    /// parts, and its lane there. A part adds one more than its size to the spread, but at most
    /// `cap`. A win adds 3. It may pass over a guess unless `allows` takes its tiles, as bits.
    pub fn spreading(
        &mut self,
        set: &[Index],
        cap: u8,
        needed: u32,
        allows: impl Fn(u32) -> bool,
        visit: impl FnMut(Index, &Sizes, usize),
    ) {
        self.prepare(set);
        dispatch(Spreading { splitter: self, cap, needed, allows, visit });
    }

    fn prepare(&mut self, set: &[Index]) {
        let Bags { places, matches, .. } = self.bags;
        let n_tiles = self.bags.rules().n_tiles() as u32;
        self.secrets.clear();
        self.secrets.extend(set.iter().map(|&secret| {
            let row = u32::from(places[usize::from(secret)].bag) * matches.stride as u32;
            [row, u32::from(secret) * n_tiles]
        }));
        self.opened.fill(0);
    }

    /// Sets each bag's ceiling to a sum over the numbers of matches. `worth` is given each of those,
    /// and how many secrets have it. Every count and sum stops at 255.
    #[inline(always)]
    fn set_ceilings<L: Lanes, const PAIRS: usize>(
        &mut self,
        lanes: L,
        n_tiles: usize,
        worth: impl Fn(usize, L::Vector) -> L::Vector,
    ) {
        let size = lanes.splat(self.secrets.len().min(BATCH) as u8);
        for (i, ceilings) in self.ceilings.iter_mut().enumerate() {
            if self.secrets.len() > BATCH {
                *ceilings = [u8::MAX; LANES];
                continue;
            }
            let matches = &self.bags.matches.blocks[i..];
            let counts = tally_bytes::<L, PAIRS, _>(
                lanes,
                &self.secrets,
                #[inline(always)]
                |&[row, _]| lanes.load(matches[row as usize]),
            );
            let (mut sum, mut unmatched) = (lanes.splat(0), size);
            for matches in 1..=n_tiles {
                let count = counts.as_flattened()[matches - 1];
                sum = lanes.saturating_add(sum, worth(matches, count));
                unmatched = lanes.sub(unmatched, count);
            }
            *ceilings = lanes.store(lanes.saturating_add(sum, worth(0, unmatched)));
        }
    }

    /// Calls `open` with each block, not yet opened, of a bag whose ceiling is at least `least`,
    /// until it returns false.
    #[inline(always)]
    fn open<L: Lanes>(
        &mut self,
        lanes: L,
        least: u8,
        allows: impl Fn(u32) -> bool,
        mut open: impl FnMut(&Self, usize) -> bool,
    ) {
        for i in 0..self.ceilings.len() {
            let mut high = lanes.at_least(lanes.load(self.ceilings[i]), least);
            while high != 0 {
                let bag = i * LANES + high.trailing_zeros() as usize;
                high &= high - 1;
                let Some(bag) = self.bags.bags.get(bag).filter(|it| allows(it.tiles)) else {
                    continue;
                };
                for block in bag.blocks.clone() {
                    let (word, bit) = (usize::from(block / 64), 1 << (block % 64));
                    if self.opened[word] & bit == 0 {
                        self.opened[word] |= bit;
                        if !open(self, block.into()) {
                            return;
                        }
                    }
                }
            }
        }
    }

    /// A function that gives a secret's codes against a block.
    #[inline(always)]
    fn scorer<L: Lanes>(
        &self,
        lanes: L,
        n_tiles: usize,
        block: usize,
    ) -> impl Fn(&[u32; 2]) -> L::Vector {
        let Bags { blocks, columns, matches, tiles, .. } = self.bags;
        let (columns, block) = (&columns[block * n_tiles..][..n_tiles], &blocks[block]);
        let matches: &[[u8; BAGS_IN_A_GROUP]] = &cast_slice(&matches.blocks)[block.group..];
        let bags = lanes.load(block.bags);
        #[inline(always)]
        move |&[row, first_tile]| {
            let (row, first_tile) = (row as usize, first_tile as usize);
            let matches = lanes.look_up(matches[row * (LANES / BAGS_IN_A_GROUP)], bags);
            let mut codes = lanes.look_up(FIRST_CODES, matches);
            let tiles = &tiles[first_tile..first_tile + n_tiles];
            for i in 0..n_tiles {
                codes =
                    lanes.sub(codes, lanes.equal(lanes.load(columns[i]), lanes.repeat(tiles[i])));
            }
            codes
        }
    }
}

/// A loop over the tiles is much faster when its length is known, so common ones get their own code.
macro_rules! by_tiles {
    ($kernel:ident, $lanes:ident) => {
        match $kernel.splitter.bags.rules().n_tiles() {
            3 => $kernel.with::<L, 2>($lanes, 3),
            4 => $kernel.with::<L, 2>($lanes, 4),
            5 => $kernel.with::<L, 3>($lanes, 5),
            6 => $kernel.with::<L, 3>($lanes, 6),
            7 => $kernel.with::<L, 4>($lanes, 7),
            8 => $kernel.with::<L, 4>($lanes, 8),
            n_tiles => $kernel.with::<L, 8>($lanes, n_tiles),
        }
    };
}
use by_tiles;
