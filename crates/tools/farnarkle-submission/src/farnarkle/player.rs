//! The referee's side of the player protocol. We write lines to the player's stdin:
//!
//! ```text
//! board 4 8           once: the number of tiles, and the largest tile
//! turn 1 2 3 4 0 2    a turn that was played: its tiles, farnarkles and arkles
//! guess               a request for a move
//! ```
//!
//! It answers `guess` with a line of tiles on file descriptor 3, so nothing that it prints can be
//! taken for a move.

use std::fmt;
use std::io;
use std::time::Duration;

use farnarkle_cc::without_filler;
use farnarkle_core::{Rules, Score, Tiles, Turn};
use farnarkle_runner::{Ending, Job, Process};
use farnarkle_transcript::printable;

/// The longest move, in bytes.
const LONGEST_MOVE: usize = 256;

/// Why a player lost a game.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Foul {
    /// It crashed, exited or passed a limit.
    Ended(Ending),
    /// It could not be started, for this reason.
    NotStarted(String),
    /// It left part of its guess as it found it.
    Unset,
    /// Its move was not tiles of this board, for this reason.
    Invalid(String),
    /// It had this many turns, and did not win.
    OutOfTurns(usize),
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Foul::Ended(ending @ Ending::Exited(_)) => {
                write!(f, "stopped without a guess: {ending}")
            }
            Foul::Ended(ending) => write!(f, "{ending}"),
            Foul::NotStarted(reason) => write!(f, "{reason}"),
            Foul::Unset => write!(f, "left its guess unset"),
            Foul::Invalid(reason) => write!(f, "invalid guess: {reason}"),
            Foul::OutOfTurns(turns) => write!(f, "did not win in {turns} turns"),
        }
    }
}

/// A turn, and what the player printed while choosing it.
#[derive(Clone, Debug)]
pub struct Move {
    /// Its stdout, then its stderr.
    pub printed: Vec<u8>,
    /// The guess and its score.
    pub turn: Turn,
}

/// One whole game.
#[derive(Clone, Debug, Default)]
pub struct Game {
    /// The turns that were played.
    pub moves: Vec<Move>,
    /// What the player printed after the last of them.
    pub printed: Vec<u8>,
    /// Why it lost, or `None` if it won.
    pub foul: Option<Foul>,
    /// The CPU time that it used.
    pub cpu: Duration,
}

impl Game {
    /// Each guess and its score.
    pub fn turns(&self) -> Vec<Turn> {
        self.moves.iter().map(|played| played.turn).collect()
    }
}

/// A running player, good for one game or one question.
#[derive(Debug)]
pub struct PlayerProcess {
    process: Process,
    rules: Rules,
    /// How many turns it has been told of.
    told: usize,
}

/// Why no guess came.
enum Stop {
    Foul(Foul),
    Silence,
    Error(io::Error),
}

impl PlayerProcess {
    /// Starts a player and tells it the board.
    pub fn start(job: Job, rules: Rules) -> io::Result<PlayerProcess> {
        let mut process = job.start()?;
        process.send(format!("board {} {}\n", rules.n_tiles(), rules.max_tile()).as_bytes());
        Ok(PlayerProcess { process, rules, told: 0 })
    }

    /// Asks for one guess after `history`.
    pub fn answer(mut self, history: &[Turn]) -> io::Result<(Result<Tiles, Foul>, Vec<u8>)> {
        let guess = self.guess(history);
        self.close(guess).map(|(guess, printed, _)| (guess, printed))
    }

    /// Plays a game of at most `max_turns`, in which `master` scores the guesses.
    pub fn play(mut self, max_turns: usize, master: impl Fn(&Tiles) -> Score) -> io::Result<Game> {
        let (mut moves, mut history) = (Vec::new(), Vec::new());
        let result = loop {
            if history.len() == max_turns {
                break Err(Stop::Foul(Foul::OutOfTurns(max_turns)));
            }
            let turn = match self.guess(&history) {
                Ok(guess) => Turn { guess, score: master(&guess) },
                Err(stop) => break Err(stop),
            };
            moves.push(Move { printed: <[_; 2]>::from(self.process.take_output()).concat(), turn });
            history.push(turn);
            if turn.wins() {
                break Ok(());
            }
        };
        let (result, printed, cpu) = self.close(result)?;
        Ok(Game { moves, printed, foul: result.err(), cpu })
    }

    fn guess(&mut self, history: &[Turn]) -> Result<Tiles, Stop> {
        for Turn { guess, score } in &history[self.told..] {
            self.process
                .send(format!("turn {guess} {} {}\n", score.farnarkles, score.arkles).as_bytes());
        }
        self.told = history.len();
        self.process.send(b"guess\n");
        let line =
            self.process.read_line(LONGEST_MOVE).map_err(Stop::Error)?.ok_or(Stop::Silence)?;
        parse_move(&line, self.rules).map_err(Stop::Foul)
    }

    /// Stops the player. A limit that it passed counts against it even if its answers were good.
    fn close<T>(self, result: Result<T, Stop>) -> io::Result<(Result<T, Foul>, Vec<u8>, Duration)> {
        let outcome = self.process.stop()?;
        let result = match (result, outcome.ending) {
            (Err(Stop::Error(error)), _) => return Err(error),
            (Err(Stop::Silence), ending) | (_, ending @ Ending::Over(_)) => {
                Err(Foul::Ended(ending))
            }
            (Err(Stop::Foul(foul)), _) => Err(foul),
            (Ok(value), _) => Ok(value),
        };
        Ok((result, [outcome.stdout, outcome.stderr].concat(), outcome.cpu))
    }
}

/// Reads one line of a player's channel, newline included.
pub fn parse_move(line: &[u8], rules: Rules) -> Result<Tiles, Foul> {
    if !line.ends_with(b"\n") {
        return Err(Foul::Invalid(format!("a move can be at most {LONGEST_MOVE} bytes")));
    }
    let text = String::from_utf8_lossy(line);
    // A C player's guess is filled with -1 before each call.
    if text.split_whitespace().any(|word| word == "-1") {
        return Err(Foul::Unset);
    }
    if without_filler(&text).is_some() {
        return Err(Foul::Invalid("a tile came from a variable that has no value".to_owned()));
    }
    rules.parse(&text).map_err(|error| Foul::Invalid(printable(error.to_string().as_bytes())))
}
