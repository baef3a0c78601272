//! How well guesses can split one set, found without scoring most of them. `bags.rs` has the idea.

mod classes;
mod most_parts;
mod spreading;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use pulp::bytemuck::cast_slice;

use self::most_parts::MostParts;
pub(crate) use self::most_parts::most_in_class;
use self::spreading::Spreading;
use crate::bags::{BAGS_IN_A_GROUP, Bag, Bags, Index};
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
    /// A bit for each block that has the bag of some secret of the set.
    own: Vec<u64>,
}

impl<'a> Splitter<'a> {
    /// Working space for this board.
    pub fn new(bags: &'a Bags) -> Splitter<'a> {
        Splitter {
            bags,
            secrets: Vec::new(),
            ceilings: vec![[0; LANES]; bags.bags.len().div_ceil(LANES)],
            opened: vec![0; bags.blocks.len().div_ceil(64)],
            own: vec![0; bags.blocks.len().div_ceil(64)],
        }
    }

    /// The most parts that any guess splits `set` into, or `most` if that is less. The lower `most`
    /// is, the sooner the answer comes.
    pub fn most_parts(&mut self, set: &[Index], win: Win, most: u8) -> u8 {
        self.most_parts_within(set, win, 0..=most)
    }

    /// Like [`most_parts`](Self::most_parts), but any lower answer is raised to the start of the
    /// range. The higher that is, the sooner the answer comes.
    pub fn most_parts_within(&mut self, set: &[Index], win: Win, range: RangeInclusive<u8>) -> u8 {
        let (least, most) = range.into_inner();
        dispatch(MostParts { splitter: self, set, win: win as u8, least, most })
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
        dispatch(Spreading { splitter: self, set, cap, needed, allows, visit });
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

    fn find_own_bags(&mut self, set: &[Index]) {
        let places = &self.bags.places;
        self.own.fill(0);
        for &secret in set {
            let bag = &self.bags.bags[usize::from(places[usize::from(secret)].bag)];
            bag.blocks.clone().for_each(|it| self.own[usize::from(it / 64)] |= 1 << (it % 64));
        }
    }

    #[inline(always)]
    fn has_own_bag(&self, block: usize) -> bool {
        self.own[block / 64] >> (block % 64) & 1 == 1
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
        for (i, ceilings) in self.ceilings.iter_mut().enumerate() {
            let matches = &self.bags.matches.blocks[i..];
            let (first, rest) = self.secrets.split_at(self.secrets.len().min(BATCH));
            let (mut unmatched, mut counts) =
                count_matches::<L, PAIRS>(lanes, n_tiles, matches, first);
            for batch in rest.chunks(BATCH) {
                let (more_unmatched, more) =
                    count_matches::<L, PAIRS>(lanes, n_tiles, matches, batch);
                unmatched = lanes.saturating_add(unmatched, more_unmatched);
                for pair in 0..PAIRS {
                    for half in 0..2 {
                        counts[pair][half] =
                            lanes.saturating_add(counts[pair][half], more[pair][half]);
                    }
                }
            }
            let mut sum = worth(0, unmatched);
            for matches in 1..=n_tiles {
                sum = lanes.saturating_add(sum, worth(matches, counts.as_flattened()[matches - 1]));
            }
            *ceilings = lanes.store(sum);
        }
    }

    /// The bags whose ceiling is at least `least`, among those of one block of ceilings.
    #[inline(always)]
    fn high_bags<L: Lanes>(
        &self,
        lanes: L,
        block: usize,
        least: u8,
    ) -> impl Iterator<Item = &'a Bag> + use<'a, L> {
        let (mut high, bags) =
            (lanes.at_least(lanes.load(self.ceilings[block]), least), &self.bags.bags);
        std::iter::from_fn(move || {
            let lane = std::num::NonZero::new(high)?.trailing_zeros();
            high &= high - 1;
            bags.get(block * LANES + lane as usize)
        })
    }

    /// Notes that a block is being opened, and says whether this is the first time.
    #[inline(always)]
    fn open(&mut self, block: u16) -> bool {
        let (word, bit) = (&mut self.opened[usize::from(block / 64)], 1 << (block % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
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

/// For a block of bags: how many of a batch of secrets have no matches with each, and then how many
/// have 1, 2, 3 and so on.
#[inline(always)]
fn count_matches<L: Lanes, const PAIRS: usize>(
    lanes: L,
    n_tiles: usize,
    matches: &[Block],
    batch: &[[u32; 2]],
) -> (L::Vector, [[L::Vector; 2]; PAIRS]) {
    let counts = tally_bytes::<L, PAIRS, _>(
        lanes,
        batch,
        #[inline(always)]
        |&[row, _]| lanes.load(matches[row as usize]),
    );
    let mut unmatched = lanes.splat(batch.len() as u8);
    for &count in &counts.as_flattened()[..n_tiles] {
        unmatched = lanes.sub(unmatched, count);
    }
    (unmatched, counts)
}

/// A loop over the tiles is much faster when its length is known, so common ones get their own code.
macro_rules! by_tiles {
    ($kernel:ident, $lanes:ident, $bags:expr) => {
        if const { L::IS_RARE } {
            let n_tiles = $bags.rules().n_tiles();
            $kernel.with::<L, 8>($lanes, n_tiles)
        } else {
            match $bags.rules().n_tiles() {
                3 => $kernel.with::<L, 2>($lanes, 3),
                4 => $kernel.with::<L, 2>($lanes, 4),
                5 => $kernel.with::<L, 3>($lanes, 5),
                6 => $kernel.with::<L, 3>($lanes, 6),
                7 => $kernel.with::<L, 4>($lanes, 7),
                8 => $kernel.with::<L, 4>($lanes, 8),
                n_tiles => $kernel.with::<L, 8>($lanes, n_tiles),
            }
        }
    };
}
pub(crate) use by_tiles;
