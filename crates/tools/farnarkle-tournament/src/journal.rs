//! The tournament's state file: a line of JSON for the plan, and then one for each finished game.
//!
//! Lines are only ever added, each in one write. So a kill can at worst cut the last line short,
//! and that game is simply played again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use farnarkle_flags::in_words;
use farnarkle_submission::{Foul, Game};
use farnarkle_transcript::keep_previous;
use serde::{Deserialize, Serialize};

use crate::entrant::digest;
use crate::lines::Lines;
use crate::{Entrant, GameResult, Loss, Plan, Round};

const FORMAT: &str = "farnarkle tournament 1";

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    plan: Plan,
}

#[derive(Serialize, Deserialize)]
struct Line {
    entrant: String,
    /// The entrant's fingerprint, and then a `+` and that of its surroundings. Older files have
    /// only the first.
    code: String,
    /// From 1.
    round: usize,
    #[serde(flatten)]
    result: GameResult,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    excuse: Option<String>,
    /// A digest of the guesses, by which a replay knows the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
}

/// One entrant's games so far, in order.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) games: Vec<GameResult>,
    /// Why it first could not play.
    pub(crate) excuse: Option<String>,
    /// The code that its lines are saved under.
    pub(crate) code: String,
}

impl Record {
    pub(crate) fn never_started(&self) -> bool {
        self.games.iter().all(|game| game.loss == Some(Loss::CouldNotPlay))
    }
}

/// An open state file. No other tournament can use it meanwhile.
#[derive(Debug)]
pub struct Journal {
    file: Mutex<File>,
    /// What the file held when it was opened, by name and fingerprint.
    records: Mutex<HashMap<(String, String), Record>>,
}

