//! The counterpart of `create_random_tiles.c`: choosing the hidden sequence.
//!
//! The C function seeds itself from the clock, so it cannot be tested and it repeats itself within
//! a second. This one is handed a generator, and the caller decides where that comes from.

#[cfg(feature = "flags")]
mod options;

#[cfg(feature = "flags")]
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
    let mut numbers = Vec::new();
    while numbers.len() < rules.n_tiles() {
        let tile = generator.random_range(1..=rules.max_tile());
        if rules.repeats() || !numbers.contains(&tile) {
            numbers.push(tile);
        }
    }
    // Turn the list of numbers into `Tiles`. That cannot fail here, and `expect` says why not.
    rules.tiles(&numbers).expect("each tile was drawn by the rules")
}

/// C's `srand`: makes a generator of random numbers. One seed gives the same numbers on every
/// machine. With `None`, the operating system chooses a fresh seed.
pub fn generator(seed: Option<u64>) -> impl Rng {
    let seed = match seed {
        Some(number) => number,
        None => rand::random(),
    };
    // This is the name of one formula for random numbers. Naming it keeps it from ever changing.
    Xoshiro256PlusPlus::seed_from_u64(seed)
}
