//! Every score of a small board, worked out once. Scoring is symmetric, so a row serves both as one
//! secret against every guess and as one guess against every secret.
//!
//! The solver's speed is set by how many rows fit in the cache. So on a board of up to four tiles,
//! whose codes fit in four bits, two blocks of guesses are *packed* into one: the first in the low
//! halves of the bytes, and the second in the high.

use std::io;
use std::sync::Arc;

use farnarkle_core::{Rules, Tiles};
use memmap2::MmapMut;
use pulp::bytemuck::{cast_slice, cast_slice_mut};

use crate::code::{Code, n_codes};
use crate::guesses::Guesses;
use crate::kernels::{BATCH, Sizes, add_noted, in_group, note, tally};
use crate::lanes::{Block, Kernel, LANES, Lanes, dispatch};

/// A sequence's place in counting order.
pub type Index = u16;

/// How many blocks of a row are read together. Four fill the registers.
const SWEEP: usize = 4;
const CACHE_LINE: usize = 64;
const HUGE_PAGE: usize = 2 << 20;

/// The scores of all pairs of sequences.
#[derive(Debug)]
pub struct Table {
    rules: Rules,
    guesses: Arc<Guesses>,
    bytes: MmapMut,
    stride: usize,
    packed: bool,
}

/// The codes of one sequence against each of the others.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    bytes: &'a [u8],
    packed: bool,
}

impl Row<'_> {
    /// The code against this sequence.
    #[inline(always)]
    pub fn get(self, index: Index) -> Code {
        let (block, lane) = (usize::from(index) / LANES, usize::from(index) % LANES);
        if self.packed {
            self.bytes[block / 2 * LANES + lane] >> (block % 2 * 4) & 15
        } else {
            self.bytes[usize::from(index)]
        }
    }
}

impl Table {
    /// The most sequences that a table can have.
    pub const MOST_SECRETS: u128 = Index::MAX as u128;

    /// About how much memory the board's table takes.
    pub fn bytes_for(rules: Rules) -> f64 {
        (rules.n_secrets() as f64).powi(2) / if packs(rules) { 2.0 } else { 1.0 }
    }

    /// Builds the table.
    ///
    /// # Panics
    /// If the board has more than [`Table::MOST_SECRETS`].
    pub fn new(rules: Rules) -> io::Result<Table> {
        assert!(rules.n_secrets() <= Table::MOST_SECRETS);
        let guesses = Guesses::all(rules);
        let len = guesses.list().len();
        let packed = packs(rules);
        let mut codes = vec![[0; LANES]; len.div_ceil(SWEEP * LANES) * SWEEP];
        // An odd number of lines keeps the rows from landing on the same few cache sets.
        let stride = ((codes.len() * LANES / CACHE_LINE) >> u8::from(packed) | 1) * CACHE_LINE;
        // Rows are read in no order, so with small pages most reads would miss the TLB.
        let mut bytes = MmapMut::map_anon((len * stride).next_multiple_of(HUGE_PAGE))?;
        #[cfg(target_os = "linux")]
        let _ = bytes.advise(memmap2::Advice::HugePage);
        for (secret, row) in guesses.list().iter().zip(bytes.chunks_mut(stride)) {
            guesses.score_into(secret, &mut codes);
            for (block, codes) in cast_slice_mut::<u8, Block>(row)
                .iter_mut()
                .zip(codes.chunks(1 + usize::from(packed)))
            {
                *block = match codes {
                    [low, high] => std::array::from_fn(|lane| low[lane] | high[lane] << 4),
                    _ => codes[0],
                };
            }
        }
        Ok(Table { rules, guesses, bytes, stride, packed })
    }

    /// The board.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Every sequence, by its [`Index`].
    #[inline]
    pub fn sequences(&self) -> &[Tiles] {
        self.guesses.list()
    }

    /// Where a sequence of the board stands.
    pub fn index_of(&self, tiles: &Tiles) -> Option<Index> {
        self.sequences().binary_search(tiles).ok().map(|index| index as Index)
    }

    /// The codes of one sequence against each of the others.
    #[inline(always)]
    pub fn row(&self, index: Index) -> Row<'_> {
        Row { bytes: &self.bytes[usize::from(index) * self.stride..], packed: self.packed }
    }

    /// Sets `parts[guess]` to the number of different scores that `set` gives to each guess.
    pub fn count_parts(&self, set: &[Index], parts: &mut Vec<u8>) {
        parts.resize(self.sequences().len().next_multiple_of(SWEEP * LANES), 0);
        let sweeps = cast_slice_mut(parts);
        if self.packed {
            dispatch(CountParts::<true> { table: self, set, sweeps });
        } else {
            dispatch(CountParts::<false> { table: self, set, sweeps });
        }
        parts.truncate(self.sequences().len());
    }

    /// For each block of [`LANES`] guesses that is `wanted`, by its first guess, calls `visit` with
    /// that guess and the sizes of the parts that the block splits `set` into.
    pub fn partition(
        &self,
        set: &[Index],
        wanted: impl Fn(usize) -> bool,
        visit: impl FnMut(usize, &Sizes),
    ) {
        dispatch(Partition { table: self, set, wanted, visit });
    }
}