impl Journal {
    /// Starts a state file. An earlier one is [kept](keep_previous).
    pub fn create(path: &Path, plan: &Plan) -> io::Result<Journal> {
        if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0) {
            Journal::read_plan(path)?;
            let _old = lock(File::open(path)?)?;
            keep_previous(path)?;
        }
        // The seed is in it, so it is not for students to read.
        let file = lock(File::options().append(true).create(true).mode(0o600).open(path)?)?;
        let journal = Journal { file: file.into(), records: Mutex::default() };
        journal.write(&Header { format: FORMAT.to_owned(), plan: plan.clone() })?;
        Ok(journal)
    }

    /// The plan of the tournament in a state file.
    pub fn read_plan(path: &Path) -> io::Result<Plan> {
        let not_ours = || io::Error::other("this is not a tournament's state file");
        if !path.metadata()?.is_file() {
            return Err(not_ours());
        }
        let mut lines = Lines::new(File::open(path)?);
        let line = lines.next().ok().flatten().unwrap_or_default();
        let header =
            serde_json::from_slice::<Header>(&line).ok().filter(|header| header.format == FORMAT);
        Ok(header.ok_or_else(not_ours)?.plan)
    }

    /// Opens a state file to go on with it. Its tournament has `n_rounds`.
    pub fn resume(path: &Path, n_rounds: usize) -> io::Result<Journal> {
        let mut file = lock(File::options().read(true).append(true).open(path)?)?;
        let (mut lines, mut records) = (Lines::new(&file), HashMap::<_, Record>::new());
        lines.next()?;
        while let Some(line) = lines.next_game::<Line>()? {
            let record = records.entry((line.entrant, line.code.clone())).or_default();
            if line.round == 1 && record.never_started() {
                *record = Record { code: line.code, ..Record::default() };
            }
            if line.round != record.games.len() + 1 || line.round > n_rounds {
                return Err(lines.fault(format!("round {} is out of place", line.round)));
            } else if !(1..=farnarkle_core::MAX_TURNS + 1).contains(&line.result.turns) {
                return Err(lines.fault(format!("no game takes {} turns", line.result.turns)));
            }
            record.games.push(line.result);
            record.excuse = record.excuse.take().or(line.excuse);
        }
        let (length, lacks_newline) = (lines.length, lines.lacks_newline);
        file.set_len(length)?;
        file.write_all(if lacks_newline { b"\n" } else { b"" })?;
        Ok(Journal { file: file.into(), records: records.into() })
    }

    /// How a game that was just played differs from the one saved for round `number`, if it does.
    pub fn difference(
        path: &Path,
        entrant: &Entrant,
        (number, round): (usize, Round),
        game: &Game,
    ) -> io::Result<Option<String>> {
        let (mut lines, mut saved) = (Lines::new(File::open(path)?), Vec::new());
        lines.next()?;
        while let Some(line) = lines.next_game::<Line>()? {
            saved.extend(
                Some(line).filter(|line| line.entrant == entrant.name && line.round == number),
            );
        }
        let own =
            codes(entrant).into_iter().find_map(|code| saved.iter().rfind(|it| it.code == code));
        let Some(line) = own.or(saved.last()) else {
            return Ok(Some("the saved tournament does not have this game".to_owned()));
        };
        let (then, now) = (line.result, GameResult::of(game, round));
        let is_same = (then.turns, then.loss) == (now.turns, now.loss)
            && (line.moves.is_none() || line.moves == moves_of(game));
        let outcome = match then.loss {
            None => format!("was won in {} turns", then.turns),
            Some(loss) => format!("was lost ({loss})"),
        };
        Ok(match (own, is_same) {
            (Some(_), true) => None,
            (Some(_), false) => Some(format!(
                "this is a different game from the saved one, which {outcome}: the player does not do the same every time"
            )),
            (None, _) => Some(format!(
                "the entrant has changed since the saved game, which {outcome}, so this may be a different game"
            )),
        })
    }

    /// Whether the file has games of this entrant only with other code. They will not be used.
    pub fn has_changed(&self, entrant: &Entrant) -> bool {
        let records = self.records.lock().unwrap_or_else(PoisonError::into_inner);
        let mut own = records.keys().filter(|(name, _)| *name == entrant.name).peekable();
        own.peek().is_some() && !own.any(|(_, code)| codes(entrant).contains(code))
    }

    /// The entrant's saved games. A record that says only why it could not play is of no use once
    /// anything has changed, and an older file cannot tell.
    pub(crate) fn take_record(&self, entrant: &Entrant) -> Record {
        let mut records = self.records.lock().unwrap_or_else(PoisonError::into_inner);
        let mut take = |code| records.remove(&(entrant.name.clone(), code));
        let [code, older] = codes(entrant);
        let saved = take(code.clone()).or_else(|| take(older).filter(|it| !it.never_started()));
        saved.unwrap_or(Record { code, ..Record::default() })
    }

    /// Adds the entrant's next game, to its record and to the file. One that was not played is lost.
    pub(crate) fn add(
        &self,
        entrant: &Entrant,
        record: &mut Record,
        round: Round,
        game: Option<&Game>,
    ) -> io::Result<()> {
        let result =
            game.map_or(GameResult::lost(Loss::Retired, round), |it| GameResult::of(it, round));
        let excuse = match game.and_then(|game| game.foul.as_ref()) {
            Some(Foul::NotStarted(why)) if record.excuse.is_none() => {
                Some(why.chars().take(400).collect())
            }
            _ => None,
        };
        record.games.push(result);
        record.excuse = record.excuse.take().or(excuse.clone());
        let (entrant, code, round) =
            (entrant.name.clone(), record.code.clone(), record.games.len());
        self.write(&Line { entrant, code, round, result, excuse, moves: game.and_then(moves_of) })
    }

    fn write(&self, value: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(value)? + "\n";
        let written =
            self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes());
        written.map_err(|error| {
            io::Error::other(format!("cannot save the tournament: {}", in_words(&error)))
        })
    }
}

/// What the entrant's lines are saved under now, and in older files.
fn codes(entrant: &Entrant) -> [String; 2] {
    let plus = if entrant.surroundings.is_empty() { "" } else { "+" };
    [format!("{}{plus}{}", entrant.fingerprint, entrant.surroundings), entrant.fingerprint.clone()]
}

fn moves_of(game: &Game) -> Option<String> {
    (!game.moves.is_empty()).then(|| digest(game.moves.iter().map(|it| &it.turn.guess[..])))
}

fn lock(file: File) -> io::Result<File> {
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(io::Error::other(
            "another tournament is using this file; give this one its own --state",
        )),
        // Some network file systems have no locks, and that is no reason to stop.
        _ => Ok(file),
    }
}
