//! A list of guesses, laid out so that one secret can be scored against 32 of them at once.
//!
//! Farnarkles are equal tiles, position by position. Matches are, for each number, the smaller of
//! the two sequences' counts of it. So a block of guesses is stored as one vector for each position
//! and one for each number.

use std::sync::Arc;

use farnarkle_core::{MAX_TILE_LIMIT, N_TILES_LIMIT, Rules, Tiles};

use crate::cache::Cache;
use crate::code::{FIRST_CODES, n_codes};
use crate::kernels::{BATCH, Sizes, tally};
use crate::lanes::{Block, Kernel, LANES, Lanes, dispatch};

/// Guesses, ready to be scored in bulk.
#[derive(Debug)]
pub struct Guesses {
    rules: Rules,
    list: Vec<Tiles>,
    /// For each block: the tiles at each position, then the counts of each number.
    columns: Vec<Block>,
}

/// Secrets, ready for any number of guesses to be scored against them.
pub struct Secrets(Vec<Secret>);

impl From<&[Tiles]> for Secrets {
    fn from(secrets: &[Tiles]) -> Secrets {
        Secrets(secrets.iter().map(Secret::new).collect())
    }
}

/// A secret as the scoring loop wants it. Each tile comes with the column that counts its number,
/// and with its own count of that number, or 0 if an earlier tile has already brought that.
#[derive(Debug)]
pub(crate) struct Secret([(u8, u8, u8); N_TILES_LIMIT]);

impl Guesses {
    /// Lays out `list`, whose guesses must belong to the board.
    pub fn new(rules: Rules, list: Vec<Tiles>) -> Guesses {
        let (n_tiles, height) = (rules.n_tiles(), height(rules));
        let mut columns = vec![[0; LANES]; list.len().div_ceil(LANES) * height];
        for (i, guess) in list.iter().enumerate() {
            let (block, lane) = (&mut columns[i / LANES * height..], i % LANES);
            for (position, &tile) in guess.iter().enumerate() {
                block[position][lane] = tile;
                block[n_tiles + usize::from(tile) - 1][lane] += 1;
            }
        }
        Guesses { rules, list, columns }
    }

    /// Every guess of the board, in counting order.
    pub fn all(rules: Rules) -> Arc<Guesses> {
        static ALL: Cache<Guesses> = Cache::new();
        ALL.get(rules, || Guesses::new(rules, rules.secrets().collect()))
    }

    /// The guesses, in the order that they were given.
    pub fn list(&self) -> &[Tiles] {
        &self.list
    }

    /// Calls `visit` with each block of up to [`LANES`] guesses, and the sizes of the parts that
    /// they split `secrets` into. Mark it `inline(always)`, and it gets vector instructions too.
    pub fn partition(&self, secrets: &Secrets, visit: impl FnMut(&[Tiles], &Sizes)) {
        dispatch(Partition { guesses: self, secrets: &secrets.0, visit });
    }

    #[inline(always)]
    pub(crate) fn blocks(&self) -> impl Iterator<Item = &[Block]> {
        self.columns.chunks(height(self.rules))
    }
}

fn height(rules: Rules) -> usize {
    rules.n_tiles() + usize::from(rules.max_tile())
}

impl Secret {
    #[inline(always)]
    pub(crate) fn new(tiles: &Tiles) -> Secret {
        let mut secret = Secret([(0, 0, 0); N_TILES_LIMIT]);
        let mut counts = [0; MAX_TILE_LIMIT as usize + 1];
        tiles.iter().for_each(|&tile| counts[usize::from(tile)] += 1);
        for (position, &tile) in tiles.iter().enumerate() {
            let copies = std::mem::take(&mut counts[usize::from(tile)]);
            secret.0[position] = (tile, tiles.len() as u8 + tile - 1, copies);
        }
        secret
    }

    /// The matches less one, so that none looks up nothing, and 16 still fit a table.
    #[inline(always)]
    pub(crate) fn matches<L: Lanes>(&self, lanes: L, n_tiles: usize, block: &[Block]) -> L::Vector {
        let mut matches = lanes.splat(u8::MAX);
        for &(_, column, copies) in &self.0[..n_tiles] {
            let counts = lanes.load(block[usize::from(column)]);
            matches = lanes.add(matches, lanes.min(counts, lanes.splat(copies)));
        }
        matches
    }

    #[inline(always)]
    pub(crate) fn score<L: Lanes>(&self, lanes: L, n_tiles: usize, block: &[Block]) -> L::Vector {
        let mut codes = lanes.look_up(FIRST_CODES, self.matches(lanes, n_tiles, block));
        for (&(tile, ..), &tiles) in self.0[..n_tiles].iter().zip(block) {
            codes = lanes.sub(codes, lanes.equal(lanes.load(tiles), lanes.splat(tile)));
        }
        codes
    }
}

struct Partition<'a, F> {
    guesses: &'a Guesses,
    secrets: &'a [Secret],
    visit: F,
}

impl<F: FnMut(&[Tiles], &Sizes)> Kernel for Partition<'_, F> {
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let Guesses { rules, list, .. } = self.guesses;
        let mut sizes = vec![[0; LANES]; n_codes(*rules)];
        let mut batch = [lanes.splat(0); BATCH];
        for (guesses, block) in list.chunks(LANES).zip(self.guesses.blocks()) {
            sizes.fill([0; LANES]);
            for secrets in self.secrets.chunks(BATCH) {
                for (codes, secret) in batch.iter_mut().zip(secrets) {
                    *codes = secret.score(lanes, rules.n_tiles(), block);
                }
                tally(lanes, &batch[..secrets.len()], &mut sizes);
            }
            (self.visit)(guesses, &sizes);
        }
    }
}

#[cfg(test)]
mod tests {
    use farnarkle_random::{create_random_tiles, generator};
    use farnarkle_score::score;

    use super::*;
    use crate::lanes::tests::on_both_paths;
    use crate::score_of;

    #[test]
    fn bulk_sizes_agree_with_the_scoring_rule() {
        on_both_paths(|| {
            for (n_tiles, max_tile) in [(1, 3), (4, 8), (5, 3), (8, 16), (16, 2), (16, 32)] {
                let rules = Rules::new(n_tiles, max_tile).unwrap();
                let mut generator = generator(Some(1));
                let secrets: Vec<Tiles> =
                    (0..600).map(|_| create_random_tiles(rules, &mut generator)).collect();
                let mut visited = 0;
                Guesses::new(rules, secrets[..40].to_vec()).partition(
                    &secrets[..].into(),
                    |guesses, sizes| {
                        for (lane, guess) in guesses.iter().enumerate() {
                            for (code, sizes) in (0..).zip(sizes) {
                                let part = secrets
                                    .iter()
                                    .filter(|secret| score(secret, guess) == score_of(code));
                                assert_eq!(
                                    sizes[lane] as usize,
                                    part.count(),
                                    "{guess} on {rules}"
                                );
                            }
                            visited += 1;
                        }
                    },
                );
                assert_eq!(visited, 40);
            }
        });
    }
}
