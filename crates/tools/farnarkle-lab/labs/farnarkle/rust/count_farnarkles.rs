use farnarkle_core::Tiles;

pub fn count_farnarkles(sequence1: &Tiles, sequence2: &Tiles) -> usize {
    std::iter::zip(sequence1, sequence2).filter(|(a, b)| a == b).count()
}
