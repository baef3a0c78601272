//! Ranking the entrants from the results of their games.
//!
//! Everyone played the same secrets, so two entrants are compared game by game, which cancels the
//! luck of the draw. Going down the table, an entrant shares the rank of the one that leads its
//! group, unless the difference between the two is significant.
//!
//! Sorting picks the widest gaps out of all the pairs, so the chance of a false difference is shared
//! among all the pairs, by Bonferroni's rule. Equally good players are then split in at most one
//! tournament of twenty, however many there are.

use std::collections::BTreeMap;
use std::iter::zip;
use std::time::Duration;

use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::journal::Record;
use crate::{Entrant, GameResult, Loss};

/// The chance of a wrong claim that we accept.
const RISK: f64 = 0.05;

/// One row of the leaderboard.
#[derive(Clone, Debug)]
pub struct Standing {
    /// Its place in the list of entrants.
    pub entrant: usize,
    /// From 1. An unofficial entrant has none, and nor has one that never won.
    pub rank: Option<usize>,
    /// Whether another entrant has the same rank.
    pub tied: bool,
    /// How many games it played.
    pub games: usize,
    /// Its turns, penalties included.
    pub total: usize,
    /// Half the width of the 95% confidence interval of its mean. One game gives none.
    pub margin: Option<f64>,
    /// Its worst game, as the turns that it counted as and its round, from 1.
    pub worst: (usize, usize),
    /// How many games it won on turn 1, on turn 2, and so on.
    pub histogram: Vec<usize>,
    /// For each way that it lost, the rounds where it did.
    pub losses: BTreeMap<Loss, Vec<usize>>,
    /// The CPU time of all its games.
    pub cpu: Duration,
}

/// An entrant that never got to play.
#[derive(Clone, Debug)]
pub struct Unranked {
    /// Its place in the list of entrants.
    pub entrant: usize,
    /// Why not.
    pub reason: String,
}

impl Standing {
    /// Its turns per game.
    pub fn mean(&self) -> f64 {
        self.total as f64 / self.games as f64
    }

    /// How many games it lost.
    pub fn failures(&self) -> usize {
        self.losses.values().map(Vec::len).sum()
    }
}

/// Ranks the entrants. Equal totals go in the order of `names`. If the rounds were `exhaustive`,
/// there was no luck, and any difference is real.
pub fn standings(
    entrants: &[Entrant],
    names: &[String],
    records: &[Record],
    exhaustive: bool,
) -> (Vec<Standing>, Vec<Unranked>) {
    let margin = |values: Vec<f64>| if exhaustive { Some(0.0) } else { margin(&values, RISK) };
    let turns = |entrant: usize| records[entrant].games.iter().map(|game| game.turns as f64);
    let (mut table, mut unranked) = (Vec::new(), Vec::new());
    for (entrant, record @ Record { games, excuse, .. }) in records.iter().enumerate() {
        if record.never_started() {
            unranked.push(Unranked { entrant, reason: excuse.clone().unwrap_or_default() });
        } else {
            table.push(summary(entrant, games, margin(turns(entrant).collect())));
        }
    }
    table.sort_by_key(|row| (row.total, &names[row.entrant]));
    unranked.sort_by_key(|row| &names[row.entrant]);

    let competes =
        |row: &Standing| entrants[row.entrant].is_official() && row.failures() < row.games;
    let official: Vec<usize> = (0..table.len()).filter(|&row| competes(&table[row])).collect();
    let n_pairs = official.len() * official.len().saturating_sub(1) / 2;
    let mut leader = 0;
    for (place, &row) in official.iter().enumerate() {
        let (first, this) = (&table[official[leader]], &table[row]);
        let differences: Vec<f64> =
            zip(turns(this.entrant), turns(first.entrant)).map(|(a, b)| a - b).collect();
        let is_behind = exhaustive || is_above_zero(&differences, RISK / n_pairs.max(1) as f64);
        // Equal totals are never told apart, however steady each one's difference from the leader.
        if is_behind && this.total != table[official[place.saturating_sub(1)]].total {
            leader = place;
        }
        table[row].rank = Some(leader + 1);
        if leader < place {
            (table[row].tied, table[official[leader]].tied) = (true, true);
        }
    }
    (table, unranked)
}

