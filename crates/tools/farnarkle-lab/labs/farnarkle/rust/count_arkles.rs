use farnarkle_core::{N_TILES, Tiles};

pub fn count_arkles(a: &Tiles, b: &Tiles) -> usize {
    let mut spare: [bool; N_TILES] = std::array::from_fn(|i| a[i] != b[i]);
    let claims_a_spare = |&i: &usize| {
        let found = (0..N_TILES).find(|&j| spare[j] && b[j] == a[i]);
        found.inspect(|&j| spare[j] = false).is_some()
    };
    (0..N_TILES).filter(|&i| a[i] != b[i]).filter(claims_a_spare).count()
}
