//! Every score of a board, worked out once by `farnarkle_score`. A secret or a guess is known by
//! its place in counting order, and a score by its place in the list of those that occur.

use farnarkle_core::{Rules, Score, Tiles};
use farnarkle_score::score;

/// Secrets, by their places, in order.
pub(crate) type Set = Vec<u16>;

pub(crate) struct Scores {
    pub(crate) sequences: Vec<Tiles>,
    /// The different scores. The first is the win.
    pub(crate) kinds: Vec<Score>,
    /// `table[a][b]` is the kind of score that sequences `a` and `b` give each other.
    table: Vec<Vec<u8>>,
    /// The same as single bits, 16 kinds to a layer: kind `k` is bit `k % 16` of layer `k / 16`.
    layers: Vec<Vec<Vec<u16>>>,
}

pub(crate) const WIN: usize = 0;

impl Scores {
    pub(crate) fn new(rules: Rules) -> Scores {
        let sequences: Vec<Tiles> = rules.secrets().collect();
        let mut kinds = vec![Score { farnarkles: rules.n_tiles(), arkles: 0 }];
        let mut kind_of = |found: Score| {
            kinds.iter().position(|&kind| kind == found).unwrap_or_else(|| {
                kinds.push(found);
                kinds.len() - 1
            }) as u8
        };
        let table: Vec<Vec<u8>> = sequences
            .iter()
            .map(|a| sequences.iter().map(|b| kind_of(score(a, b))).collect())
            .collect();
        let layer = |layer: usize| {
            let bit = |&kind: &u8| u16::from(usize::from(kind / 16) == layer) << (kind % 16);
            table.iter().map(|row| row.iter().map(bit).collect()).collect()
        };
        let layers = (0..kinds.len().div_ceil(16)).map(layer).collect();
        Scores { sequences, kinds, table, layers }
    }

    pub(crate) fn everything(&self) -> Set {
        (0..self.sequences.len() as u16).collect()
    }

    /// The kind of score that each secret of the set gives to the guess.
    pub(crate) fn kinds_for(&self, guess: usize, set: &[u16]) -> impl Iterator<Item = usize> {
        let row = self.table[guess].as_slice();
        set.iter().map(move |&secret| row[usize::from(secret)].into())
    }

    /// For each guess, how many different scores the set gives it, a win included. A score is the
    /// same either way round, so a secret's row holds its scores against every guess.
    pub(crate) fn count_parts(&self, set: &[u16]) -> Vec<u16> {
        let mut parts = vec![0; self.sequences.len()];
        for layer in &self.layers {
            let mut seen = vec![0_u16; parts.len()];
            for &secret in set {
                seen.iter_mut()
                    .zip(&layer[usize::from(secret)])
                    .for_each(|(seen, bit)| *seen |= bit);
            }
            parts.iter_mut().zip(seen).for_each(|(parts, seen)| *parts += seen.count_ones() as u16);
        }
        parts
    }
}
