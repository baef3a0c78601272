//! The secrets that fit a history: counted exactly and numbered, without being listed. 8x16 has 4.3
//! billion secrets, but only 65,536 left halves and as many right halves.
//!
//! A left and a right half make a candidate when two things hold.
//!
//! - Their farnarkles add up to each turn's. Halves get the same *label* exactly when they do.
//! - Their matches are right for each turn. That depends only on which tiles each half has, in any
//!   order, so it is settled once for each pair of *bags* of tiles.

use std::iter::zip;
use std::ops::Range;
use std::sync::Arc;

use farnarkle_core::{Rules, Tiles, Turn};

use crate::cache::Cache;
use crate::halves::{Counts, Halves, counts, sides};

const MOST_HALVES: u128 = 1 << 16;
const MOST_BAG_PAIRS: u128 = 1 << 24;
/// A running count is kept every this many right bags, for [`Candidates::get`] to start from.
const STRETCH: usize = 32;

/// Halves, as (label, half).
type Labelled = Vec<(u32, u32)>;

/// The secrets that fit a history, in a fixed order.
pub struct Candidates {
    rules: Rules,
    halves: Arc<[Halves; 2]>,
    /// For each bag of each side, its halves that have a partner, sorted.
    labelled: [Vec<Labelled>; 2],
    /// Each stretch of right bags that makes candidates with some left bag.
    stretches: Vec<Stretch>,
    count: u64,
}

struct Stretch {
    /// How many candidates come before it.
    before: u64,
    left: u16,
    first_right: u16,
    /// One bit for each right bag that makes any.
    rights: u32,
}

impl Candidates {
    /// Whether the board is small enough. Every board up to 8x16 is.
    pub fn supports(rules: Rules) -> bool {
        let max_tile = u128::from(rules.max_tile());
        let bags = |len: usize| (0..len as u128).fold(1, |bags, i| bags * (max_tile + i) / (i + 1));
        let [left, right] = sides(rules).map(|side| side.len());
        max_tile.pow(right as u32) <= MOST_HALVES && bags(left) * bags(right) <= MOST_BAG_PAIRS
    }

    /// The candidates on a board that it [supports](Candidates::supports), after guesses of that
    /// board.
    pub fn new(rules: Rules, history: &[Turn]) -> Candidates {
        static HALVES: Cache<[Halves; 2]> = Cache::new();
        let halves = HALVES.get(rules, || sides(rules).map(|side| Halves::new(rules, side)));
        let (labelled, n_labels) = label(&halves, history);
        let mut candidates =
            Candidates { rules, halves, labelled, stretches: Vec::new(), count: 0 };
        candidates.join(history, n_labels);
        candidates
    }

    /// How many secrets fit.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Every candidate, in counting order.
    pub fn list(&self) -> Vec<Tiles> {
        let mut list = self.spread(self.count);
        list.sort_unstable();
        list
    }

    /// At most `most` candidates, evenly spread.
    pub fn spread(&self, most: u64) -> Vec<Tiles> {
        let size = most.min(self.count);
        (0..size).filter_map(|slice| self.get(slice * self.count / size)).collect()
    }

    /// The candidate with this number, from 0.
    pub fn get(&self, number: u64) -> Option<Tiles> {
        let stretch = &self.stretches
            [self.stretches.partition_point(|it| it.before <= number).checked_sub(1)?];
        let mut skip = (number - stretch.before) as usize;
        for right in (0..STRETCH).filter(|bit| stretch.rights >> bit & 1 == 1) {
            let mut rights = self.labelled[1][usize::from(stretch.first_right) + right].as_slice();
            for lefts in self.labelled[0][usize::from(stretch.left)].chunk_by(|a, b| a.0 == b.0) {
                rights = &rights[rights.partition_point(|it| it.0 < lefts[0].0)..];
                let partners = rights.partition_point(|it| it.0 == lefts[0].0);
                if skip < lefts.len() * partners {
                    let (left, right) = (lefts[skip / partners].1, rights[skip % partners].1);
                    let tiles =
                        [self.halves[0].get(left as usize), self.halves[1].get(right as usize)];
                    return self.rules.tiles(&tiles.concat()).ok();
                }
                skip -= lefts.len() * partners;
            }
        }
        None
    }

