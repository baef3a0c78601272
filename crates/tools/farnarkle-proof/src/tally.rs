//! How the guesses of one block split a set.
//!
//! A score is known by its *kind*, which goes by matches and then by farnarkles. A win is the last.
//!
//! ```text
//! matches      0    1  1    2  2  2    3  3  3  3
//! farnarkles   0    0  1    0  1  2    0  1  2  3
//! kind         0    1  2    3  4  5    6  7  8  9
//! ```

use std::iter::zip;

use farnarkle_core::{N_TILES_LIMIT, Score, Tiles};

use crate::scores::{Block, LANES, Lanes, Scores, Set, add_if};

/// The kind of score that has these matches and no farnarkles.
const fn first_kind(matches: usize) -> usize {
    matches * (matches + 1) / 2
}

/// The scores of a block of guesses against a set. Its layout keeps each size within one cache line.
#[repr(C, align(64))]
pub(crate) struct Tally<'a> {
    /// For each kind of score, how many secrets give it, capped at 255.
    sizes: [Lanes; first_kind(N_TILES_LIMIT + 1)],
    /// For each secret of the set, the kind that it gives.
    kinds: Vec<Lanes>,
    /// The kind of a win.
    win: usize,
    scores: &'a Scores,
}

/// How one guess splits a set.
pub(crate) struct Split<'a> {
    pub(crate) guess: usize,
    set: &'a [u16],
    tally: &'a Tally<'a>,
    lane: usize,
}

impl<'a> Tally<'a> {
    pub(crate) fn new(scores: &'a Scores) -> Tally<'a> {
        let win = first_kind(scores.rules.n_tiles() + 1) - 1;
        Tally { sizes: [[0; LANES]; _], kinds: Vec::new(), win, scores }
    }

    pub(crate) fn scores(&self) -> &'a Scores {
        self.scores
    }

    /// Scores every secret of the set against every guess of the block.
    pub(crate) fn count(&mut self, set: &[u16], block: &Block) {
        let sequences = &self.scores.sequences[..];
        let matches_with = self.scores.matches_with(block);
        self.kinds.resize(set.len().max(self.kinds.len()), [0; LANES]);
        self.scores.vectorised(
            #[inline(always)]
            |n_tiles| {
                let (sizes, columns) = (&mut self.sizes, &block.columns[..n_tiles]);
                sizes[..first_kind(n_tiles + 1)].fill([0; LANES]);
                for (&secret, kinds) in zip(set, &mut self.kinds) {
                    let tiles = &sequences[usize::from(secret)][..n_tiles];
                    let mut farnarkles = [0; LANES];
                    for (column, &tile) in zip(columns, tiles) {
                        add_if(&mut farnarkles, *column, tile, 1);
                    }
                    // A loop of fixed length is quicker, and no guess has more farnarkles than matches.
                    let first = first_kind(matches_with(secret));
                    for (wanted, sizes) in (0..).zip(&mut sizes[first..][..n_tiles + 1]) {
                        add_if(sizes, farnarkles, wanted, 1);
                    }
                    farnarkles.iter_mut().for_each(|it| *it += first as u8);
                    *kinds = farnarkles;
                }
            },
        );
    }

    /// For each kind of score that doesn't win, the size of each guess's part.
    pub(crate) fn part_sizes(&self) -> &[Lanes] {
        &self.sizes[..self.win]
    }

    /// For each guess, 1 if it is one of the secrets, and otherwise 0.
    pub(crate) fn wins(&self) -> Lanes {
        self.sizes[self.win]
    }

    /// Counts, and then gives the split of each guess of the block.
    pub(crate) fn splits<'s>(
        &'s mut self,
        set: &'s [u16],
        block: &Block,
    ) -> impl Iterator<Item = Split<'s>> + use<'s> {
        self.count(set, block);
        let tally: &Tally = self;
        block.guesses.clone().enumerate().map(move |(lane, guess)| Split {
            guess,
            set,
            tally,
            lane,
        })
    }
}

impl Split<'_> {
    /// For each kind of score that doesn't win, the size of its part, capped at 255.
    pub(crate) fn sizes(&self) -> impl Iterator<Item = u8> {
        self.tally.part_sizes().iter().map(|sizes| sizes[self.lane])
    }

    /// Whether the whole set is left as one part.
    pub(crate) fn wastes_a_turn(&self) -> bool {
        let mut kinds = self.tally.kinds[..self.set.len()].iter().map(|kinds| kinds[self.lane]);
        let first = kinds.next();
        first != Some(self.tally.win as u8) && kinds.all(|kind| Some(kind) == first)
    }

    /// Sets `part` to the secrets that give this kind of score.
    pub(crate) fn list_part(&self, kind: usize, part: &mut Set) {
        part.resize(self.set.len(), 0);
        let mut size = 0;
        // Writing every secret, and keeping only some, saves a branch that cannot be predicted.
        for (&secret, kinds) in zip(self.set, &self.tally.kinds) {
            part[size] = secret;
            size += usize::from(kinds[self.lane] == kind as u8);
        }
        part.truncate(size);
    }
}

/// The secrets of the set that give this score to the guess.
pub(crate) fn fitting(scores: &Scores, set: &[u16], guess: Tiles, score: Score) -> Set {
    let mut part = Set::new();
    let matches = score.farnarkles.saturating_add(score.arkles);
    if matches <= scores.rules.n_tiles() {
        let guess = usize::from(scores.place(guess.iter().copied()));
        let block = scores.block_of(guess);
        let mut tally = Tally::new(scores);
        tally.count(set, block);
        let split = Split { guess, set, tally: &tally, lane: guess - block.guesses.start };
        split.list_part(first_kind(matches) + score.farnarkles, &mut part);
    }
    part
}
