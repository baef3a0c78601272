//! What is kept of one game. None of it is an entrant's own text, so all of it can be published.

use std::fmt;

use farnarkle_runner::{Ending, Limit};
use farnarkle_submission::{Foul, Game};
use serde::{Deserialize, Serialize};

use crate::Round;

/// One entrant's game in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameResult {
    /// The turns that it counts as, which for a lost game is the penalty.
    pub turns: usize,
    /// Why it was lost.
    pub loss: Option<Loss>,
    /// The CPU time that it used, in microseconds.
    pub cpu_us: u64,
}

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loss {
    /// A signal killed it.
    Crash,
    /// It exited when a guess was due.
    NoGuess,
    /// It passed the CPU limit or the wall limit.
    Timeout,
    /// It passed the limit on output or on a file's size.
    Flood,
    /// It passed the memory limit.
    Memory,
    /// It started too many processes.
    Processes,
    /// Its guess was unset, or was not tiles of the board.
    InvalidGuess,
    /// It reached the turn limit.
    TooManyTurns,
    /// It did not build, or did not start, on this round's board.
    CouldNotPlay,
    /// It had timed out too often, and was not asked to play.
    Retired,
}

impl GameResult {
    pub(crate) fn of(game: &Game, round: Round) -> GameResult {
        let cpu_us = game.cpu.as_micros() as u64;
        match &game.foul {
            None => GameResult { turns: game.moves.len(), loss: None, cpu_us },
            Some(foul) => GameResult { cpu_us, ..GameResult::lost(Loss::of(foul), round) },
        }
    }

    pub(crate) fn lost(loss: Loss, round: Round) -> GameResult {
        GameResult { turns: round.penalty(), loss: Some(loss), cpu_us: 0 }
    }
}

impl Loss {
    fn of(foul: &Foul) -> Loss {
        match foul {
            Foul::Ended(Ending::Crashed(_)) => Loss::Crash,
            Foul::Ended(Ending::Exited(_)) => Loss::NoGuess,
            Foul::Ended(Ending::Over(Limit::Cpu(_) | Limit::Wall(_))) => Loss::Timeout,
            Foul::Ended(Ending::Over(Limit::Output(_) | Limit::File(_))) => Loss::Flood,
            Foul::Ended(Ending::Over(Limit::Memory(_))) => Loss::Memory,
            Foul::Ended(Ending::Over(Limit::Processes)) => Loss::Processes,
            Foul::Unset | Foul::Invalid(_) => Loss::InvalidGuess,
            Foul::OutOfTurns(_) => Loss::TooManyTurns,
            Foul::NotStarted(_) => Loss::CouldNotPlay,
        }
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Loss::Crash => "crash",
            Loss::NoGuess => "no guess",
            Loss::Timeout => "timeout",
            Loss::Flood => "flood",
            Loss::Memory => "too much memory",
            Loss::Processes => "too many processes",
            Loss::InvalidGuess => "invalid guess",
            Loss::TooManyTurns => "too many turns",
            Loss::CouldNotPlay => "could not play the board",
            Loss::Retired => "retired",
        })
    }
}
