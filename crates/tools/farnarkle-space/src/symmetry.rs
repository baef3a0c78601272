//! Shuffling the positions and renaming the tiles, in secret and guess alike, never changes a
//! score. So if such a change maps a set onto itself, a guess and its image are equally good.
//!
//! Symmetries are looked for in the set itself, not in the guesses that led to it, which finds
//! more. How often each tile stands at each position suggests candidates, and each is then checked
//! on the whole set. Missing one costs only time.

use farnarkle_core::{MAX_TILE_LIMIT, N_TILES_LIMIT, Rules, Tile, Tiles};

/// The most shuffles tried in one search. It matters only on boards of many tiles.
const MOST_TRIES: usize = 200;

/// A shuffle of the positions together with a renaming of the tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Position `i` of the image takes its tile from position `positions[i]`.
    pub positions: Vec<usize>,
    /// Tile `t` becomes `tiles[t - 1]`.
    pub tiles: Vec<Tile>,
}

impl Symmetry {
    /// The tiles of a sequence's image.
    #[inline]
    pub fn apply(&self, sequence: &Tiles) -> impl Iterator<Item = Tile> {
        self.positions.iter().map(|&from| self.tiles[usize::from(sequence[from]) - 1])
    }
}

/// Symmetries that generate a group under which `set` is closed. `contains` tests a sequence's
/// image. First come those that move no position, each of which swaps two tiles.
pub fn symmetries<'a>(
    rules: Rules,
    set: impl Iterator<Item = &'a Tiles> + Clone,
    contains: impl Fn(&Symmetry, &Tiles) -> bool,
) -> Vec<Symmetry> {
    let (n_tiles, max_tile) = (rules.n_tiles(), usize::from(rules.max_tile()));
    let mut counts = [[0; N_TILES_LIMIT]; MAX_TILE_LIMIT as usize];
    for sequence in set.clone() {
        for (position, &tile) in sequence.iter().enumerate() {
            counts[usize::from(tile) - 1][position] += 1;
        }
    }
    let counts = &counts[..max_tile];
    let holds = |symmetry: &Symmetry| set.clone().all(|sequence| contains(symmetry, sequence));

    let mut found = Vec::new();
    for a in 0..max_tile {
        let swap = |b| {
            let mut tiles: Vec<Tile> = (1..=rules.max_tile()).collect();
            tiles.swap(a, b);
            Symmetry { positions: (0..n_tiles).collect(), tiles }
        };
        let mut swaps = (a + 1..max_tile).filter(|&b| counts[a] == counts[b]).map(swap);
        // The counts are equal, so the images of the sequences with one tile are all those with the other.
        let with_tile = set.clone().filter(|it| it.iter().any(|&tile| usize::from(tile) == a + 1));
        found.extend(swaps.find(|swap| with_tile.clone().all(|it| contains(swap, it))));
    }

    // One shuffle for each way to fix the first positions and move the next generates them all.
    let profiles: Vec<u64> = (0..n_tiles)
        .map(|position| counts.iter().map(|count| u64::from(count[position]).pow(3)).sum())
        .collect();
    let mut search = Shuffles { counts, profiles: &profiles, holds, tries: 0 };
    for fixed in 0..n_tiles {
        for next in (fixed + 1..n_tiles).filter(|&next| profiles[next] == profiles[fixed]) {
            search.tries = 0;
            found.extend(search.complete(&mut (0..fixed).chain([next]).collect()));
        }
    }
    found
}

struct Shuffles<'a, F> {
    /// `counts[tile - 1][position]`.
    counts: &'a [[u32; N_TILES_LIMIT]],
    /// For each position, a number that renaming the tiles cannot change.
    profiles: &'a [u64],
    holds: F,
    tries: usize,
}

impl<F: Fn(&Symmetry) -> bool> Shuffles<'_, F> {
    fn complete(&mut self, positions: &mut Vec<usize>) -> Option<Symmetry> {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return None;
        }
        let tiles = self.renaming(positions)?;
        if positions.len() == self.profiles.len() {
            return Some(Symmetry { positions: positions.clone(), tiles }).filter(&self.holds);
        }
        for from in 0..self.profiles.len() {
            if !positions.contains(&from) && self.profiles[from] == self.profiles[positions.len()] {
                positions.push(from);
                let found = self.complete(positions);
                positions.pop();
                if found.is_some() {
                    return found;
                }
            }
        }
        None
    }

    /// A renaming under which the counts at the positions chosen so far stay the same.
    fn renaming(&self, positions: &[usize]) -> Option<Vec<Tile>> {
        let mut tiles = Vec::with_capacity(self.counts.len());
        for old in self.counts {
            let suits = |&new: &Tile| {
                let count = &self.counts[usize::from(new) - 1];
                !tiles.contains(&new)
                    && positions.iter().enumerate().all(|(to, &from)| count[to] == old[from])
            };
            tiles.push((1..=self.counts.len() as Tile).find(suits)?);
        }
        Some(tiles)
    }
}

/// The lowest guess of each kind that there is before anything is known, in counting order. On
/// 4x8 they are `1 1 1 1`, `1 1 1 2`, `1 1 2 2`, `1 1 2 3` and `1 2 3 4`.
pub fn openings(rules: Rules) -> Vec<Tiles> {
    fn extend(rules: Rules, start: &[Tile], longest_run: usize, found: &mut Vec<Tiles>) {
        found.extend(rules.tiles(start));
        let tile = start.last().map_or(1, |last| last + 1);
        for run in (1..=longest_run.min(rules.n_tiles() - start.len())).rev() {
            extend(rules, &[start, &vec![tile; run]].concat(), run, found);
        }
    }
    let mut found = Vec::new();
    extend(rules, &[], rules.n_tiles(), &mut found);
    found
}
