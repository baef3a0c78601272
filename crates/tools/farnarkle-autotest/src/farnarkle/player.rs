//! Testing a player in two ways: on turns that only one secret fits, and on whole games.

use std::io;
use std::time::Duration;

use farnarkle_core::{MAX_TURNS, Rules, Tiles, Turn};
use farnarkle_lab::Language;
use farnarkle_lab::farnarkle::board_of;
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_runner::Job;
use farnarkle_score::score;
use farnarkle_space::lab_board;
use farnarkle_submission::{Foul, Game, PlayerProcess};
use farnarkle_transcript::Excerpt;

use super::boards::{PerBoard, sample};
use super::mistakes::{Case, Mistake};
use crate::failure::Failure;
use crate::failure::evidence::Run;
use crate::failure::symptom::Symptom;
use crate::run::compare::ended_badly;
use crate::run::setup::Setup;
use crate::run::trial::{Cases, Caveat, Trial};

/// The game that is played again, with other numbers in the turns that are still to come.
const REPLAYED_GAME: usize = 2;
/// A sample is the lowest secret and the highest.
const SAMPLE_SIZE: usize = 2;

/// A secret, and a history that only it fits.
type Puzzle = (Tiles, Vec<Turn>);

pub(super) fn puzzles(rules: Rules) -> &'static [Puzzle] {
    static PUZZLES: PerBoard<Vec<Puzzle>> = PerBoard::new();
    let puzzle = |(seed, secret)| (secret, pin_down(rules, secret, seed));
    PUZZLES.get(rules, || (0..).zip(secrets(rules)).map(puzzle).collect())
}

pub(crate) fn solve_puzzles(setup: Setup, cases: Cases) -> io::Result<Trial> {
    let rules = board_of(&setup.test.variant)?;
    for (number, (secret, history)) in chosen(puzzles(rules), cases) {
        let (guess, printed) = PlayerProcess::start(setup.job()?, rules)?.answer(history)?;
        let mistake = match guess {
            Ok(guess) if guess == *secret => continue,
            Ok(guess) => {
                Mistake::MissedSecret { secret: secret.to_string(), guess: guess.to_string() }
            }
            Err(foul) => Mistake::Foul(foul),
        };
        return Ok(Trial::failed_at(
            number,
            failure(setup, mistake, case(secret, history, true), &printed),
        ));
    }
    Ok(Trial::default())
}

pub(crate) fn play_games(setup: Setup, cases: Cases) -> io::Result<Trial> {
    let (rules, mut trial) = (board_of(&setup.test.variant)?, Trial::default());
    for (number, secret) in chosen(&secrets(rules), cases) {
        let game = play(setup.job()?, rules, secret)?;
        if let Some(foul) = game.foul.clone() {
            let case = case(secret, &game.turns(), false);
            return Ok(Trial::failed_at(
                number,
                failure(setup, Mistake::Foul(foul), case, &game.printed),
            ));
        } else if number == REPLAYED_GAME && setup.language == Language::C && rules == lab_board() {
            trial.caveats.extend(reads_ahead(setup, secret, &game)?.then_some(Caveat::ReadsAhead));
        }
    }
    Ok(trial)
}

fn play(job: Job, rules: Rules, secret: &Tiles) -> io::Result<Game> {
    PlayerProcess::start(job, rules)?.play(MAX_TURNS, |guess| score(secret, guess))
}

/// Whether the `game` goes differently when the rows of unplayed turns hold other numbers, and only then.
fn reads_ahead(setup: Setup, secret: &Tiles, game: &Game) -> io::Result<bool> {
    let brief = setup.for_a_glimpse(4 * game.cpu + Duration::from_millis(200));
    let repeats = |job| io::Result::Ok(play(job, lab_board(), secret)?.turns() == game.turns());
    Ok(!repeats(brief.job()?.env("AUTOTEST_JUNK", "1"))? && repeats(brief.job()?)?)
}

/// Each case that is wanted, with its number.
fn chosen<T>(all: &[T], cases: Cases) -> impl Iterator<Item = (usize, &T)> {
    all.iter().enumerate().filter(move |&(number, _)| match cases {
        Cases::All => true,
        Cases::Sample => number < SAMPLE_SIZE,
        Cases::Only(only) => number == only,
    })
}

pub(super) fn is_heavy(rules: Rules) -> bool {
    rules.n_secrets() >= lab_board().n_secrets()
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

fn case(secret: &Tiles, history: &[Turn], is_a_puzzle: bool) -> Case {
    let turns = history.iter().map(|turn| [turn.guess.to_string(), turn.score.to_string()]);
    Case::Game { secret: secret.to_string(), turns: turns.collect(), is_a_puzzle }
}

fn failure(setup: Setup, mistake: Mistake, case: Case, printed: &[u8]) -> Failure {
    let printed = &setup.program.name_lines(printed)[..];
    let (symptom, printed) = match mistake {
        Mistake::Foul(Foul::Ended(ending)) => ended_badly(ending, printed),
        mistake => (Symptom::Farnarkle(mistake), printed),
    };
    Failure::new(symptom).seen_in(Run::Farnarkle { case, printed: Excerpt::of(printed) })
}