fn packs(rules: Rules) -> bool {
    n_codes(rules) <= 16
}

struct CountParts<'a, const PACKED: bool> {
    table: &'a Table,
    set: &'a [Index],
    sweeps: &'a mut [[Block; SWEEP]],
}

impl<const PACKED: bool> Kernel for CountParts<'_, PACKED> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Table { bytes, stride, rules, .. } = self.table;
        let (width, groups) =
            if PACKED { (SWEEP / 2, 1) } else { (SWEEP, n_codes(*rules).div_ceil(16)) };
        for (sweep, parts) in self.sweeps.iter_mut().enumerate() {
            let columns = &bytes[sweep * width * LANES..];
            let mut counts = [lanes.splat(0); SWEEP];
            for group in 0..groups {
                let mut seen = [[lanes.splat(0); 2]; SWEEP];
                for &secret in self.set {
                    let at = usize::from(secret) * (*stride as u32 as usize);
                    let blocks: &[Block] = cast_slice(&columns[at..at + width * LANES]);
                    for i in 0..width {
                        let codes = lanes.load(blocks[i]);
                        if PACKED {
                            let [low, high] = lanes.nibbles(codes);
                            note(lanes, &mut seen[2 * i], low);
                            note(lanes, &mut seen[2 * i + 1], high);
                        } else {
                            note(lanes, &mut seen[i], in_group(lanes, codes, group));
                        }
                    }
                }
                for i in 0..SWEEP {
                    counts[i] = add_noted(lanes, counts[i], seen[i]);
                }
            }
            for i in 0..SWEEP {
                parts[i] = lanes.store(counts[i]);
            }
        }
    }
}

struct Partition<'a, W, F> {
    table: &'a Table,
    set: &'a [Index],
    wanted: W,
    visit: F,
}

impl<W: Fn(usize) -> bool, F: FnMut(usize, &Sizes)> Kernel for Partition<'_, W, F> {
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let mut sizes = vec![[0; LANES]; n_codes(self.table.rules)];
        let mut batch = [lanes.splat(0); BATCH];
        for first in
            (0..self.table.sequences().len()).step_by(LANES).filter(|&first| (self.wanted)(first))
        {
            sizes.fill([0; LANES]);
            for secrets in self.set.chunks(BATCH) {
                for (codes, &secret) in batch.iter_mut().zip(secrets) {
                    let (Row { bytes, packed }, block) = (self.table.row(secret), first / LANES);
                    let stored = lanes.load(cast_slice(bytes)[block >> u8::from(packed)]);
                    let [low, high] = lanes.nibbles(stored);
                    *codes = if !packed {
                        stored
                    } else if block % 2 == 0 {
                        low
                    } else {
                        high
                    };
                }
                tally(lanes, &batch[..secrets.len()], &mut sizes);
            }
            (self.visit)(first, &sizes);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use farnarkle_score::score;

    use super::*;
    use crate::lanes::tests::on_both_paths;
    use crate::score_of;

    #[test]
    fn the_table_and_its_tallies_agree_with_the_scoring_rule() {
        on_both_paths(|| {
            for (n_tiles, max_tile, step) in [(4, 5, 2), (4, 5, 41), (6, 3, 17), (9, 2, 3)] {
                let table = Table::new(Rules::new(n_tiles, max_tile).unwrap()).unwrap();
                let all = table.sequences();
                let set: Vec<Index> = (0..all.len() as Index).step_by(step).collect();
                let mut parts = Vec::new();
                table.count_parts(&set, &mut parts);
                let mut sizes = Vec::new();
                table.partition(&set, |_| true, |_, block| sizes.push(block.to_vec()));

                for (g, guess) in all.iter().enumerate() {
                    let codes: Vec<Code> =
                        set.iter().map(|&secret| table.row(secret).get(g as Index)).collect();
                    assert!(set.iter().zip(&codes).all(|(&s, &code)| score_of(code) == score(&all[usize::from(s)], guess)));
                    assert_eq!(usize::from(parts[g]), codes.iter().collect::<HashSet<_>>().len());
                    for (code, sizes) in (0..).zip(&sizes[g / LANES]) {
                        assert_eq!(
                            sizes[g % LANES] as usize,
                            codes.iter().filter(|&&other| other == code).count()
                        );
                    }
                }
            }
        });
    }
}
