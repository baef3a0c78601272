use farnarkle_core::{N_TILES, Tiles};

/// How many tiles match a tile in a different position of the other sequence.
/// A tile that is a farnarkle doesn't count, and no tile counts twice.
pub fn count_arkles(sequence1: &Tiles, sequence2: &Tiles) -> usize {
    todo!()
}
