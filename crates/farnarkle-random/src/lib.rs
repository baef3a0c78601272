//! The counterpart of `create_random_tiles.c`: choosing the hidden sequence.
//!
//! The C function seeds itself from the clock, so it cannot be tested and it repeats itself within
//! a second. This one is handed a generator, and the caller decides where that comes from.

mod options;

pub use options::SecretOptions;

use farnarkle_core::{Rules, Tiles};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

/// Draws a sequence. Every one that the rules allow is equally likely.
///
/// ```
/// # use farnarkle_core::Rules;
/// # use farnarkle_random::{create_random_tiles, generator};
/// let rules = Rules::new(4, 8)?;
/// let tiles = create_random_tiles(rules, &mut generator(Some(42)));
/// assert_eq!(tiles, create_random_tiles(rules, &mut generator(Some(42))));
/// # Ok::<(), farnarkle_core::RulesError>(())
/// ```
pub fn create_random_tiles(rules: Rules, generator: &mut impl Rng) -> Tiles {
    let mut tiles = Vec::new();
    while tiles.len() < rules.n_tiles() {
        let tile = generator.random_range(1..=rules.max_tile());
        if rules.repeats() || !tiles.contains(&tile) {
            tiles.push(tile);
        }
    }
    rules.tiles(&tiles).expect("each tile was drawn by the rules")
}

/// A source of random numbers. One seed gives the same numbers on every machine; with no seed, the
/// operating system supplies a fresh one.
pub fn generator(seed: Option<u64>) -> impl Rng {
    Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(rand::random))
}
