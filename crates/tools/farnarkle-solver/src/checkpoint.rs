//! A file that lets a search go on after it was stopped.
//!
//! Whenever a set has taken a while to search, one line with its result is added. A new search puts
//! those in its memo, and so runs quickly through all that was done. Nothing is ever rewritten, and
//! each line checks itself, so a kill or a damaged line costs only the time to find it again.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::memo::{Known, Memo, scramble};

const FORMAT: &str = "farnarkle checkpoint 1";
const LONGEST_LINE: u64 = 200;
/// A quicker search is not worth a line.
const WORTH_SAVING: Duration = Duration::from_millis(10);
/// The most that a power cut can lose of what was written.
const SYNC_EVERY: Duration = Duration::from_secs(30);

/// The file that a search is saving to.
#[derive(Debug)]
pub struct Checkpoint {
    /// With the time that it was last synced.
    file: Mutex<(File, Instant)>,
    restored: usize,
    error: OnceLock<io::Error>,
}

impl Checkpoint {
    /// How many results the file held when it was opened.
    pub fn restored(&self) -> usize {
        self.restored
    }

    /// Why saving has failed, if it has. The search goes on regardless.
    pub fn error(&self) -> Option<&io::Error> {
        self.error.get()
    }

    /// Opens or starts the file of the search that `subject` describes, and fills `memo` from it.
    pub(crate) fn open(path: &Path, subject: &str, memo: &Memo) -> io::Result<Checkpoint> {
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Err(io::Error::other("that is not an ordinary file"));
        }
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        // Some network folders have no locks, and two searches of one subject do no harm.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another search is using it"));
        }
        let mut restored = 0;
        if file.metadata()?.len() == 0 {
            file.write_all(format!("{FORMAT}\n{subject}\n").as_bytes())?;
        } else {
            restored = restore(BufReader::new(&file), subject, memo)?;
            // The last line may have been cut short.
            file.write_all(b"\n")?;
        }
        Ok(Checkpoint {
            file: Mutex::new((file, Instant::now())),
            restored,
            error: OnceLock::new(),
        })
    }

    /// Saves what was learnt of a set, if the search that began at `start` was worth it.
    pub(crate) fn save(&self, start: Instant, key: u64, size: usize, known: Known) {
        if start.elapsed() < WORTH_SAVING {
            return;
        }
        let (file, synced) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut result = file.write_all((line(key, size, known) + "\n").as_bytes());
        if synced.elapsed() > SYNC_EVERY {
            (result, *synced) = (result.and_then(|()| file.sync_data()), Instant::now());
        }
        if let Err(error) = result {
            self.error.get_or_init(|| error);
        }
    }
}

fn restore(mut reader: impl BufRead, subject: &str, memo: &Memo) -> io::Result<usize> {
    let mut next = || -> io::Result<Option<String>> {
        loop {
            let mut line = Vec::new();
            if reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            let line = String::from_utf8_lossy(&line);
            let words: Vec<&str> = line.trim_start_matches('\u{feff}').split_whitespace().collect();
            if !words.is_empty() {
                return Ok(Some(words.join(" ")));
            }
        }
    };
    if next()?.is_none_or(|first| first != FORMAT) {
        return Err(io::Error::other(format!("its first line is not {FORMAT:?}")));
    }
    let saved = next()?.unwrap_or_default();
    if saved != subject {
        return Err(io::Error::other(format!(
            "it was saved for {saved:?}, and this search is for {subject:?}"
        )));
    }
    let mut restored = 0;
    while let Some(text) = next()? {
        if let Some((key, size, known)) = parse(&text) {
            memo.put(key, size, known);
            restored += 1;
        }
    }
    Ok(restored)
}

/// `HASH SIZE = COST CHECK`, or with `>=` for a bound.
fn line(key: u64, size: usize, Known { bound, exact }: Known) -> String {
    let check =
        scramble(key ^ scramble((size as u64) << 32 | u64::from(bound) << 1 | u64::from(exact)));
    format!("{key:016x} {size} {} {bound} {:08x}", if exact { "=" } else { ">=" }, check as u32)
}

fn parse(text: &str) -> Option<(u64, usize, Known)> {
    let [key, size, relation, bound, _] = text.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (key, size) = (u64::from_str_radix(key, 16).ok()?, size.parse().ok()?);
    let known = Known { bound: bound.parse().ok()?, exact: relation == "=" };
    (line(key, size, known) == text).then_some((key, size, known))
}
