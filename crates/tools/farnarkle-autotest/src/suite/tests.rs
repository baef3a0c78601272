//! Which tests each exercise has, and running one of them.

use std::io;
use std::time::Duration;

use farnarkle_core::{Rules, Tiles, lab_board};
use farnarkle_random::{create_random_tiles, generator};
use farnarkle_runner::{Job, Limits};
use farnarkle_submission::{Exercise, Language, Program, SECRET_VARIABLE};

use super::cases::{self, Case};
use super::pairs::Pairs;
use super::player::{self, Puzzles};
use crate::compare::compare;
use crate::replay::perform;
use crate::report::Failure;
use crate::scheme::OwnTest;

/// The tests that share one build.
pub(crate) struct Stage {
    pub(crate) rules: Rules,
    pub(crate) tests: Vec<Test>,
}

pub(crate) struct Test {
    pub(crate) label: String,
    pub(crate) command: String,
    pub(crate) check: Check,
}

pub(crate) enum Check {
    Run(Case),
    Pairs(Pairs),
    OneSecretLeft(Puzzles),
    WholeGames,
    Own(OwnTest),
}

pub(super) const PATIENT: (Duration, Duration) = (Duration::MAX, Duration::MAX);

/// A program, and how to judge it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub(super) program: &'a Program,
    pub(super) language: Language,
    pub(super) rules: Rules,
    pub(super) limits: Limits,
    pub(super) exact: bool,
    /// The most CPU time, and time on the clock, for each run. These are cut after a timeout.
    pub(super) patience: (Duration, Duration),
}

impl Subject<'_> {
    pub(super) fn job(&self) -> io::Result<Job> {
        Ok(self.program.job()?.hurried(self.patience.0, self.patience.1))
    }
}

/// What came of a test.
#[derive(Default)]
pub(super) struct Trial {
    pub(super) failure: Option<Failure>,
    /// The row or the secret that failed, in a test that tries many.
    pub(super) focus: Option<Tiles>,
    /// What was tried, if it was less than the test's own command says.
    pub(super) command: Option<String>,
}

impl Trial {
    pub(super) fn failed(failure: Failure, focus: Tiles) -> Trial {
        Trial { failure: Some(failure), focus: Some(focus), command: None }
    }
}

impl Test {
    /// With a `focus`, only that part of the test is run.
    pub(super) fn run(&self, subject: Subject, focus: Option<Tiles>) -> io::Result<Trial> {
        match &self.check {
            Check::Run(case) => Ok(Trial { failure: case.check(subject)?, ..Trial::default() }),
            Check::Own(test) => {
                let secret = test.secret.map(|secret| secret.to_string()).unwrap_or_default();
                let job = subject.job()?.env(SECRET_VARIABLE, secret);
                let outcome = perform(&test.recording, job, test.exercise.program().as_ref())?;
                Ok(Trial {
                    failure: compare(&test.recording.transcript(), &outcome, subject.exact),
                    ..Trial::default()
                })
            }
            Check::Pairs(pairs) => pairs.check(subject, focus),
            Check::OneSecretLeft(puzzles) => puzzles.check(subject, focus),
            Check::WholeGames => player::whole_games(subject, focus),
        }
    }
}

/// The lab's board, and then two others: one smaller and one bigger in each constant.
pub(crate) fn stages(exercise: Exercise) -> Vec<Stage> {
    // A clever player may score every pair of sequences, so its boards stay small.
    let others = if exercise == Exercise::Player { [(3, 12), (5, 4)] } else { [(3, 5), (8, 12)] };
    let board = |(n_tiles, max_tile)| Rules::new(n_tiles, max_tile).expect("within the limits");
    let stage = |rules| Stage { rules, tests: tests(exercise, rules) };
    [lab_board()].into_iter().chain(others.map(board)).map(stage).collect()
}

pub(crate) fn labels(exercise: Exercise) -> Vec<String> {
    stages(exercise).into_iter().flat_map(|stage| stage.tests).map(|test| test.label).collect()
}

fn tests(exercise: Exercise, rules: Rules) -> Vec<Test> {
    let on_board = if rules == lab_board() { String::new() } else { format!("_{rules}") };
    let test = |label: &str, command: &str, check| Test {
        label: format!("{label}{on_board}"),
        command: command.to_owned(),
        check,
    };
    let run = |case: Case| {
        test(
            &case.label.clone(),
            &format!("./{}", case.transcript.command_line()),
            Check::Run(case),
        )
    };

    let mut tests: Vec<Test> = cases::cases(exercise, rules).into_iter().map(run).collect();
    match exercise {
        Exercise::CountFarnarkles | Exercise::CountArkles => {
            let pairs = Pairs::new(exercise, rules);
            tests.push(test(&format!("{exercise}_pairs"), &pairs.describe(), Check::Pairs(pairs)));
        }
        Exercise::Player => {
            let puzzles = Check::OneSecretLeft(Puzzles::new(rules));
            tests.push(test("player_last_guess", "histories that one secret fits", puzzles));
            tests.push(test("player_games", "whole games", Check::WholeGames));
        }
        Exercise::Io | Exercise::Play => {}
    }
    tests
}

/// The same `count` sequences every time, starting with the lowest and the highest.
pub(super) fn sample(rules: Rules, count: usize) -> Vec<Tiles> {
    let mut generator = generator(Some(1511));
    let extremes = [1, rules.max_tile()].map(|tile| rules.tiles(&vec![tile; rules.n_tiles()]));
    let random = std::iter::repeat_with(|| create_random_tiles(rules, &mut generator));
    extremes.into_iter().flatten().chain(random).take(count).collect()
}
