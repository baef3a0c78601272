use farnarkle_core::{N_TILES, Tiles};

/// How many positions hold the same tile in both sequences.
pub fn count_farnarkles(sequence1: &Tiles, sequence2: &Tiles) -> usize {
    todo!()
}
