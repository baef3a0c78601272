//! How well guesses can split one set, found without scoring most of them. `bags.rs` has the idea.

use pulp::bytemuck::cast_slice;

use crate::bags::{BAGS_IN_A_GROUP, Bags, Index};
use crate::code::{FIRST_CODES, first_code, n_codes};
use crate::kernels::{BATCH, Sizes, add_noted, in_group, note, tally, tally_bytes};
use crate::lanes::{Block, Kernel, LANES, Lanes, dispatch};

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
            n_tiles => $kernel.with::<L, 8>($lanes, n_tiles),
        }
    };
}

struct MostParts<'s, 'a> {
    splitter: &'s mut Splitter<'a>,
    win: u8,
    most: u8,
}

impl Kernel<u8> for MostParts<'_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u8 {
        by_tiles!(self, lanes)
    }
}

impl MostParts<'_, '_> {
    #[inline(always)]
    fn with<L: Lanes, const PAIRS: usize>(self, lanes: L, n_tiles: usize) -> u8 {
        let MostParts { splitter, win, most } = self;
        let winning = first_code(n_tiles + 1) - 1;
        splitter.set_ceilings::<L, PAIRS>(
            lanes,
            n_tiles,
            #[inline(always)]
            |matches, count| {
                if matches < n_tiles {
                    return lanes.min(count, lanes.splat(matches as u8 + 1));
                }
                // All tiles match in n − 1 ways that don't win, since one tile alone cannot be astray.
                let extra = lanes.min(count, lanes.splat(win / 2));
                lanes.min(lanes.saturating_add(count, extra), lanes.splat(n_tiles as u8 - 1 + win))
            },
        );
        // Highest ceilings first, since a good guess there leaves the rest unopened.
        let (mut best, mut level) = (0, most.min(winning as u8 + 1));
        while level > best {
            splitter.open(
                lanes,
                level,
                |_| true,
                #[inline(always)]
                |splitter, block| {
                    let score = splitter.scorer(lanes, n_tiles, block);
                    let mut parts = lanes.splat(0);
                    for group in 0..=winning / 16 {
                        let mut seen = [lanes.splat(0); 2];
                        for secret in &splitter.secrets {
                            let codes = score(secret);
                            let index =
                                if winning < 16 { codes } else { in_group(lanes, codes, group) };
                            note(lanes, &mut seen, index);
                        }
                        parts = add_noted(lanes, parts, seen);
                        if group == winning / 16 {
                            // The win has the highest bit, and has been counted once.
                            let (bit, bits) = (1 << (winning % 8), seen[winning % 16 / 8]);
                            let wins =
                                lanes.equal(lanes.min(bits, lanes.splat(bit)), lanes.splat(bit));
                            parts = lanes
                                .add(lanes.add(parts, wins), lanes.min(wins, lanes.splat(win)));
                        }
                    }
                    while best < level && lanes.at_least(parts, best + 1) != 0 {
                        best += 1;
                    }
                    best < level
                },
            );
            level -= 1;
        }
        best
    }
}

struct Spreading<'s, 'a, A, F> {
    splitter: &'s mut Splitter<'a>,
    cap: u8,
    needed: u32,
    allows: A,
    visit: F,
}

impl<A: Fn(u32) -> bool, F: FnMut(Index, &Sizes, usize)> Kernel for Spreading<'_, '_, A, F> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        by_tiles!(self, lanes)
    }
}

impl<A: Fn(u32) -> bool, F: FnMut(Index, &Sizes, usize)> Spreading<'_, '_, A, F> {
    #[inline(always)]
    fn with<L: Lanes, const PAIRS: usize>(self, lanes: L, n_tiles: usize) {
        let Spreading { splitter, cap, needed, allows, mut visit } = self;
        splitter.set_ceilings::<L, PAIRS>(
            lanes,
            n_tiles,
            #[inline(always)]
            |matches, count| {
                let scores = (matches + 1).min(n_tiles) as u8;
                let spread = lanes.saturating_add(count, lanes.min(count, lanes.splat(scores)));
                let spread = lanes.min(spread, lanes.splat(cap.saturating_mul(scores)));
                let win = lanes.min(count, lanes.splat(u8::from(matches == n_tiles)));
                lanes.saturating_add(spread, win)
            },
        );
        let mut sizes = vec![[0; LANES]; n_codes(splitter.bags.rules())];
        let mut batch = [lanes.splat(0); BATCH];
        splitter.open(
            lanes,
            needed.min(255) as u8,
            allows,
            #[inline(always)]
            |splitter, block| {
                let score = splitter.scorer(lanes, n_tiles, block);
                sizes.fill([0; LANES]);
                for secrets in splitter.secrets.chunks(BATCH) {
                    for (codes, secret) in batch.iter_mut().zip(secrets) {
                        *codes = score(secret);
                    }
                    tally(lanes, &batch[..secrets.len()], &mut sizes);
                }
                let mut spreads = sizes[sizes.len() - 1];
                for sizes in &sizes {
                    for lane in 0..LANES {
                        spreads[lane] += (sizes[lane] + sizes[lane].min(1)).min(cap.into());
                    }
                }
                for (lane, &guess) in splitter.bags.blocks[block].guesses.iter().enumerate() {
                    if spreads[lane] >= needed {
                        visit(guess, &sizes, lane);
                    }
                }
                true
            },
        );
    }
}

#[cfg(test)]
mod tests;
