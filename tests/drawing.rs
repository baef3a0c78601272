//! `create_random_tiles`.

use std::collections::HashMap;

use farnarkle_core::Rules;
use farnarkle_random::{create_random_tiles, generator};

#[test]
fn a_seed_gives_the_same_tiles_for_ever() {
    let mut generator = generator(Some(42));
    let mut draw = || create_random_tiles(Rules::new(4, 8).unwrap(), &mut generator).to_string();
    assert_eq!([draw(), draw()], ["7 3 8 6", "7 5 2 5"]);
}

/// A chi-squared test over whole sequences, so it also sees one tile leaning on another.
#[test]
fn every_secret_is_equally_likely() {
    let board = |n_tiles, max_tile| Rules::new(n_tiles, max_tile).unwrap();
    for rules in [board(4, 8), board(1, 31), board(2, 12), board(3, 5).without_repeats().unwrap()] {
        let draws = 300_000;
        let mut generator = generator(Some(1));
        let mut seen = HashMap::new();
        for _ in 0..draws {
            *seen.entry(create_random_tiles(rules, &mut generator)).or_insert(0.0) += 1.0;
        }
        assert_eq!(seen.len() as u128, rules.n_secrets());

        let expected = f64::from(draws) / seen.len() as f64;
        let chi_squared: f64 =
            seen.values().map(|count: &f64| (count - expected).powi(2) / expected).sum();
        let freedom = seen.len() as f64 - 1.0;
        let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
        assert!(deviations.abs() < 4.0, "{rules} is {deviations} standard deviations out");
    }
}
