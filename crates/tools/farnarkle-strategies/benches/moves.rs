//! One move of `best` on 8x16, after the kinds of history that make it work hardest.

use farnarkle_core::{Rules, Turn};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::score;
use farnarkle_strategies::Strategy;
use rand::seq::SliceRandom;

fn main() {
    divan::main();
}

fn bench_move(bencher: divan::Bencher, turns: usize, mut guess: impl FnMut(Rules) -> Vec<u8>) {
    let rules = Rules::new(8, 16).unwrap();
    let secret = rules.parse("1 2 3 9 10 11 12 12").unwrap();
    let guesses = (0..turns).map(|_| rules.tiles(&guess(rules)).unwrap());
    let history: Vec<Turn> =
        guesses.map(|guess| Turn { guess, score: score(&secret, &guess) }).collect();
    bencher.bench_local(|| Strategy::Best.guess(rules, &history).unwrap());
}

#[divan::bench(args = [0, 1, 2, 4, 8, 100], sample_count = 3)]
fn after_random_guesses(bencher: divan::Bencher, turns: usize) {
    let mut generator = generator(Some(1));
    bench_move(bencher, turns, |rules| create_random_tiles(rules, &mut generator).to_vec());
}

/// These say much about positions and little about which tiles there are.
#[divan::bench(args = [2, 4, 8, 16, 100], sample_count = 3)]
fn after_shuffles_of_one_guess(bencher: divan::Bencher, turns: usize) {
    let (mut generator, mut tiles) = (generator(Some(1)), vec![1, 2, 3, 4, 5, 6, 7, 8]);
    bench_move(bencher, turns, |_| {
        tiles.shuffle(&mut generator);
        tiles.clone()
    });
}

#[divan::bench(args = [1, 100], sample_count = 3)]
fn after_useless_guesses(bencher: divan::Bencher, turns: usize) {
    bench_move(bencher, turns, |_| vec![16; 8]);
}
