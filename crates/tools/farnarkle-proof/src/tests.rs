//! Each step of the argument, against its definition. The definitions use only the lab's scoring.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::zip;

use farnarkle_core::{Rules, Score};
use farnarkle_score::score;

use crate::bounds::{Cost, Reach};
use crate::claims::{Claim, Claims};
use crate::evidence::{Effort, Evidence};
use crate::scores::{Scores, Set};
use crate::symmetry::{Classes, Symmetry, standard_form};
use crate::tally::{Tally, fitting};
use crate::{argument, bags, reach};

fn board(n_tiles: usize, max_tile: usize) -> Scores {
    Scores::new(Rules::new(n_tiles, max_tile).unwrap())
}

/// Four and five tiles have loops of their own. 5x4 has bags of several blocks, and 2x9 has several
/// rows of bags. 2x18 and 5x4 have counts that do not fit in a byte.
fn boards() -> Vec<Scores> {
    let sizes = [(1, 5), (2, 9), (2, 18), (3, 4), (4, 4), (5, 3), (5, 4), (7, 2)];
    let distinct = Scores::new(Rules::new(4, 5).unwrap().without_repeats().unwrap());
    sizes.into_iter().map(|(n, m)| board(n, m)).chain([distinct]).collect()
}

/// The whole board, and the parts that a few guesses leave of it and of its biggest part.
fn sets(scores: &Scores) -> BTreeSet<Set> {
    let all = scores.everything();
    let mut sets = BTreeSet::from([all.clone()]);
    for guess in [all.len() / 3, all.len() / 2] {
        let first: Vec<Set> = parts(scores, &all, guess).into_values().collect();
        let biggest = first.iter().max_by_key(|part| part.len()).unwrap();
        sets.extend(parts(scores, biggest, guess / 2).into_values());
        sets.extend(first);
    }
    sets
}

fn parts(scores: &Scores, set: &[u16], guess: usize) -> BTreeMap<Score, Set> {
    let mut parts = BTreeMap::<Score, Set>::new();
    for &secret in set.iter().filter(|&&secret| usize::from(secret) != guess) {
        let score = score(&scores.sequences[usize::from(secret)], &scores.sequences[guess]);
        parts.entry(score).or_default().push(secret);
    }
    parts
}

fn reach_of_guess(scores: &Scores, set: &[u16], guess: usize) -> Reach {
    let width = parts(scores, set, guess).len() as u8;
    Reach { width, merit: width + 2 * u8::from(set.contains(&(guess as u16))) }
}

fn true_reach(scores: &Scores, set: &[u16]) -> Reach {
    let all: Vec<Reach> =
        (0..scores.sequences.len()).map(|guess| reach_of_guess(scores, set, guess)).collect();
    let most = |number: fn(&Reach) -> u8| all.iter().map(number).max().unwrap();
    Reach { width: most(|it| it.width), merit: most(|it| it.merit) }
}

/// Every guess, with the number of its bag.
fn guesses(scores: &Scores) -> impl Iterator<Item = (usize, usize)> {
    scores.bags.iter().enumerate().flat_map(|(bag, blocks)| {
        blocks.iter().flat_map(|block| block.guesses.clone()).map(move |guess| (bag, guess))
    })
}

fn claim(set: &[u16], bound: Cost) -> Claim {
    Claim { line: 0, set: set.to_vec(), bound, symmetries: Vec::new() }
}

#[test]
fn every_guess_is_in_one_block_of_one_bag() {
    for scores in boards() {
        let listed = guesses(&scores).map(|(_, guess)| scores.sequences[guess]);
        let mut listed: Vec<_> = listed.collect();
        listed.sort();
        assert!(listed.into_iter().eq(scores.rules.secrets()), "{}", scores.rules);
        assert_eq!(scores.everything().len(), scores.sequences.len());
    }
}

#[test]
fn a_tally_agrees_with_the_scoring_rule() {
    for scores in boards() {
        let mut tally = Tally::new(&scores);
        for set in sets(&scores) {
            for block in scores.bags.iter().flatten() {
                for split in tally.splits(&set, block) {
                    let mut found = BTreeSet::new();
                    for (kind, size) in split.sizes().enumerate() {
                        let mut part = Set::new();
                        split.list_part(kind, &mut part);
                        assert_eq!(usize::from(size), part.len().min(255));
                        found.extend((size > 0).then_some(part));
                    }
                    assert_eq!(found, parts(&scores, &set, split.guess).into_values().collect());
                    assert_eq!(split.wastes_a_turn(), found.contains(&set));
                }
            }
        }
    }
}

