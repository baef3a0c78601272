//! Testing a player in two ways: on turns that only one secret fits, and on whole games.

use std::io;
use std::sync::OnceLock;
use std::time::Duration;

use farnarkle_core::{MAX_TURNS, Rules, Tiles, Turn};
use farnarkle_lab::Language;
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_runner::Job;
use farnarkle_score::score;
use farnarkle_space::lab_board;
use farnarkle_submission::{Foul, Game, PlayerProcess};
use farnarkle_transcript::excerpt;

use super::sample;
use crate::compare::ended_badly;
use crate::failure::Failure;
use crate::suite::{Check, Setup, Trial};

/// The most turns of a history that a failure shows.
const TURNS_SHOWN: usize = 12;

const READS_AHEAD: &str = "your player reads turns that have not been played. Here those hold zeros, but in \
                           player_test they can hold anything, and with other numbers there it played \
                           differently. On turn n, only rows 0 to n - 2 have been played.";
/// The game that is played again, with other numbers in the turns that are still to come.
const REPLAYED_GAME: usize = 2;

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

    fn consider_variables(&self, variables: &str, failure: &mut Failure) {
        failure.asides += &format!(
            "This test starts in the middle of a game: it calls your function once, with guesses that it did\n\
             not make. So a static or global variable holds nothing from the earlier turns, and your file has {variables}.\n"
        );
    }

    fn run(&self, setup: Setup, focus: Option<usize>) -> io::Result<Trial> {
        for (number, &(secret, ref history)) in chosen(self.all(), focus) {
            let (guess, printed) =
                PlayerProcess::start(setup.job()?, self.rules)?.answer(history)?;
            let details = |printed: &[u8]| describe(secret, history, printed);
            let failure = match guess {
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

    fn run(&self, setup: Setup, focus: Option<usize>) -> io::Result<Trial> {
        let mut warning = None;
        for (number, &secret) in chosen(&secrets(self.0), focus) {
            let game = self.play(setup.job()?, secret)?;
            if let Some(foul) = &game.foul {
                let history: Vec<Turn> = game.moves.iter().map(|played| played.turn).collect();
                let failure =
                    fouled(foul, &game.printed, |printed| describe(secret, &history, printed));
                return Ok(Trial::failed(failure, number));
            } else if number == REPLAYED_GAME && self.reads_ahead(setup, secret, &game)? {
                warning = Some(READS_AHEAD.to_owned());
            }
        }
        Ok(Trial { warning, ..Trial::default() })
    }
}

impl Games {
    fn play(&self, job: Job, secret: Tiles) -> io::Result<Game> {
        PlayerProcess::start(job, self.0)?.play(MAX_TURNS, |guess| score(&secret, guess))
    }

    /// Whether the `game` goes differently when the rows of unplayed turns hold other numbers, and only then.
    fn reads_ahead(&self, setup: Setup, secret: Tiles, game: &Game) -> io::Result<bool> {
        if setup.language != Language::C || self.0 != lab_board() {
            return Ok(false);
        }
        let brief = setup.for_a_glimpse(4 * game.cpu + Duration::from_millis(200));
        let turns = |game: &Game| game.moves.iter().map(|played| played.turn).collect::<Vec<_>>();
        Ok(turns(&self.play(brief.job()?.env("AUTOTEST_JUNK", "1"), secret)?) != turns(game)
            && turns(&self.play(brief.job()?, secret)?) == turns(game))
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
    Failure { identity: foul.to_string(), ..Failure::new(foul, details(printed)).hint(hint) }
}