fn summary(entrant: usize, games: &[GameResult], margin: Option<f64>) -> Standing {
    let (mut histogram, mut losses) = (Vec::new(), BTreeMap::<Loss, Vec<usize>>::new());
    for (round, game) in (1..).zip(games) {
        match game.loss {
            Some(loss) => losses.entry(loss).or_default().push(round),
            None => {
                histogram.resize(histogram.len().max(game.turns), 0);
                histogram[game.turns - 1] += 1;
            }
        }
    }
    let worst = (1..)
        .zip(games)
        .map(|(round, game)| (game.turns, round))
        .min_by_key(|&(turns, _)| std::cmp::Reverse(turns));
    Standing {
        entrant,
        rank: None,
        tied: false,
        games: games.len(),
        total: games.iter().map(|game| game.turns).sum(),
        margin,
        worst: worst.unwrap_or_default(),
        histogram,
        losses,
        cpu: games.iter().map(|game| Duration::from_micros(game.cpu_us)).sum(),
    }
}

/// Whether the mean is above zero by more than luck would put it, but for a chance of `risk`.
fn is_above_zero(values: &[f64], risk: f64) -> bool {
    // A few games can all go one way by luck, and then look perfectly steady to a t-test.
    let n_unequal = values.iter().filter(|&&value| value != 0.0).count();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    0.5_f64.powi(n_unequal as i32 - 1) <= risk
        && margin(values, risk).is_some_and(|margin| mean > margin)
}

/// Half the width of Student's confidence interval for the mean of `values`.
fn margin(values: &[f64], risk: f64) -> Option<f64> {
    let n = values.len() as f64;
    let t = StudentsT::new(0.0, 1.0, n - 1.0).ok()?.inverse_cdf(1.0 - risk / 2.0);
    let mean = values.iter().sum::<f64>() / n;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0);
    Some(t * (variance / n).sqrt())
}

#[cfg(test)]
mod tests {
    use farnarkle_random::generator;
    use rand_distr::{Binomial, Distribution};

    use super::*;

    fn ranks(games: &[&[usize]], exhaustive: bool) -> Vec<(usize, bool)> {
        let entrant =
            |_| Entrant::new(String::new(), crate::entrant::Kind::Absent(String::new()), []);
        let entrants: Vec<Entrant> = games.iter().map(entrant).collect();
        let record = |turns: &&[usize]| Record {
            games: turns.iter().map(|&turns| GameResult { turns, loss: None, cpu_us: 0 }).collect(),
            ..Record::default()
        };
        let records: Vec<Record> = games.iter().map(record).collect();
        let (table, _) =
            standings(&entrants, &vec![String::new(); games.len()], &records, exhaustive);
        table.iter().map(|row| (row.rank.unwrap(), row.tied)).collect()
    }

    #[test]
    fn the_margin_is_students() {
        // The standard deviation is 1.5811, and t for four degrees of freedom is 2.7764.
        assert!((margin(&[1.0, 2.0, 3.0, 4.0, 5.0], RISK).unwrap() - 1.9632).abs() < 1e-3);
        assert_eq!(margin(&[5.0], RISK), None);
    }

    #[test]
    fn luck_is_a_tie_and_a_steady_difference_is_not() {
        let games: [&[usize]; 3] = [&[2, 9, 4, 7], &[7, 4, 9, 3], &[3, 10, 5, 8]];
        assert_eq!(ranks(&games, false), [(1, true); 3]);
        let longer = games.map(|turns| turns.repeat(3));
        assert_eq!(
            ranks(&longer.each_ref().map(Vec::as_slice), false),
            [(1, true), (1, true), (3, false)]
        );
        assert_eq!(ranks(&games, true), [(1, false), (2, false), (3, false)]);
        assert_eq!(ranks(&[&[1, 2], &[2, 1]], true), [(1, true), (1, true)]);
    }

    #[test]
    fn ten_equal_players_are_split_in_at_most_one_tournament_of_twenty() {
        let (mut generator, turns) = (generator(Some(1)), Binomial::new(8, 0.55).unwrap());
        for rounds in [2, 10, 100] {
            let mut is_split = || {
                let mut player = || {
                    turns
                        .sample_iter(&mut generator)
                        .take(rounds)
                        .map(|it| it as usize + 1)
                        .collect()
                };
                let games: [Vec<usize>; 10] = std::array::from_fn(|_| player());
                ranks(&games.each_ref().map(Vec::as_slice), false).iter().any(|&(rank, _)| rank > 1)
            };
            assert!((0..400).filter(|_| is_split()).count() <= 20, "{rounds} rounds");
        }
    }
}