#[test]
fn a_turn_leaves_the_secrets_that_give_its_score() {
    for scores in boards() {
        let (all, n_tiles) = (scores.everything(), scores.rules.n_tiles());
        for guess in (0..all.len()).step_by(37) {
            let mut parts = parts(&scores, &all, guess);
            parts.insert(Score { farnarkles: n_tiles, arkles: 0 }, vec![guess as u16]);
            for farnarkles in 0..n_tiles + 2 {
                for score in (0..n_tiles + 2).map(|arkles| Score { farnarkles, arkles }) {
                    let found = fitting(&scores, &all, scores.sequences[guess], score);
                    assert_eq!(found, parts.remove(&score).unwrap_or_default());
                }
            }
        }
    }
}

#[test]
fn the_two_bounds_give_what_the_docs_work_out() {
    let reach = |width, merit| Reach { width, merit };
    assert_eq!(reach(13, 15).bound(20), 45);
    assert_eq!(reach(9, 11).bound(20), 49);
    assert_eq!(reach(9, 10).bound(20), 50);
    assert_eq!(reach(1, 3).bound(4), 1 + 2 + 3 + 4);
    assert_eq!(reach(2, 4).bound(8), 1 + 2 * 2 + 4 * 3 + 4);
    assert_eq!([0, 1, 2].map(|size| Reach::ANY.bound(size)), [0, 1, 3]);
}

#[test]
fn no_way_of_sharing_secrets_among_sets_beats_their_bound() {
    for width in 1..6 {
        for reach in (width..=width + 2).map(|merit| Reach { width, merit }) {
            for size in 0..40 {
                let shared = (0..=size).map(|first| reach.bound(first) + reach.bound(size - first));
                assert!(reach.bound_for_sets(size, 2) <= shared.min().unwrap());
                assert!(reach.bound(size) < reach.bound(size + 1));
            }
        }
    }
}

#[test]
fn what_is_said_of_a_bag_holds_for_each_of_its_guesses() {
    for scores in boards() {
        for set in sets(&scores) {
            let reach = true_reach(&scores, &set);
            let ceilings = bags::ceilings(&scores, &set);
            let bounds = bags::bounds_by_bag(&scores, &set, reach);
            for (bag, guess) in guesses(&scores) {
                assert!(reach_of_guess(&scores, &set, guess).merit <= ceilings[bag]);
                let parts = parts(&scores, &set, guess).into_values();
                let by_sizes: Cost = parts.map(|part| reach.bound(part.len())).sum();
                assert!(bounds[bag] <= set.len() as Cost + by_sizes);
            }
        }
    }
}

#[test]
fn a_reach_is_true_wherever_its_search_stops_and_exact_if_it_goes_on() {
    for scores in boards() {
        let mut tally = Tally::new(&scores);
        let of_board = true_reach(&scores, &scores.everything());
        for set in sets(&scores) {
            let truth = true_reach(&scores, &set);
            for outer in [Reach::ANY, of_board, truth] {
                for blocks in [0, 1, 2, 5, 12, usize::MAX] {
                    let found = reach::narrowed(&set, outer, &mut tally, |_, n| n >= blocks);
                    assert!(found.width >= truth.width && found.merit >= truth.merit);
                }
                let found = reach::narrowest(&set, outer, &mut tally);
                assert_eq!(found.bound(set.len()), truth.bound(set.len()));
            }
        }
    }
}

#[test]
fn no_effort_finds_more_than_a_sets_reach_and_its_claim_give() {
    for scores in boards() {
        let outer = true_reach(&scores, &scores.everything());
        for set in sets(&scores) {
            let free = true_reach(&scores, &set).bound(set.len());
            for claimed in [0, free + 2] {
                let mut claims = Claims::default();
                claims.add(&scores, claim(&set, claimed));
                let mut evidence = Evidence::new(&scores, &claims);
                let mut bound = |effort, wanted| evidence.bound(&set, outer, effort, wanted);
                for wanted in [0, free, free + 1] {
                    assert!(bound(Effort::Limited { blocks: 3 }, wanted) <= free);
                }
                assert_eq!(bound(Effort::Limited { blocks: usize::MAX }, free), free);
                assert_eq!(bound(Effort::ClaimOnly, 0), claimed.max(outer.bound(set.len())));
                // The second time, it is remembered.
                assert_eq!([(); 2].map(|()| bound(Effort::Best, 0)), [claimed.max(free); 2]);
            }
        }
    }
}

