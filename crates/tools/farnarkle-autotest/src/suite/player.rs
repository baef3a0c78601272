//! Trying a player: on histories that leave it no choice, and on whole games.

use std::io;

use farnarkle_core::{MAX_TURNS, Rules, Tiles, Turn, lab_board};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::score;
use farnarkle_submission::{Foul, PlayerProcess, Program};
use farnarkle_transcript::excerpt;

use super::sample;
use crate::compare::ended_badly;
use crate::report::Failure;

/// The most turns of a history that a failure shows.
const TURNS_SHOWN: usize = 12;

pub(super) fn one_secret_left(program: &Program, rules: Rules) -> io::Result<Option<Failure>> {
    for (seed, secret) in (0..).zip(secrets(rules)) {
        let history = pin_down(rules, secret, seed);
        let (guess, printed) = PlayerProcess::start(program.job()?, rules)?.answer(&history)?;
        let details = describe(secret, &history, &printed);
        match guess {
            Ok(guess) if guess == secret => {}
            Ok(guess) => {
                let details = format!(
                    "{details}Only {secret} fits those scores, and the player guessed {guess}.\n"
                );
                let hint = "Would your guess, if it were the secret, have given every one of those scores?";
                return Ok(Some(
                    Failure::new("missed the only possible secret", details).hint(hint),
                ));
            }
            Err(foul) => return Ok(Some(fouled(&foul, details))),
        }
    }
    Ok(None)
}

pub(super) fn whole_games(program: &Program, rules: Rules) -> io::Result<Option<Failure>> {
    for secret in secrets(rules) {
        let game = PlayerProcess::start(program.job()?, rules)?
            .play(MAX_TURNS, |guess| score(&secret, guess))?;
        if let Some(foul) = &game.foul {
            let history: Vec<Turn> = game.moves.iter().map(|played| played.turn).collect();
            return Ok(Some(fouled(foul, describe(secret, &history, &game.printed))));
        }
    }
    Ok(None)
}

fn secrets(rules: Rules) -> Vec<Tiles> {
    sample(rules, if rules == lab_board() { 16 } else { 6 })
}

/// Wrong guesses, each of which rules something out, until only `secret` fits.
fn pin_down(rules: Rules, secret: Tiles, seed: u64) -> Vec<Turn> {
    let mut generator = generator(Some(seed));
    let (mut history, mut left) = (Vec::new(), rules.secrets().collect::<Vec<_>>());
    while left.len() > 1 {
        let guess = create_random_tiles(rules, &mut generator);
        let turn = Turn { guess, score: score(&secret, &guess) };
        let fits = |other: &Tiles| score(other, &guess) == turn.score;
        if !turn.wins() && !left.iter().all(fits) {
            left.retain(fits);
            history.push(turn);
        }
    }
    history
}

fn describe(secret: Tiles, history: &[Turn], printed: &[u8]) -> String {
    let mut text = format!("The secret was {secret}, and it was turn {}.\n", history.len() + 1);
    for (number, Turn { guess, score }) in (1..).zip(history).take(TURNS_SHOWN) {
        text += &format!("    turn {number}: {guess} scored {score}\n");
    }
    if history.len() > TURNS_SHOWN {
        text += "    ...\n";
    }
    if !printed.is_empty() {
        text += &format!("The player printed:\n{}", excerpt(printed));
    }
    text
}

fn fouled(foul: &Foul, details: String) -> Failure {
    let hint = match foul {
        Foul::Ended(ending) => return ended_badly(*ending, details),
        Foul::Unset => {
            "Every element of guess needs a value before the function returns, on every turn."
        }
        Foul::Invalid(_) | Foul::NotStarted(_) => "Tiles go from 1 to MAX_TILE.",
        Foul::OutOfTurns(_) => "Does each guess make use of the scores so far?",
    };
    Failure::new(foul, details).hint(hint)
}
