//! The settings of every property test: the same cases on every run.

use proptest::test_runner::{Config, RngSeed};

pub(crate) fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1511), failure_persistence: None, ..Config::default() }
}
