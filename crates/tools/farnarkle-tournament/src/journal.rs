//! The tournament's state file: a line of JSON for the plan, and then one for each finished game.
//!
//! Lines are only ever added, each in one write. So a kill can at worst cut the last line short,
//! and that game is simply played again.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::{Entrant, GameResult, Plan};

const FORMAT: &str = "farnarkle tournament 1";
const LONGEST_LINE: u64 = 1 << 16;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    plan: Plan,
}

#[derive(Serialize, Deserialize)]
struct Line {
    entrant: String,
    /// The entrant's fingerprint.
    code: String,
    /// From 1.
    round: usize,
    #[serde(flatten)]
    result: GameResult,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    excuse: Option<String>,
}

/// One entrant's games so far, in order.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub(crate) games: Vec<GameResult>,
    /// Why it first could not play.
    pub(crate) excuse: Option<String>,
}

/// An open state file. No other tournament can use it meanwhile.
#[derive(Debug)]
pub struct Journal {
    file: Mutex<File>,
    /// What the file held when it was opened, by name and fingerprint.
    records: Mutex<HashMap<(String, String), Record>>,
}

impl Journal {
    /// Starts a state file. An earlier one is kept, with `.previous` after its name.
    pub fn create(path: &Path, plan: &Plan) -> io::Result<Journal> {
        if path.metadata().is_ok_and(|file| !file.is_file() || file.len() > 0) {
            Journal::read_plan(path)?;
            let _old = lock(File::open(path)?)?;
            fs::rename(path, path.with_added_extension("previous"))?;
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
        let line =
            read_line(&mut BufReader::new(File::open(path)?)).ok().flatten().unwrap_or_default();
        let header =
            serde_json::from_slice::<Header>(&line).ok().filter(|header| header.format == FORMAT);
        Ok(header.ok_or_else(not_ours)?.plan)
    }

    /// Opens a state file to go on with it. Its tournament has `n_rounds`.
    pub fn resume(path: &Path, n_rounds: usize) -> io::Result<Journal> {
        let file = lock(File::options().read(true).append(true).open(path)?)?;
        let (mut reader, mut records) = (BufReader::new(&file), HashMap::<_, Record>::new());
        let mut whole = read_line(&mut reader)?.map_or(0, |header| header.len());
        for number in 2.. {
            let Some(text) = read_line(&mut reader)? else { break };
            let fault = |why: String| io::Error::other(format!("line {number}: {why}"));
            let line: Line = serde_json::from_slice(&text)
                .map_err(|_| fault("this is not a game's result".to_owned()))?;
            let record = records.entry((line.entrant, line.code)).or_default();
            if line.round != record.games.len() + 1 || line.round > n_rounds {
                return Err(fault(format!("round {} is out of place", line.round)));
            } else if !(1..=farnarkle_core::MAX_TURNS + 1).contains(&line.result.turns) {
                return Err(fault(format!("no game takes {} turns", line.result.turns)));
            }
            record.games.push(line.result);
            record.excuse = record.excuse.take().or(line.excuse);
            whole += text.len();
        }
        file.set_len(whole as u64)?;
        Ok(Journal { file: file.into(), records: records.into() })
    }

    /// Whether the file has games of this entrant only with other code. They will not be used.
    pub fn has_changed(&self, entrant: &Entrant) -> bool {
        let records = self.records.lock().unwrap_or_else(PoisonError::into_inner);
        !records.contains_key(&key(entrant))
            && records.keys().any(|(name, _)| *name == entrant.name)
    }

    pub(crate) fn take_record(&self, entrant: &Entrant) -> Record {
        self.records
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .remove(&key(entrant))
            .unwrap_or_default()
    }

    /// Adds the entrant's next game, to its record and to the file.
    pub(crate) fn add(
        &self,
        entrant: &Entrant,
        record: &mut Record,
        result: GameResult,
        excuse: Option<String>,
    ) -> io::Result<()> {
        let excuse = excuse
            .filter(|_| record.excuse.is_none())
            .map(|why| why.chars().take(200).collect::<String>());
        record.games.push(result);
        record.excuse = record.excuse.take().or(excuse.clone());
        let (entrant, code) = key(entrant);
        self.write(&Line { entrant, code, round: record.games.len(), result, excuse })
    }

    fn write(&self, value: &impl Serialize) -> io::Result<()> {
        let line = serde_json::to_string(value)? + "\n";
        self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(line.as_bytes())
    }
}

fn key(entrant: &Entrant) -> (String, String) {
    (entrant.name.clone(), entrant.fingerprint.clone())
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

/// The next whole line. One that was cut short counts as none.
fn read_line(reader: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if reader.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE {
        return Err(io::Error::other(format!("a line must be under {LONGEST_LINE} bytes")));
    }
    Ok(Some(line).filter(|line| line.ends_with(b"\n")))
}
