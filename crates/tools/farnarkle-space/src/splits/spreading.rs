//! Finding every guess that spreads a set well enough.

use super::classes::{Classes, SORTED_TILES};
use super::{Splitter, by_tiles};
use crate::bags::Index;
use crate::code::first_code;
use crate::kernels::{BATCH, Sizes, tally};
use crate::lanes::{Kernel, LANES, Lanes};

/// A smaller set is quicker to tally whole than to sort into classes.
const SMALLEST_SORTED: usize = 40;

pub(super) struct Spreading<'s, 'a, A, F> {
    pub(super) splitter: &'s mut Splitter<'a>,
    pub(super) set: &'s [Index],
    pub(super) cap: u8,
    pub(super) needed: u32,
    pub(super) allows: A,
    pub(super) visit: F,
}

impl<A: Fn(u32) -> bool, F: FnMut(Index, &Sizes, usize)> Kernel for Spreading<'_, '_, A, F> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        by_tiles!(self, lanes, self.splitter.bags)
    }
}

impl<A: Fn(u32) -> bool, F: FnMut(Index, &Sizes, usize)> Spreading<'_, '_, A, F> {
    #[inline(always)]
    fn with<L: Lanes, const PAIRS: usize>(self, lanes: L, n_tiles: usize) {
        let Spreading { splitter, set, cap, needed, allows, mut visit } = self;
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
        let (bags, n_codes) = (splitter.bags, first_code(n_tiles + 1));
        let mut sizes = vec![[0; LANES]; n_codes];
        let mut batch = [lanes.splat(0); BATCH];
        let mut classes = (set.len() >= SMALLEST_SORTED && SORTED_TILES.contains(&n_tiles))
            .then(|| Classes::of(bags, set));
        for i in 0..splitter.ceilings.len() {
            for bag in splitter.high_bags(lanes, i, needed.min(255) as u8) {
                if !allows(bag.tiles) {
                    continue;
                }
                // A closure here would not be inlined, and each vector instruction would be a call.
                let is_sorted = match &mut classes {
                    Some(classes) => classes.sort(lanes, n_tiles, bag),
                    None => false,
                };
                if let (Some(classes), true) = (&mut classes, is_sorted) {
                    classes.tally::<L, PAIRS>(lanes, n_tiles, bags, bag, cap, needed);
                    for alive in &classes.alive {
                        let parts = &classes.parts[alive.place * n_codes..][..n_codes];
                        for (sizes, parts) in sizes.iter_mut().zip(parts) {
                            for lane in 0..LANES {
                                sizes[lane] = parts[lane].into();
                            }
                        }
                        let block = &bags.blocks[usize::from(bag.blocks.start) + alive.place];
                        report(&block.guesses, alive.lanes, &sizes, cap, needed, &mut visit);
                    }
                    continue;
                }
                for (block, &own) in bag.blocks.clone().zip(&bag.lanes) {
                    // Unless classes take some of a block's bags, one tally serves them all.
                    let wanted = if classes.is_some() { own } else { u32::MAX };
                    if classes.is_none() && !splitter.open(block) {
                        continue;
                    }
                    let score = splitter.scorer(lanes, n_tiles, block.into());
                    sizes.fill([0; LANES]);
                    for secrets in splitter.secrets.chunks(BATCH) {
                        for (codes, secret) in batch.iter_mut().zip(secrets) {
                            *codes = score(secret);
                        }
                        tally(lanes, &batch[..secrets.len()], &mut sizes);
                    }
                    report(
                        &bags.blocks[usize::from(block)].guesses,
                        wanted,
                        &sizes,
                        cap,
                        needed,
                        &mut visit,
                    );
                }
            }
        }
    }
}

/// Visits each guess of a block that has its bit in `wanted`, and spreads well enough.
#[inline(always)]
fn report(
    guesses: &[Index],
    mut wanted: u32,
    sizes: &Sizes,
    cap: u8,
    needed: u32,
    visit: &mut impl FnMut(Index, &Sizes, usize),
) {
    let mut spreads = sizes[sizes.len() - 1];
    for sizes in sizes {
        for lane in 0..LANES {
            spreads[lane] += (sizes[lane] + sizes[lane].min(1)).min(cap.into());
        }
    }
    wanted &= u32::MAX >> (LANES - guesses.len());
    wanted &= (0..LANES).fold(0, |bits, lane| bits | u32::from(spreads[lane] >= needed) << lane);
    while wanted != 0 {
        let lane = wanted.trailing_zeros() as usize;
        wanted &= wanted - 1;
        visit(guesses[lane], sizes, lane);
    }
}
