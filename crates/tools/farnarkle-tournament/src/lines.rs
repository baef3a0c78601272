//! Reading a file of JSON lines, whatever an editor has done to their ends.

use std::io::{self, BufRead, BufReader, Read};

use farnarkle_transcript::text_of;
use serde::de::{DeserializeOwned, IgnoredAny};

const LONGEST_LINE: u64 = 1 << 16;

pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    number: usize,
    /// The bytes up to the end of the last line that was given out.
    pub(crate) length: u64,
    pub(crate) lacks_newline: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R) -> Lines<R> {
        Lines { reader: BufReader::new(reader), number: 0, length: 0, lacks_newline: false }
    }

    /// The next line that is not blank. A last one that was cut short counts as none.
    pub(crate) fn next(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            let mut line = Vec::new();
            self.number += 1;
            let length =
                self.reader.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64;
            if length == LONGEST_LINE {
                return Err(self.fault(format!("a line must be under {LONGEST_LINE} bytes")));
            }
            let text = text_of(&line);
            let text = text.trim_ascii().as_bytes();
            if !line.ends_with(b"\n") {
                if serde_json::from_slice::<IgnoredAny>(text).is_err() {
                    return Ok(None);
                }
                self.lacks_newline = true;
            }
            self.length += length;
            if !text.is_empty() {
                return Ok(Some(text.to_vec()));
            }
        }
    }

    pub(crate) fn next_game<T: DeserializeOwned>(&mut self) -> io::Result<Option<T>> {
        let game = self.next()?.map(|text| serde_json::from_slice(&text)).transpose();
        game.map_err(|_| self.fault("this is not a game's result".to_owned()))
    }

    pub(crate) fn fault(&self, why: String) -> io::Error {
        io::Error::other(format!("line {}: {why}", self.number))
    }
}