    fn join(&mut self, history: &[Turn], n_labels: usize) {
        let [lefts, rights] = &*self.halves;
        let run = |run: &[(u32, u32)]| (run[0].0 as usize, run.len() as u32);
        let runs = |bag: &Vec<(u32, u32)>| bag.chunk_by(|a, b| a.0 == b.0).map(run).collect();
        let right_runs: Vec<Vec<(usize, u32)>> = self.labelled[1].iter().map(runs).collect();
        let usable: Vec<u8> = right_runs.iter().map(|runs| u8::from(!runs.is_empty())).collect();
        let turns: Vec<(Counts, usize)> = history
            .iter()
            .map(|turn| {
                (counts(&turn.guess), turn.score.farnarkles.saturating_add(turn.score.arkles))
            })
            .collect();

        let mut with_label = vec![0_u32; n_labels];
        for (left, halves) in
            self.labelled[0].iter().enumerate().filter(|(_, halves)| !halves.is_empty())
        {
            let partners = rights.partners(&lefts.bags[left].0, &turns, self.rules, usable.clone());
            halves.iter().for_each(|&(label, _)| with_label[label as usize] += 1);
            for (first, partners) in zip((0..).step_by(STRETCH), partners.chunks(STRETCH)) {
                if partners.iter().fold(0, |any, partner| any | partner) == 0 {
                    continue;
                }
                let mut stretch = Stretch {
                    before: self.count,
                    left: left as u16,
                    first_right: first as u16,
                    rights: 0,
                };
                let mut bits = partners
                    .iter()
                    .rev()
                    .fold(0_u32, |bits, &partner| bits << 1 | u32::from(partner));
                while bits != 0 {
                    let bit = bits.trailing_zeros();
                    bits &= bits - 1;
                    let made: u32 = right_runs[first + bit as usize]
                        .iter()
                        .map(|&(label, count)| with_label[label] * count)
                        .sum();
                    self.count += u64::from(made);
                    stretch.rights |= u32::from(made > 0) << bit;
                }
                self.stretches.extend((stretch.rights != 0).then_some(stretch));
            }
            halves.iter().for_each(|&(label, _)| with_label[label as usize] = 0);
        }
    }
}

/// Labels the halves, one turn at a time: a label splits by how many farnarkles the right half has,
/// or the left half lacks. Returns each side's bags, and the number of labels.
fn label(halves: &[Halves; 2], history: &[Turn]) -> ([Vec<Labelled>; 2], usize) {
    let all = |side: &Halves| {
        (0..side.bags.last().map_or(0, |(_, range)| range.end) as u32)
            .map(|half| (0, half))
            .collect()
    };
    let mut alive: [Vec<(u32, u32)>; 2] = [all(&halves[0]), all(&halves[1])];
    let (mut n_labels, splits) = (1, halves[1].positions.len() + 1);
    for turn in history {
        let farnarkles = |side: &Halves, half: u32| {
            zip(side.get(half as usize), &turn.guess[side.positions.clone()])
                .filter(|(a, b)| a == b)
                .count()
        };
        let mut new_labels = vec![None; n_labels * splits];
        n_labels = 0;
        for (label, half) in &mut alive[1] {
            let slot = &mut new_labels[*label as usize * splits + farnarkles(&halves[1], *half)];
            *label = *slot.get_or_insert_with(|| {
                n_labels += 1;
                n_labels as u32 - 1
            });
        }
        let mut is_wanted = vec![false; n_labels];
        alive[0].retain_mut(|(label, half)| {
            let lacking = turn
                .score
                .farnarkles
                .checked_sub(farnarkles(&halves[0], *half))
                .filter(|&lacking| lacking < splits);
            let new = lacking.and_then(|lacking| new_labels[*label as usize * splits + lacking]);
            new.map(|new| (*label, is_wanted[new as usize]) = (new, true)).is_some()
        });
        alive[1].retain(|&(label, _)| is_wanted[label as usize]);
    }

    let by_bag = |side: usize| {
        let mut rest = alive[side].as_slice();
        let bag = |(_, range): &(Counts, Range<usize>)| {
            let mut bag =
                rest[..rest.partition_point(|&(_, half)| (half as usize) < range.end)].to_vec();
            rest = &rest[bag.len()..];
            bag.sort_unstable();
            bag
        };
        halves[side].bags.iter().map(bag).collect()
    };
    ([by_bag(0), by_bag(1)], n_labels)
}

#[cfg(test)]
mod tests {
    use farnarkle_random::{create_random_tiles, generator};
    use farnarkle_score::{fits, score};

    use super::*;

    #[test]
    fn candidates_are_exactly_the_secrets_that_fit() {
        let board = |n_tiles, max_tile| Rules::new(n_tiles, max_tile).unwrap();
        let mut generator = generator(Some(1));
        for rules in [
            board(1, 5),
            board(3, 1),
            board(4, 8),
            board(5, 4),
            board(10, 2),
            board(5, 7).without_repeats().unwrap(),
        ] {
            for game in 0..12 {
                let mut draw = || create_random_tiles(rules, &mut generator);
                let (secret, mut history) = (draw(), Vec::new());
                for _ in 0..5 {
                    let expected: Vec<Tiles> =
                        rules.secrets().filter(|secret| fits(secret, &history)).collect();
                    let candidates = Candidates::new(rules, &history);
                    assert_eq!(
                        (candidates.count(), candidates.list()),
                        (expected.len() as u64, expected)
                    );
                    assert_eq!(candidates.get(candidates.count()), None);
                    // Every third game has a liar for an Arkle Master.
                    let (guess, hidden) = (draw(), if game % 3 == 0 { draw() } else { secret });
                    history.push(Turn { guess, score: score(&hidden, &guess) });
                }
            }
        }
    }

    #[test]
    fn the_biggest_board_is_counted_exactly() {
        let rules = Rules::new(8, 16).unwrap();
        let turn =
            Turn { guess: rules.parse("1 1 2 2 3 3 4 4").unwrap(), score: crate::score_of(0) };
        assert!(Candidates::supports(rules) && !Candidates::supports(Rules::new(8, 17).unwrap()));
        assert_eq!(Candidates::new(rules, &[]).count(), 1 << 32);
        assert_eq!(Candidates::new(rules, &[turn]).count(), 12_u64.pow(8));
    }
}
