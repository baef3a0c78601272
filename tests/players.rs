//! The strategies.

use farnarkle_core::{Rules, Score, Turn, play};
use farnarkle_player::{PlayerError, Strategy, conflicting_turns};
use farnarkle_score::score;

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).unwrap()
}

fn turn(guess: &str, farnarkles: usize, arkles: usize) -> Turn {
    Turn { guess: guess.parse().unwrap(), score: Score { farnarkles, arkles } }
}

/// The total and the worst of the games against every secret.
fn total_and_worst(strategy: Strategy, rules: Rules) -> (usize, usize) {
    let game = |secret| {
        play(|_, history| strategy.guess(rules, history), |guess| Ok(score(&secret, guess)))
    };
    let turns: Vec<usize> = rules.secrets().map(|secret| game(secret).unwrap()).collect();
    (turns.iter().sum(), turns.into_iter().max().unwrap())
}

#[test]
fn naive_has_the_totals_of_the_labs_sample() {
    assert_eq!(total_and_worst(Strategy::Naive, board(4, 8)), (29544, 11));
    assert_eq!(total_and_worst(Strategy::Naive, board(4, 6)), (7471, 9));
}

#[test]
fn naive_counts_with_the_first_tile_fastest() {
    let guess = Strategy::Naive.guess(board(4, 8), &[turn("1 1 1 1", 3, 0)]);
    assert_eq!(guess.unwrap().to_string(), "2 1 1 1");
}

#[test]
fn an_impossible_history_is_an_error_and_its_turns_are_named() {
    let history = [turn("1 1", 0, 0), turn("1 2", 1, 0), turn("2 2", 0, 0)];
    for strategy in Strategy::ALL {
        assert_eq!(strategy.guess(board(2, 2), &history), Err(PlayerError::NoSecretFits));
    }
    assert_eq!(conflicting_turns(board(2, 2), &history), Ok(vec![1, 3]));
    assert_eq!(conflicting_turns(board(2, 2), &history[..2]), Ok(vec![]));
}

#[test]
fn a_guess_from_another_board_is_an_error() {
    for strategy in Strategy::ALL {
        let error = strategy.guess(board(4, 8), &[turn("1 2 3", 0, 0)]).unwrap_err();
        assert_eq!(error.to_string(), "turn 1: found 3 tiles, expected 4");
    }
}
