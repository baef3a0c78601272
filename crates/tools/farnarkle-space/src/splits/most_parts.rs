//! Finding the most parts that any guess makes.
//!
//! Only a guess from one of the set's *own* bags can have all its tiles matched, and so win or get the
//! scores next to a win. On five tiles that leaves any other guess 15 scores out of 20. A set that is
//! big enough to make more parts than that needs only its own bags looked at.

use super::classes::{Classes, SORTED_TILES};
use super::{Splitter, by_tiles};
use crate::bags::{Bags, Index};
use crate::code::first_code;
use crate::kernels::{BATCH, add_noted, in_group, note};
use crate::lanes::{Kernel, LANES, Lanes};

/// A set needs about this many more secrets than another bag has scores, to make that many parts.
const OWN_BAGS_FIRST: usize = 8;

pub(super) struct MostParts<'s, 'a> {
    pub(super) splitter: &'s mut Splitter<'a>,
    pub(super) set: &'s [Index],
    pub(super) win: u8,
    pub(super) least: u8,
    pub(super) most: u8,
}

impl Kernel<u8> for MostParts<'_, '_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> u8 {
        by_tiles!(self, lanes, self.splitter.bags)
    }
}

impl MostParts<'_, '_> {
    #[inline(always)]
    fn with<L: Lanes, const PAIRS: usize>(self, lanes: L, n_tiles: usize) -> u8 {
        let MostParts { splitter, set, win, least, most } = self;
        let outside = first_code(n_tiles) as u8;
        let (mut best, mut level) = (least, most.min(first_code(n_tiles + 1) as u8));
        if win == 2
            && SORTED_TILES.contains(&n_tiles)
            && (usize::from(outside) + OWN_BAGS_FIRST..=BATCH).contains(&set.len())
        {
            best = most_in_own_bags::<L, PAIRS>(lanes, n_tiles, splitter.bags, set, best, level);
            level = level.min(outside);
        }
        if best >= level {
            return best.min(most);
        }
        splitter.prepare(set);
        if has_short_cut(n_tiles) {
            splitter.find_own_bags(set);
        }
        splitter.set_ceilings::<L, PAIRS>(
            lanes,
            n_tiles,
            #[inline(always)]
            |matches, count| most_in_class(lanes, n_tiles, matches, count, win),
        );
        // Highest ceilings first, since a good guess there leaves the rest unopened.
        let mut codes = Vec::new();
        while level > best {
            for i in 0..splitter.ceilings.len() {
                for block in splitter.high_bags(lanes, i, level).flat_map(|bag| bag.blocks.clone())
                {
                    if !splitter.open(block) {
                        continue;
                    }
                    let parts = parts_in(lanes, splitter, n_tiles, block.into(), win, &mut codes);
                    while lanes.at_least(parts, best + 1) != 0 {
                        best += 1;
                        if best == level {
                            return best;
                        }
                    }
                }
            }
            level -= 1;
        }
        best
    }
}

/// The most parts, with a win counting twice, that a guess from the set's own bags makes. It looks
/// only for more than `best`, and stops once it has `most`.
#[inline(always)]
fn most_in_own_bags<L: Lanes, const PAIRS: usize>(
    lanes: L,
    n_tiles: usize,
    bags: &Bags,
    set: &[Index],
    mut best: u8,
    most: u8,
) -> u8 {
    let mut own: Vec<u16> = set.iter().map(|&it| bags.places[usize::from(it)].bag).collect();
    own.sort_unstable();
    // The more of the set that a bag has, the more of those scores its guesses can get.
    let mut own: Vec<(usize, u16)> = own
        .chunk_by(|a, b| a == b)
        .map(|same| (n_tiles - same.len().min(n_tiles), same[0]))
        .collect();
    own.sort_unstable();
    let mut classes = Classes::of(bags, set);
    for (missing, bag) in own {
        if best >= most.min((first_code(n_tiles + 1) - missing) as u8) {
            break;
        }
        let bag = &bags.bags[usize::from(bag)];
        classes.sort(lanes, n_tiles, bag);
        // With a cap of 1, a guess's spread is its parts.
        classes.tally::<L, PAIRS>(lanes, n_tiles, bags, bag, 1, u32::from(best) + 1);
        for alive in &classes.alive {
            for lane in (0..LANES).filter(|lane| alive.lanes >> lane & 1 == 1) {
                best = best.max(classes.ceiling as u8 - alive.losses[lane]);
            }
        }
    }
    best
}

/// The most parts that `count` secrets with the same matches can make, if a win counts as `win`.
#[inline(always)]
pub(crate) fn most_in_class<L: Lanes>(
    lanes: L,
    n_tiles: usize,
    matches: usize,
    count: L::Vector,
    win: u8,
) -> L::Vector {
    if matches < n_tiles {
        return lanes.min(count, lanes.splat(matches as u8 + 1));
    }
    // All tiles match in n − 1 ways that don't win, since one tile alone cannot be astray.
    let extra = lanes.min(count, lanes.splat(win / 2));
    lanes.min(lanes.saturating_add(count, extra), lanes.splat(n_tiles as u8 - 1 + win))
}

/// Whether the codes fit one group if no secret has all its tiles matched, though they do not otherwise.
#[inline(always)]
fn has_short_cut(n_tiles: usize) -> bool {
    first_code(n_tiles) <= 16 && first_code(n_tiles + 1) > 16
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
    if has_short_cut(n_tiles) && !splitter.has_own_bag(block) {
        for secret in &splitter.secrets {
            note(lanes, &mut seen, score(secret));
        }
        return add_noted(lanes, lanes.splat(0), seen);
    }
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
