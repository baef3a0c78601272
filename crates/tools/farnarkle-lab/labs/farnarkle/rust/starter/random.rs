//! Choosing the hidden sequence. This file is finished.

use std::hash::{BuildHasher, RandomState};

use farnarkle_core::{MAX_TILE, Tiles};

/// Random tiles from 1 to `MAX_TILE`.
pub fn create_random_tiles() -> Tiles {
    // Each new hasher has a random key, so it turns a position into a random number.
    let hasher = RandomState::new();
    std::array::from_fn(|position| 1 + (hasher.hash_one(position) % MAX_TILE as u64) as u8)
}
