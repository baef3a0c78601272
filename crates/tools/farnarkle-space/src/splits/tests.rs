//! Tests of the quick ways to split a set.

use farnarkle_core::Rules;
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::score;

use super::*;
use crate::lanes::tests::on_both_paths;
use crate::{Code, Focus, n_codes, score_of};

/// Calls `test` with random sets of many sizes, and the sizes of each guess's parts by the rule.
fn on_many_sets(test: impl Fn(&Bags, &[Index], &[Vec<u32>])) {
    let board = |(n_tiles, max_tile)| Rules::new(n_tiles, max_tile).unwrap();
    let distinct = board((4, 6)).without_repeats().unwrap();
    for rules in [(1, 9), (2, 20), (3, 6), (4, 6), (5, 4), (5, 5), (6, 3), (7, 2), (8, 2), (9, 2)]
        .map(board)
        .into_iter()
        .chain([distinct])
    {
        let (bags, mut generator) = (Bags::new(rules), generator(Some(1)));
        for size in [1, 2, 3, 5, 8, 13, 21, 28, 40, 100, 900] {
            let mut draw = |_| bags.index_of(&create_random_tiles(rules, &mut generator));
            let mut set: Vec<Index> = (0..size).filter_map(&mut draw).collect();
            set.sort_unstable();
            set.dedup();
            let sizes = |(index, guess)| {
                let mut sizes = vec![0; n_codes(rules)];
                for &secret in &set {
                    let code = bags.scorer(index)(secret);
                    assert_eq!(
                        score_of(code),
                        score(&bags.sequences()[usize::from(secret)], guess)
                    );
                    sizes[usize::from(code)] += 1;
                }
                sizes
            };
            let sizes: Vec<Vec<u32>> = (0..).zip(bags.sequences()).map(sizes).collect();
            on_both_paths(|| test(&bags, &set, &sizes));
        }
    }
}

#[test]
fn no_ceiling_hides_the_guess_with_the_most_parts() {
    on_many_sets(|bags, set, sizes| {
        for win in [Win::CountsNothing, Win::CountsTwice] {
            let parts = |sizes: &Vec<u32>| {
                let (&wins, rest) = sizes.split_last().unwrap();
                rest.iter().filter(|&&size| size > 0).count() as u8 + wins as u8 * win as u8
            };
            let expected = sizes.iter().map(parts).max().unwrap();
            for most in [u8::MAX, expected, expected / 2] {
                let found = Splitter::new(bags).most_parts(set, win, most);
                assert_eq!(found, expected.min(most), "{}: {set:?}", bags.rules());
            }
            for least in [expected / 2, expected + 1] {
                let found = Splitter::new(bags).most_parts_within(set, win, least..=u8::MAX);
                assert_eq!(found, expected.max(least), "{}: {set:?}", bags.rules());
            }
        }
    });
}

#[test]
fn a_parts_ceiling_is_never_below_its_most_parts() {
    on_many_sets(|bags, set, sizes| {
        let set = &set[..set.len().min(Focus::LARGEST)];
        let (focus, mut visited) = (Focus::new(bags, set), 0);
        let guesses = (0..sizes.len() as Index).step_by(sizes.len() / 5);
        for guess in guesses.clone() {
            focus.ceilings(guess, 0..n_codes(bags.rules()) as Code, |code, size, ceiling| {
                let part = Vec::from_iter(
                    set.iter().copied().filter(|&it| bags.scorer(guess)(it) == code),
                );
                let most = Splitter::new(bags).most_parts(&part, Win::CountsTwice, u8::MAX);
                assert!(size == part.len() && ceiling >= most, "{}: {part:?}", bags.rules());
                visited += size;
                true
            });
        }
        assert_eq!(visited, guesses.count() * set.len());
    });
}

#[test]
fn no_ceiling_hides_a_guess_that_spreads_well() {
    on_many_sets(|bags, set, sizes| {
        for cap in [1, 7, 21] {
            let spread = |sizes: &Vec<u32>| {
                let parts = sizes.iter().filter(|&&size| size > 0);
                parts.map(|size| (size + 1).min(cap)).sum::<u32>() + sizes[sizes.len() - 1]
            };
            let most = sizes.iter().map(spread).max().unwrap();
            for needed in [0, most - 1, most, most + 1] {
                let mut found = Vec::new();
                Splitter::new(bags).spreading(
                    set,
                    cap as u8,
                    needed,
                    |_| true,
                    |guess, sizes, lane| {
                        found.push((
                            guess,
                            sizes.iter().map(|sizes| sizes[lane]).collect::<Vec<_>>(),
                        ));
                    },
                );
                found.sort();
                let expected = (0..).zip(sizes.to_vec()).filter(|(_, it)| spread(it) >= needed);
                assert_eq!(found, expected.collect::<Vec<_>>(), "{}: {set:?}", bags.rules());
            }
        }
    });
}
