//! Tallying scores. Each input vector holds the codes that one secret gives to 32 guesses.
//!
//! A byte shuffle is a 16-entry table look-up, so codes are handled in *groups* of 16. A board of
//! up to four tiles has a single group.

use crate::lanes::{LANES, Lanes};

/// `sizes[code][lane]` is how many secrets give that code to that lane's guess.
pub type Sizes = [[u32; LANES]];

/// How many secrets a byte can count.
pub(crate) const BATCH: usize = 255;

const BITS_IN: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
const LOW_BIT: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BIT: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];

/// Table `i` turns code `2i` into 0x01 and code `2i + 1` into 0x10.
const NIBBLE_FOR: [[u8; 16]; 8] = {
    let mut tables = [[0; 16]; 8];
    let mut i = 0;
    while i < 8 {
        (tables[i][2 * i], tables[i][2 * i + 1]) = (0x01, 0x10);
        i += 1;
    }
    tables
};

/// Look-up indices that select nothing for the codes outside `group`.
#[inline(always)]
pub(crate) fn in_group<L: Lanes>(lanes: L, codes: L::Vector, group: usize) -> L::Vector {
    lanes.guarded(lanes.sub(codes, lanes.splat(16 * group as u8)))
}

/// Sets one of 16 bits in each lane, to note that a code of the group has been seen.
#[inline(always)]
pub(crate) fn note<L: Lanes>(lanes: L, seen: &mut [L::Vector; 2], index: L::Vector) {
    seen[0] = lanes.or(seen[0], lanes.look_up(LOW_BIT, index));
    seen[1] = lanes.or(seen[1], lanes.look_up(HIGH_BIT, index));
}

/// Adds the number of codes noted in `seen` to `count`.
#[inline(always)]
pub(crate) fn add_noted<L: Lanes>(
    lanes: L,
    mut count: L::Vector,
    seen: [L::Vector; 2],
) -> L::Vector {
    for bits in seen {
        for nibble in lanes.nibbles(bits) {
            count = lanes.add(count, lanes.look_up(BITS_IN, nibble));
        }
    }
    count
}

/// Adds at most [`BATCH`] secrets to `sizes`.
#[inline(always)]
pub(crate) fn tally<L: Lanes>(lanes: L, batch: &[L::Vector], sizes: &mut Sizes) {
    for (group, sizes) in sizes.chunks_mut(16).enumerate() {
        if sizes.len() <= 6 {
            tally_group::<L, 3>(lanes, batch, group, sizes);
        } else {
            tally_group::<L, 8>(lanes, batch, group, sizes);
        }
    }
}

#[inline(always)]
fn tally_group<L: Lanes, const PAIRS: usize>(
    lanes: L,
    batch: &[L::Vector],
    group: usize,
    sizes: &mut Sizes,
) {
    let bytes = tally_bytes::<L, PAIRS, _>(
        lanes,
        batch,
        #[inline(always)]
        |&codes| in_group(lanes, codes, group),
    );
    for (sizes, &bytes) in sizes.iter_mut().zip(bytes.as_flattened()) {
        let bytes = lanes.store(bytes);
        for lane in 0..LANES {
            sizes[lane] += u32::from(bytes[lane]);
        }
    }
}

/// How many of at most [`BATCH`] secrets have each look-up index. A pair of indices shares each
/// byte for 15 secrets at a time, which halves the work.
#[inline(always)]
pub(crate) fn tally_bytes<L: Lanes, const PAIRS: usize, Secret>(
    lanes: L,
    batch: &[Secret],
    index_of: impl Fn(&Secret) -> L::Vector,
) -> [[L::Vector; 2]; PAIRS] {
    let mut bytes = [[lanes.splat(0); 2]; PAIRS];
    for secrets in batch.chunks(15) {
        let mut pairs = [lanes.splat(0); PAIRS];
        for secret in secrets {
            let index = index_of(secret);
            for i in 0..PAIRS {
                pairs[i] = lanes.add(pairs[i], lanes.look_up(NIBBLE_FOR[i], index));
            }
        }
        for i in 0..PAIRS {
            let [low, high] = lanes.nibbles(pairs[i]);
            bytes[i] = [lanes.add(bytes[i][0], low), lanes.add(bytes[i][1], high)];
        }
    }
    bytes
}

/// For each byte, the places of its bits that are set.
static BITS_OF: [[u16; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut bits, mut found) = (byte as u8, 0);
        while bits != 0 {
            table[byte][found] = bits.trailing_zeros() as u16;
            (bits, found) = (bits & (bits - 1), found + 1);
        }
        byte += 1;
    }
    table
};

/// Adds the places of one word's bits to a list of this `length`, and gives its new length. It has no
/// branch to mispredict, but the list needs eight spare places.
#[inline(always)]
pub(crate) fn list_bits(bits: u32, word: usize, list: &mut [u16], mut length: usize) -> usize {
    for (i, byte) in bits.to_le_bytes().into_iter().enumerate() {
        let first = (LANES * word + 8 * i) as u16;
        let places = BITS_OF[usize::from(byte)].map(|place| place + first);
        list[length..][..8].copy_from_slice(&places);
        length += byte.count_ones() as usize;
    }
    length
}
