//! Random boards for property tests.

use farnarkle_core::{MAX_TILE_LIMIT, N_TILES_LIMIT, Rules, Tiles};
use proptest::prelude::*;

/// Any board, and two sequences on it.
pub(crate) fn board_and_pair() -> impl Strategy<Value = (Rules, Tiles, Tiles)> {
    (1..=N_TILES_LIMIT, 1..=MAX_TILE_LIMIT).prop_flat_map(|(n_tiles, max_tile)| {
        let rules = Rules::new(n_tiles, max_tile.into()).unwrap();
        let tiles = || {
            prop::collection::vec(1..=max_tile, n_tiles)
                .prop_map(move |tiles| rules.tiles(&tiles).unwrap())
        };
        (Just(rules), tiles(), tiles())
    })
}
