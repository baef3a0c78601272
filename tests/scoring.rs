//! The scoring rule.

#[path = "common/boards.rs"]
mod boards;
#[path = "common/seeded.rs"]
mod seeded;

use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_score::{fits, score};
use proptest::prelude::*;

/// Knuth's formula: each number matches as often as the sequence with fewer of it has it.
fn formula(rules: Rules, a: &Tiles, b: &Tiles) -> Score {
    let copies = |tiles: &Tiles, number| tiles.iter().filter(|&&tile| tile == number).count();
    let matches: usize = (1..=rules.max_tile()).map(|n| copies(a, n).min(copies(b, n))).sum();
    let farnarkles = (0..rules.n_tiles()).filter(|&i| a[i] == b[i]).count();
    Score { farnarkles, arkles: matches - farnarkles }
}

#[test]
fn every_pair_on_the_labs_board_agrees_with_the_formula() {
    let rules = Rules::new(4, 8).unwrap();
    let mut pairs = 0;
    for a in rules.secrets() {
        for b in rules.secrets() {
            assert_eq!(score(&a, &b), formula(rules, &a, &b), "{a} against {b}");
            pairs += 1;
        }
    }
    assert_eq!(pairs, 4096 * 4096);
}

#[test]
fn repeated_tiles_count_once() {
    for (secret, guess, farnarkles, arkles) in
        [("1 2 3 4", "1 1 2 2", 1, 1), ("1 2 3 4", "1 1 1 1", 1, 0), ("1 2", "1 1", 1, 0)]
    {
        let found = score(&secret.parse().unwrap(), &guess.parse().unwrap());
        assert_eq!(found, Score { farnarkles, arkles });
    }
}

#[test]
fn one_farnarkle_for_1_1_leaves_two_secrets() {
    let rules = Rules::new(2, 2).unwrap();
    let turn = Turn { guess: "1 1".parse().unwrap(), score: Score { farnarkles: 1, arkles: 0 } };
    let left = rules.secrets().filter(|secret| fits(secret, &[turn]));
    assert_eq!(left.map(|secret| secret.to_string()).collect::<Vec<_>>(), ["1 2", "2 1"]);
}

proptest! {
    #![proptest_config(seeded::cases(2000))]

    #[test]
    fn scores_are_symmetric_and_bounded_on_any_board((rules, a, b) in boards::board_and_pair()) {
        let (found, n) = (score(&a, &b), rules.n_tiles());
        prop_assert_eq!(found, formula(rules, &a, &b));
        prop_assert_eq!(found, score(&b, &a));
        let reversed = |tiles: &Tiles| Tiles::new(&Vec::from_iter(tiles.iter().rev().copied())).unwrap();
        prop_assert_eq!(found, score(&reversed(&a), &reversed(&b)));
        prop_assert!(found.farnarkles + found.arkles <= n);
        prop_assert_ne!(found, Score { farnarkles: n - 1, arkles: 1 });
        prop_assert_eq!(found.farnarkles == n, a == b);
    }
}
