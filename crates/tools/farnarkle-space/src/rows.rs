//! Both counts of one sequence against a whole list, with a byte for each member.
//!
//! The list is kept in columns, so each step is one short loop over bytes, which the compiler turns into
//! vector instructions. The arkles are the tiles that two sequences have in common, less the farnarkles.

use std::iter::zip;

use farnarkle_core::{Rules, Tile, Tiles};

/// A list of sequences to count against.
#[derive(Debug)]
pub struct Rows {
    /// For each position, every member's tile there.
    tiles: Vec<Vec<Tile>>,
    /// For each tile from 1, how often every member has it.
    copies: Vec<Vec<u8>>,
}

impl Rows {
    /// The `list` must be of this board.
    pub fn new(rules: Rules, list: &[Tiles]) -> Rows {
        let tiles_at = |position| list.iter().map(|member| member[position]).collect();
        let copies_of = |tile| list.iter().map(|member| copies(member, tile)).collect();
        Rows {
            tiles: (0..rules.n_tiles()).map(tiles_at).collect(),
            copies: (1..=rules.max_tile()).map(copies_of).collect(),
        }
    }

    /// The farnarkles of `sequence` against each member.
    pub fn farnarkles(&self, sequence: &Tiles) -> Vec<u8> {
        let mut row = vec![0; self.tiles[0].len()];
        for (&own, column) in zip(sequence.iter(), &self.tiles) {
            zip(&mut row, column).for_each(|(count, &other)| *count += u8::from(own == other));
        }
        row
    }

    /// The arkles of `sequence` against each member.
    pub fn arkles(&self, sequence: &Tiles) -> Vec<u8> {
        let mut row = vec![0; self.tiles[0].len()];
        for (tile, column) in zip(1.., &self.copies) {
            let own = copies(sequence, tile);
            if own > 0 {
                zip(&mut row, column).for_each(|(count, &other)| *count += own.min(other));
            }
        }
        zip(&mut row, self.farnarkles(sequence)).for_each(|(count, exact)| *count -= exact);
        row
    }
}

fn copies(sequence: &Tiles, tile: Tile) -> u8 {
    sequence.iter().map(|&other| u8::from(other == tile)).sum()
}

#[cfg(test)]
mod tests {
    use farnarkle_score::{count_arkles, count_farnarkles};

    use super::*;

    #[test]
    fn every_row_agrees_with_the_scoring_rule() {
        for (n_tiles, max_tile, step) in [(4, 8, 1), (3, 5, 1), (1, 32, 1), (6, 9, 997)] {
            let rules = Rules::new(n_tiles, max_tile).unwrap();
            let list: Vec<Tiles> = rules.secrets().step_by(step).collect();
            let rows = Rows::new(rules, &list);
            for a in &list {
                let by = |count: fn(&Tiles, &Tiles) -> usize| -> Vec<u8> {
                    list.iter().map(|b| count(a, b) as u8).collect()
                };
                assert_eq!(rows.farnarkles(a), by(count_farnarkles), "{a}");
                assert_eq!(rows.arkles(a), by(count_arkles), "{a}");
            }
        }
    }
}
