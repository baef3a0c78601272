//! Finding the most parts that any guess makes.

use super::{Splitter, by_tiles};
use crate::code::first_code;
use crate::kernels::{add_noted, in_group, note};
use crate::lanes::{Kernel, Lanes};

pub(super) struct MostParts<'s, 'a> {
    pub(super) splitter: &'s mut Splitter<'a>,
    pub(super) win: u8,
    pub(super) most: u8,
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
        let mut codes = Vec::new();
        while level > best {
            splitter.open(
                lanes,
                level,
                |_| true,
                #[inline(always)]
                |splitter, block| {
                    let parts = parts_in(lanes, splitter, n_tiles, block, win, &mut codes);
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

/// For each guess of a block, its parts. `kept` is working space.
#[inline(always)]
fn parts_in<L: Lanes>(
    lanes: L,
    splitter: &Splitter,
    n_tiles: usize,
    block: usize,
    win: u8,
    kept: &mut Vec<L::Vector>,
) -> L::Vector {
    let (score, winning) = (splitter.scorer(lanes, n_tiles, block), first_code(n_tiles + 1) - 1);
    let mut seen = [lanes.splat(0); 2];
    kept.resize(if winning < 16 { 0 } else { splitter.secrets.len() }, lanes.splat(0));
    for (i, secret) in splitter.secrets.iter().enumerate() {
        let mut index = score(secret);
        if winning >= 16 {
            kept[i] = index;
            index = in_group(lanes, index, 0);
        }
        note(lanes, &mut seen, index);
    }
    let mut parts = add_noted(lanes, lanes.splat(0), seen);
    for group in 1..=winning / 16 {
        seen = [lanes.splat(0); 2];
        for &codes in &*kept {
            note(lanes, &mut seen, in_group(lanes, codes, group));
        }
        parts = add_noted(lanes, parts, seen);
    }
    // The win has the highest bit of the last group, and has been counted once.
    let bit = lanes.splat(1 << (winning % 8));
    let wins = lanes.equal(lanes.min(seen[winning % 16 / 8], bit), bit);
    lanes.add(lanes.add(parts, wins), lanes.min(wins, lanes.splat(win)))
}
