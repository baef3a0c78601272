//! Trying a player: on histories that leave it no choice, and on whole games.

use std::io;
use std::sync::OnceLock;

use farnarkle_core::{MAX_TURNS, Rules, Tiles, Turn, lab_board};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_score::score;
use farnarkle_submission::{Foul, PlayerProcess};
use farnarkle_transcript::excerpt;

use super::sample;
use crate::compare::ended_badly;
use crate::report::Failure;
use crate::suite::{Check, Setup, Trial, in_language};

/// The most turns of a history that a failure shows.
const TURNS_SHOWN: usize = 12;

const MID_GAME: [&str; 2] = [
    "This test starts in the middle of a game: it calls your function once, with guesses that it did not\n\
     make. So a static or global variable holds nothing from the earlier turns. Work from the arguments.\n",
    "This test starts in the middle of a game: it calls your function once, with guesses that it did not\n\
     make. So a static holds nothing from the earlier turns. Work from the history.\n",
];

/// Histories that only one secret fits, made once for the whole class.
pub(super) struct Puzzles {
    rules: Rules,
    all: OnceLock<Vec<(Tiles, Vec<Turn>)>>,
}

impl Puzzles {
    pub(super) fn new(rules: Rules) -> Puzzles {
        Puzzles { rules, all: OnceLock::new() }
    }

    pub(super) fn all(&self) -> &[(Tiles, Vec<Turn>)] {
        let puzzle = |(seed, secret)| (secret, pin_down(self.rules, secret, seed));
        self.all.get_or_init(|| (0..).zip(secrets(self.rules)).map(puzzle).collect())
    }
}

impl Check for Puzzles {
    fn command(&self) -> String {
        "histories that one secret fits".to_owned()
    }

    fn needs_time_to_think(&self) -> bool {
        true
    }

    fn run(&self, setup: Setup, focus: Option<usize>) -> io::Result<Trial> {
        for (number, &(secret, ref history)) in chosen(self.all(), focus) {
            let (guess, printed) =
                PlayerProcess::start(setup.job()?, self.rules)?.answer(history)?;
            let details = |printed: &[u8]| describe(secret, history, printed);
            let mut failure = match guess {
                Ok(guess) if guess == secret => continue,
                Ok(guess) => {
                    let miss = format!(
                        "Only {secret} fits those scores, and the player guessed {guess}.\n"
                    );
                    Failure::new("missed the only possible secret", details(&printed) + &miss)
                        .hint("Would your guess, if it were the secret, have given every one of those scores?")
                }
                Err(foul) => fouled(&foul, &printed, details),
            };
            failure.details += in_language(MID_GAME, setup.language);
            return Ok(Trial::failed(failure, number));
        }
        Ok(Trial::default())
    }
}

/// Whole games on this board.
pub(super) struct Games(pub(super) Rules);

impl Check for Games {
    fn command(&self) -> String {
        "whole games".to_owned()
    }

    fn needs_time_to_think(&self) -> bool {
        true
    }

    fn run(&self, setup: Setup, focus: Option<usize>) -> io::Result<Trial> {
        for (number, &secret) in chosen(&secrets(self.0), focus) {
            let game = PlayerProcess::start(setup.job()?, self.0)?
                .play(MAX_TURNS, |guess| score(&secret, guess))?;
            if let Some(foul) = &game.foul {
                let history: Vec<Turn> = game.moves.iter().map(|played| played.turn).collect();
                let failure =
                    fouled(foul, &game.printed, |printed| describe(secret, &history, printed));
                return Ok(Trial::failed(failure, number));
            }
        }
        Ok(Trial::default())
    }
}

/// Every case with its number, or only the one in `focus`.
fn chosen<T>(cases: &[T], focus: Option<usize>) -> impl Iterator<Item = (usize, &T)> {
    cases.iter().enumerate().filter(move |&(number, _)| focus.is_none_or(|only| only == number))
}

pub(super) fn secrets(rules: Rules) -> Vec<Tiles> {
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

fn fouled(foul: &Foul, printed: &[u8], details: impl Fn(&[u8]) -> String) -> Failure {
    let hint = match foul {
        Foul::Ended(ending) => return ended_badly(*ending, printed, details),
        Foul::Unset => {
            "Every element of guess needs a value before the function returns, on every turn."
        }
        Foul::Invalid(_) | Foul::NotStarted(_) => "Tiles go from 1 to MAX_TILE.",
        Foul::OutOfTurns(_) => "Does each guess make use of the scores so far?",
    };
    Failure::new(foul, details(printed)).hint(hint)
}
