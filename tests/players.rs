//! The strategies.

use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_player::{farnarkle_player, naive_player, splitting_player};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::{fits, score};
use farnarkle_strategies::{
    PlayerError, Secrets, Strategy, conflicting_turns, evaluate, is_best_optimal,
};

fn board(n_tiles: usize, max_tile: usize) -> Rules {
    Rules::new(n_tiles, max_tile).unwrap()
}

fn turn(guess: &str, farnarkles: usize, arkles: usize) -> Turn {
    Turn { guess: guess.parse().unwrap(), score: Score { farnarkles, arkles } }
}

/// How many turns a player takes to find the secret.
fn play(secret: &Tiles, player: impl Fn(&[Turn]) -> Result<Tiles, PlayerError>) -> usize {
    let mut history: Vec<Turn> = Vec::new();
    while !history.last().is_some_and(Turn::wins) {
        assert!(history.len() < 20, "{secret} was never found");
        let guess = player(&history).unwrap();
        history.push(Turn { guess, score: score(secret, &guess) });
    }
    history.len()
}

/// The total and the worst of the games against every secret.
fn total_and_worst(strategy: Strategy, rules: Rules) -> (usize, usize) {
    let game = |secret| play(&secret, |history| strategy.guess(rules, history));
    let turns: Vec<usize> = rules.secrets().map(game).collect();
    (turns.iter().sum(), turns.into_iter().max().unwrap())
}

#[test]
fn naive_has_the_totals_of_the_labs_sample() {
    assert_eq!(total_and_worst(Strategy::Naive, board(4, 8)), (29544, 11));
    assert_eq!(total_and_worst(Strategy::Naive, board(4, 6)), (7471, 9));
}

#[test]
fn the_plain_naive_player_makes_the_same_moves() {
    for rules in [board(3, 5), board(1, 3), board(3, 4).without_repeats().unwrap()] {
        for secret in rules.secrets() {
            let player = |history: &[Turn]| {
                assert_eq!(naive_player(rules, history), Strategy::Naive.guess(rules, history));
                naive_player(rules, history)
            };
            play(&secret, player);
        }
    }
    assert_eq!(naive_player(board(2, 2), &[turn("1 2", 1, 1)]), Err(PlayerError::NoSecretFits));
}

#[test]
fn the_splitting_player_makes_the_moves_of_knuth() {
    let some_of =
        |rules: Rules, step| rules.secrets().step_by(step).map(move |secret| (rules, secret));
    let small = [board(3, 5), board(1, 3), board(3, 4).without_repeats().unwrap()];
    for (rules, secret) in
        small.into_iter().flat_map(|rules| some_of(rules, 1)).chain(some_of(board(4, 8), 2500))
    {
        let player = |history: &[Turn]| {
            let guess = splitting_player(rules, history);
            assert_eq!(guess, Strategy::Knuth.guess(rules, history));
            guess
        };
        play(&secret, player);
    }
    assert_eq!(splitting_player(board(2, 2), &[turn("1 2", 1, 1)]), Err(PlayerError::NoSecretFits));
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

fn total(strategy: Strategy, rules: Rules) -> u64 {
    evaluate(strategy, rules, Secrets::All, |_| {}).unwrap().total()
}

#[test]
fn the_textbook_strategies_have_their_published_totals() {
    let totals = [Strategy::Knuth, Strategy::MostParts, Strategy::Entropy]
        .map(|strategy| total(strategy, board(4, 6)));
    assert_eq!(totals, [5801, 5668, 5722]);
}

#[test]
fn best_is_optimal_on_the_boards_that_it_has_a_book_for() {
    for (rules, expected) in [
        (board(4, 6), 5625),
        (board(4, 8), 20471),
        (board(4, 9), 34666),
        (board(4, 10), 55632),
        (board(4, 10).without_repeats().unwrap(), 26274),
        (board(4, 11), 85414),
        (board(4, 12), 126_470),
        (board(5, 8), 178_292),
    ] {
        let found = (total(Strategy::Best, rules), is_best_optimal(rules));
        assert_eq!(found, (expected, true), "{rules}");
    }
}

#[test]
fn best_is_not_called_optimal_on_a_board_that_only_resembles_a_solved_one() {
    for rules in [board(4, 7), board(6, 4), board(4, 8).without_repeats().unwrap()] {
        assert!(!is_best_optimal(rules), "{rules}");
    }
    assert!(total(Strategy::Best, board(4, 7)) > 11228);
}

#[test]
fn evaluating_gives_what_playing_each_game_gives() {
    for rules in [board(3, 5), board(1, 4), board(6, 2), board(3, 6).without_repeats().unwrap()] {
        for &strategy in Strategy::ALL {
            let result = evaluate(strategy, rules, Secrets::All, |_| {}).unwrap();
            assert_eq!(
                (result.total() as usize, result.worst()),
                total_and_worst(strategy, rules),
                "{strategy} on {rules}"
            );
        }
    }
}

#[test]
fn after_any_guesses_the_last_secret_is_played() {
    let (rules, mut generator) = (board(4, 8), generator(Some(1)));
    for _ in 0..40 {
        let (secret, mut history) = (create_random_tiles(rules, &mut generator), Vec::new());
        while rules.secrets().filter(|secret| fits(secret, &history)).count() > 1 {
            let guess = create_random_tiles(rules, &mut generator);
            history.push(Turn { guess, score: score(&secret, &guess) });
        }
        for strategy in Strategy::ALL {
            assert_eq!(strategy.guess(rules, &history), Ok(secret));
        }
    }
}

#[test]
fn best_wins_on_the_biggest_boards_and_always_moves_the_same_way() {
    for rules in [board(8, 16), board(16, 4), board(5, 32), board(8, 16).without_repeats().unwrap()]
    {
        let secret = create_random_tiles(rules, &mut generator(Some(1)));
        let player = |history: &[Turn]| {
            assert!(
                history.len() != 2
                    || farnarkle_player(rules, history) == farnarkle_player(rules, history)
            );
            farnarkle_player(rules, history)
        };
        play(&secret, player);
    }
}

#[test]
fn a_score_that_cannot_happen_fits_no_secret() {
    for (farnarkles, arkles) in [(3, 1), (5, 0), (0, 260), (usize::MAX, usize::MAX)] {
        for strategy in Strategy::ALL {
            let guess = strategy.guess(board(4, 8), &[turn("1 2 3 4", farnarkles, arkles)]);
            assert_eq!(guess, Err(PlayerError::NoSecretFits));
        }
    }
}