#[test]
fn a_claim_serves_its_sets_images_and_only_the_strongest_is_kept() {
    let scores = board(3, 4);
    let after = |guess| {
        let score = Score { farnarkles: 1, arkles: 0 };
        fitting(&scores, &scores.everything(), scores.rules.parse(guess).unwrap(), score)
    };
    let [set, image, other] = ["1 1 2", "4 3 3", "1 2 3"].map(after);
    let mut claims = Claims::default();
    for (set, bound) in [(&other, 5), (&set, 7), (&image, 8), (&set, 7)] {
        claims.add(&scores, claim(set, bound));
    }
    let kept = (0..claims.count()).map(|place| claims.get(&scores, place));
    let kept: Vec<_> = kept.map(|claim| (claim.set, claim.bound)).collect();
    assert_eq!(kept, [(other.clone(), 5), (image.clone(), 8)]);
    let claimed = |set: &Set| claims.bound(&standard_form(&scores, set));
    assert_eq!([&set, &image, &other, &scores.everything()].map(claimed), [8, 8, 5, 0]);
}

#[test]
fn a_claim_is_checked_on_the_very_set_that_it_was_made_about() {
    for scores in boards() {
        for set in sets(&scores) {
            let mut claims = Claims::default();
            claims.add(&scores, claim(&set, 1));
            assert_eq!(claims.get(&scores, 0).set, set, "{}", scores.rules);
        }
    }
}

/// A set's images are split in the same ways as it is, though by other guesses.
#[test]
fn a_standard_form_splits_as_its_set_does() {
    for scores in [board(2, 9), board(3, 4), board(5, 3)] {
        let splits = |set: &[u16]| {
            let sizes = |guess| -> Vec<(Score, usize)> {
                let parts = parts(&scores, set, guess).into_iter();
                parts.map(|(score, part)| (score, part.len())).collect()
            };
            let mut splits: Vec<_> = (0..scores.sequences.len()).map(sizes).collect();
            splits.sort();
            splits
        };
        for set in sets(&scores) {
            assert_eq!(splits(&standard_form(&scores, &set)), splits(&set));
        }
    }
}

#[test]
fn one_guess_of_each_class_is_left_to_be_checked() {
    let scores = board(3, 3);
    let symmetry = |positions: [u8; 3], tiles: [u8; 3]| Symmetry::new(&positions, &tiles);
    let symmetries = [
        symmetry([2, 3, 1], [1, 2, 3]),
        symmetry([1, 2, 3], [2, 3, 1]),
        symmetry([2, 1, 3], [1, 2, 3]),
    ];
    let all = scores.everything();
    for order in [all.clone(), all.iter().rev().copied().collect()] {
        let mut classes = Classes::of(&scores, &all, &symmetries).unwrap();
        assert!(!classes.are_known_to_have_lower(0..2));
        let left = order.into_iter().map(usize::from).filter(|&guess| !classes.has_lower(guess));
        let left: BTreeSet<String> = left.map(|it| scores.sequences[it].to_string()).collect();
        assert!(left.iter().eq(["1 1 1", "1 1 2", "1 1 3", "1 2 3"]), "{left:?}");
        for guess in 1..all.len() {
            let both = classes.has_lower(guess - 1) && classes.has_lower(guess);
            assert_eq!(classes.are_known_to_have_lower(guess - 1..guess + 1), both);
        }
    }
    // Only the renaming moves these secrets, wherever it stands in the list.
    let ones = [scores.place([1, 1, 1].into_iter())];
    let lists = [&symmetries[..1], &symmetries[..2], &symmetries[1..], &symmetries[..]];
    for (list, holds) in zip(lists, [true, false, false, false]) {
        assert_eq!(Classes::of(&scores, &ones, list).is_some(), holds);
    }
}

/// The definition takes no shortcut and has no tuning, so neither of those changes a verdict.
#[test]
fn a_claim_holds_just_when_every_guess_reaches_it() {
    for scores in boards() {
        let claims = Claims::default();
        let mut evidence = Evidence::new(&scores, &claims);
        for set in sets(&scores) {
            let mut least = Cost::MAX;
            for guess in 0..scores.sequences.len() {
                let parts = parts(&scores, &set, guess);
                if parts.values().all(|part| *part != set) {
                    let bounds = parts.values().map(|part| evidence.best_bound(part, Reach::ANY));
                    least = least.min(set.len() as Cost + bounds.sum::<Cost>());
                }
            }
            let holds = |bound| {
                argument::check(&claim(&set, bound), &mut Evidence::new(&scores, &claims)).is_ok()
            };
            assert_eq!([least, least + 1].map(holds), [true, false], "{}", scores.rules);
        }
    }
}
