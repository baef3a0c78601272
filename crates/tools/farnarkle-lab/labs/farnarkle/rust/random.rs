//! The first call gives the test's secret, if there is one. Later calls give repeatable tiles.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::atomic::{AtomicU64, Ordering};

use farnarkle_core::{MAX_TILE, Tiles};

static CALLS: AtomicU64 = AtomicU64::new(0);

pub fn create_random_tiles() -> Tiles {
    let call = CALLS.fetch_add(1, Ordering::Relaxed);
    let secret = std::env::var("FARNARKLE_SECRET").ok().filter(|_| call == 0).unwrap_or_default();
    let mut given = secret.split(' ').flat_map(str::parse);
    let random = |i| BuildHasherDefault::<DefaultHasher>::new().hash_one((call, i)) % MAX_TILE as u64;
    std::array::from_fn(|i| given.next().unwrap_or(1 + random(i) as u8))
}
