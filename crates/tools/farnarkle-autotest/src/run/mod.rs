//! Trying one test on one program. Each kind of test has a file of its own, and this one chooses.

pub(crate) mod call;
pub(crate) mod compare;
mod likeness;
mod lines;
mod memory;
mod own_tests;
pub(crate) mod pace;
mod screen;
pub(crate) mod setup;
mod tolerance;
mod transcript;
pub(crate) mod trial;
pub(crate) mod typing;
mod written;

use std::io;

use farnarkle_lab::farnarkle::BuiltInCheck;
use farnarkle_lab::{Lab, Test, TestKind};
use farnarkle_runner::Ending;
use farnarkle_submission::Build;

use self::call::Call;
use self::setup::Setup;
use self::trial::{Cases, Trial};
use crate::failure::Failure;
use crate::failure::symptom::{Kind, Symptom};
use crate::farnarkle::{boards, pairs, player};

/// Fails if no program could be tried on this test, as when its secret is not on its board.
pub(crate) fn check_can_run(lab: &'static Lab, test: &Test) -> io::Result<()> {
    let checked = match test.kind {
        TestKind::BuiltIn(check) => boards::check_suits(check, &test.variant),
        _ => Call::of(lab, test).map(drop),
    };
    checked.map_err(|error| {
        io::Error::other(format!("{}: {}: {error}", lab.path_of(&test.path).display(), test.label))
    })
}

/// Runs a test once.
pub(crate) fn once(setup: Setup, cases: Cases) -> io::Result<Trial> {
    match &setup.test.kind {
        TestKind::Transcript(expected) => transcript::run(setup, expected),
        TestKind::OwnTestsPass | TestKind::OwnTestsCatch(_) => {
            own_tests::run(setup, setup.lab.fault_of(setup.test))
        }
        TestKind::BuiltIn(BuiltInCheck::Pairs) => pairs::run(setup, cases),
        TestKind::BuiltIn(BuiltInCheck::LastGuess) => player::solve_puzzles(setup, cases),
        TestKind::BuiltIn(BuiltInCheck::Games) => player::play_games(setup, cases),
    }
}

/// Makes all the runs that a verdict takes. The program in `setup` is the last that `build` made.
pub(crate) fn for_a_verdict(build: &mut Build, setup: Setup) -> io::Result<Trial> {
    if let TestKind::OwnTestsPass | TestKind::OwnTestsCatch(_) = setup.test.kind {
        return own_tests::verdict(build, setup);
    }
    let trial = once(setup, Cases::All)?;
    // A program that something else killed looks as if it crashed, but only the once.
    if let Some(Failure { symptom: Symptom::Ended(Ending::Crashed(_)), .. }) = trial.failure {
        return once(setup, Cases::All);
    }
    Ok(trial)
}

/// Runs a failed `trial` again, to show it better: on a terminal if it is a transcript, and in any case
/// so that what was printed before a crash is not lost.
pub(crate) fn illustrate(setup: Setup, trial: &Trial, failure: &mut Failure) -> io::Result<()> {
    let setup = Setup { is_unbuffered: true, ..setup };
    if let TestKind::Transcript(expected) = &setup.test.kind {
        transcript::show_on_a_terminal(setup, expected, &trial.printed, failure)?;
    } else if failure.kind() == Kind::Crash
        && let Some(again) = once(setup, trial.cases_to_repeat())?.failure
        && again.kind() == Kind::Crash
    {
        failure.evidence.run = again.evidence.run;
    }
    Ok(())
}
