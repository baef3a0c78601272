//! The record of which batches of a certificate's claims have passed.
//!
//! A line is added for each batch, after all of its claims have passed. It has the batch's number
//! and a *seal*, which is a hash of that number and of the whole certificate. So each line stands
//! alone. One that was damaged, or cut short by a kill, or written for any other certificate, has
//! the wrong seal, and its batch is checked again. The seal guards against accidents, and not
//! against forgery, which is why a verdict says when it rests on a record.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use farnarkle_transcript::text_of;
use sha2::{Digest, Sha256};

use crate::output::{counted, warn};

const TITLE: &str = "farnarkle verification 1";
/// Anything longer is damage, and is read in several bits.
const LONGEST_LINE: u64 = 4096;

/// Takes the SHA-256 of the very bytes that the checker reads.
pub(super) struct Hashing<R> {
    reader: R,
    hash: Sha256,
}

impl<R> Hashing<R> {
    pub(super) fn new(reader: R) -> Hashing<R> {
        Hashing { reader, hash: Sha256::new() }
    }

    pub(super) fn finish(self) -> Seal {
        Seal { certificate: hex(&self.hash.finalize()) }
    }
}

impl<R: Read> Read for Hashing<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.reader.read(buffer)?;
        self.hash.update(&buffer[..length]);
        Ok(length)
    }
}

/// Ties a record's lines to one certificate.
pub(super) struct Seal {
    certificate: String,
}

impl Seal {
    fn line(&self, batch: usize) -> String {
        let hash = Sha256::digest(format!("{TITLE} {} {batch}", self.certificate));
        format!("{batch} {}", hex(&hash[..16]))
    }

    /// The batch that a line vouches for, if its seal is right.
    fn batch(&self, line: &str) -> Option<usize> {
        let batch = line.split_once(' ')?.0.parse().ok()?;
        (line == self.line(batch)).then_some(batch)
    }
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A record that is being added to.
pub(super) struct Record<'a> {
    file: File,
    path: &'a Path,
    seal: &'a Seal,
}

impl<'a> Record<'a> {
    /// Makes the record if it is not there. Also returns the batches that it has already.
    pub(super) fn open(path: &'a Path, seal: &'a Seal) -> anyhow::Result<(Self, HashSet<usize>)> {
        let open = || {
            ensure_plain_file(path)?;
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            // Some shared file systems have no locks. Sharing a record there costs only time.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another check is using it");
            }
            let contents = Contents::read(&file, path, seal)?;
            if ends_in_mid_line(&file)? {
                file.write_all(b"\n")?;
            }
            if !contents.has_title {
                file.write_all(format!("{TITLE}\n").as_bytes())?;
            }
            Ok((Record { file, path, seal }, contents.batches))
        };
        open().with_context(|| format!("cannot keep the record in {path:?}"))
    }

    /// One write, straight to the system, so that a kill cannot lose it and threads cannot mix it.
    pub(super) fn add(&self, batch: usize) -> anyhow::Result<()> {
        let written = (&self.file).write_all((self.seal.line(batch) + "\n").as_bytes());
        written.with_context(|| format!("cannot write {:?}", self.path))
    }
}

/// The batches in a record that is only to be read.
pub(super) fn batches(path: &Path, seal: &Seal) -> anyhow::Result<HashSet<usize>> {
    let read = || {
        ensure_plain_file(path)?;
        anyhow::Ok(Contents::read(&File::open(path)?, path, seal)?.batches)
    };
    read().with_context(|| format!("cannot read the record {path:?}"))
}

#[derive(Default)]
struct Contents {
    batches: HashSet<usize>,
    has_title: bool,
}

impl Contents {
    /// A file with no sign of being a record is refused, since it is probably something else.
    fn read(file: &File, path: &Path, seal: &Seal) -> anyhow::Result<Contents> {
        let (mut reader, mut bytes) = (BufReader::new(file), Vec::new());
        let (mut contents, mut passed_over) = (Contents::default(), 0);
        while reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? > 0 {
            // A power cut can leave zeros.
            let line = text_of(&bytes);
            let line = line.trim_matches(['\0', ' ', '\r', '\n']);
            if let Some(batch) = seal.batch(line) {
                contents.batches.insert(batch);
            } else if line == TITLE {
                contents.has_title = true;
            } else if !TITLE.starts_with(line) {
                passed_over += 1;
            }
            bytes.clear();
        }
        if passed_over > 0 {
            let is_record = contents.has_title || !contents.batches.is_empty();
            ensure!(is_record, "its first line is not {TITLE:?}, so `verify` did not write it");
            let lines = counted(passed_over, "line");
            warn(format_args!("{path:?}: passed over {lines}, damaged or for another certificate"));
        }
        Ok(contents)
    }
}

/// Reading a pipe or a device might never end.
fn ensure_plain_file(path: &Path) -> anyhow::Result<()> {
    ensure!(path.is_file() || !path.exists(), "that is not a plain file");
    Ok(())
}

fn ends_in_mid_line(mut file: &File) -> io::Result<bool> {
    let mut last = *b"\n";
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    Ok(last != *b"\n")
}
