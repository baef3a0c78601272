//! A file that lets a search go on after it was stopped.
//!
//! Whenever a set has taken a while to search, one line with its result is added. A new search puts
//! those in its memo, and so runs quickly through all that was done. Nothing is ever rewritten, and
//! each line checks itself, so a kill or a damaged line costs only the time to find it again.
//!
//! Even quick results are saved. A certificate has a claim for nearly every set that was searched,
//! and nearly all of those were quick, so without them it would have to repeat the search.
//!
//! The batches of a certificate are added in the same way. A batch means something only after those
//! before it, so its check covers theirs too.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use farnarkle_transcript::text_of;

use crate::batch::Batch;
use crate::bounds::Cost;
use crate::memo::{Basis, Known, scramble};
use crate::search::Search;

const FORMAT: &str = "farnarkle checkpoint 1";
const BATCH: &str = "claims ";
const LONGEST_LINE: u64 = 200;
/// A quicker search takes little longer to repeat than its line takes to write and read.
const WORTH_SAVING: Duration = Duration::from_micros(50);
/// The most that a power cut can lose of what was written.
const SYNC_EVERY: Duration = Duration::from_secs(30);

/// The file that a search is saving to.
#[derive(Debug)]
pub struct Checkpoint {
    /// With the time that it was last synced.
    file: Mutex<(File, Instant)>,
    path: PathBuf,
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

    /// Opens or starts the file of the search that `subject` describes, and tells `search` what it holds.
    pub(crate) fn open(path: &Path, subject: &str, search: &Search) -> io::Result<Checkpoint> {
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
            restored = restore(BufReader::new(&file), subject, search)?;
            // The last line may have been cut short.
            file.write_all(b"\n")?;
        }
        Ok(Checkpoint {
            file: Mutex::new((file, Instant::now())),
            path: path.to_owned(),
            restored,
            error: OnceLock::new(),
        })
    }

    /// Saves what was learnt of a set, if the search that began at `start` was worth it.
    pub(crate) fn save(&self, start: Instant, key: u64, size: usize, known: Known) {
        if start.elapsed() >= WORTH_SAVING {
            self.add_line(line(key, size, known));
        }
    }

    /// The saved batches of the certificate for this total.
    pub(crate) fn journal(&self, total: Cost) -> io::Result<Journal<'_>> {
        let unread = Some(BufReader::new(File::open(&self.path)?).split(b'\n'));
        Ok(Journal { checkpoint: self, unread, check: total.into() })
    }

    fn add_line(&self, line: String) {
        let (file, synced) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut result = file.write_all((line + "\n").as_bytes());
        if synced.elapsed() > SYNC_EVERY {
            (result, *synced) = (result.and_then(|()| file.sync_data()), Instant::now());
        }
        if let Err(error) = result {
            self.error.get_or_init(|| error);
        }
    }
}

/// Gives back the batches that were saved, and then saves the next ones.
pub(crate) struct Journal<'a> {
    checkpoint: &'a Checkpoint,
    unread: Option<io::Split<BufReader<File>>>,
    /// That of the last batch.
    check: u64,
}

impl Journal<'_> {
    pub(crate) fn next_batch(&mut self) -> io::Result<Option<Batch>> {
        while let Some(line) = self.unread.as_mut().and_then(Iterator::next).transpose()? {
            let line = String::from_utf8_lossy(&line);
            let fields = line.trim_end().strip_prefix(BATCH).and_then(|rest| rest.split_once(' '));
            if let Some((check, text)) = fields
                && check == format!("{:016x}", self.check_of(text))
                && let Some(batch) = Batch::from_text(text)
            {
                self.check = self.check_of(text);
                return Ok(Some(batch));
            }
        }
        self.unread = None;
        Ok(None)
    }

    pub(crate) fn save(&mut self, batch: &Batch) {
        let text = batch.to_text();
        self.check = self.check_of(&text);
        self.checkpoint.add_line(format!("{BATCH}{:016x} {text}", self.check));
    }

    fn check_of(&self, text: &str) -> u64 {
        text.bytes().fold(self.check, |check, byte| scramble(check ^ u64::from(byte)))
    }
}

fn restore(mut reader: impl BufRead, subject: &str, search: &Search) -> io::Result<usize> {
    let mut next = || -> io::Result<Option<String>> {
        loop {
            let mut line = Vec::new();
            if reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            if line.starts_with(BATCH.as_bytes()) && !line.ends_with(b"\n") {
                reader.skip_until(b'\n')?;
            }
            let line = text_of(&line);
            let words: Vec<&str> = line.split_whitespace().collect();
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
            search.memo.put(key, size, known);
            if known.exact {
                search.forecast.learn(size, known.bound);
            }
            restored += 1;
        }
    }
    Ok(restored)
}

/// `HASH SIZE RELATION COST CHECK`. The relation is `=`, or `>=` for a bound. A digit after that
/// says that one claim, or none, is enough to show the bound.
fn line(key: u64, size: usize, known: Known) -> String {
    let (relation, mark) = match (known.exact, known.basis) {
        (true, _) => ("=", 1),
        (false, Basis::ManyClaims) => (">=", 0),
        (false, Basis::OneClaim) => (">=1", 1 << 30),
        (false, Basis::Free) => (">=0", 1 << 31),
    };
    let check = scramble(key ^ scramble((size as u64) << 32 | u64::from(known.bound) << 1 | mark));
    format!("{key:016x} {size} {relation} {} {:08x}", known.bound, check as u32)
}

fn parse(text: &str) -> Option<(u64, usize, Known)> {
    let [key, size, relation, bound, _] = text.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (key, size) = (u64::from_str_radix(key, 16).ok()?, size.parse().ok()?);
    let basis = match relation {
        ">=0" => Basis::Free,
        ">=1" => Basis::OneClaim,
        _ => Basis::ManyClaims,
    };
    let known = Known { bound: bound.parse().ok()?, exact: relation == "=", basis };
    (line(key, size, known) == text).then_some((key, size, known))
}
