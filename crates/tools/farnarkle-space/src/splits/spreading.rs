//! Finding every guess that spreads a set well enough.

use super::{Splitter, by_tiles};
use crate::bags::Index;
use crate::code::n_codes;
use crate::kernels::{BATCH, Sizes, tally};
use crate::lanes::{Kernel, LANES, Lanes};

pub(super) struct Spreading<'s, 'a, A, F> {
    pub(super) splitter: &'s mut Splitter<'a>,
    pub(super) cap: u8,
    pub(super) needed: u32,
    pub(super) allows: A,
    pub(super) visit: F,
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
