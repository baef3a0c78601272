//! These names keep older programs working. [`Bags`] and [`Splitter`](crate::Splitter) do their work.

use std::io;

use farnarkle_core::{Rules, Tiles};

use crate::{Bags, Code, Guesses, Index, LANES, Sizes, n_codes};

/// The scores of all pairs of sequences.
#[derive(Debug)]
pub struct Table(Bags);

/// The codes of one sequence against each of the others.
#[derive(Clone, Copy)]
pub struct Row<'a>(&'a Bags, Index);

impl Row<'_> {
    /// The code against this sequence.
    pub fn get(self, index: Index) -> Code {
        self.0.scorer(self.1)(index)
    }
}

impl Table {
    /// The most sequences that a table can have.
    pub const MOST_SECRETS: u128 = Bags::MOST_SECRETS;

    /// The memory that listing every score would take.
    pub fn bytes_for(rules: Rules) -> f64 {
        (rules.n_secrets() as f64).powi(2) / if n_codes(rules) <= 16 { 2.0 } else { 1.0 }
    }

    /// See [`Bags::new`].
    pub fn new(rules: Rules) -> io::Result<Table> {
        Ok(Table(Bags::new(rules)))
    }

    /// The board.
    pub fn rules(&self) -> Rules {
        self.0.rules()
    }

    /// Every sequence, by its [`Index`].
    pub fn sequences(&self) -> &[Tiles] {
        self.0.sequences()
    }

    /// Where a sequence of the board stands.
    pub fn index_of(&self, tiles: &Tiles) -> Option<Index> {
        self.0.index_of(tiles)
    }

    /// The codes of one sequence against each of the others.
    pub fn row(&self, index: Index) -> Row<'_> {
        Row(&self.0, index)
    }

    /// Sets `parts[guess]` to the number of different scores that `set` gives to each guess.
    pub fn count_parts(&self, set: &[Index], parts: &mut Vec<u8>) {
        parts.clear();
        self.partition(
            set,
            |_| true,
            |_, sizes| {
                let count =
                    |lane: usize| sizes.iter().filter(|sizes| sizes[lane] > 0).count() as u8;
                parts.extend((0..LANES).map(count));
            },
        );
        parts.truncate(self.sequences().len());
    }

    /// For each block of [`LANES`] guesses that is `wanted`, by its first guess, calls `visit` with
    /// that guess and the sizes of the parts that the block splits `set` into.
    pub fn partition(
        &self,
        set: &[Index],
        wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, &Sizes),
    ) {
        let (all, mut firsts) = (self.sequences(), (0..).step_by(LANES));
        let secrets: Vec<Tiles> = set.iter().map(|&secret| all[usize::from(secret)]).collect();
        Guesses::all(self.rules()).partition(&secrets[..].into(), |_, sizes| {
            firsts.next().filter(|&first| wanted(first)).inspect(|&first| visit(first, sizes));
        });
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use farnarkle_score::score;

    use super::*;
    use crate::score_of;

    #[test]
    fn the_table_agrees_with_the_scoring_rule() {
        let table = Table::new(Rules::new(4, 3).unwrap()).unwrap();
        let (all, set, mut parts) = (table.sequences(), [0, 5, 17, 40, 41, 80], Vec::new());
        table.count_parts(&set, &mut parts);
        assert_eq!(parts.len(), all.len());
        for ((index, guess), parts) in (0..).zip(all).zip(parts) {
            let scores = set.map(|secret| score(&all[usize::from(secret)], guess));
            assert_eq!(set.map(|secret| score_of(table.row(secret).get(index))), scores);
            assert_eq!(usize::from(parts), HashSet::from(scores).len());
        }
    }
}
