//! A stream of bytes that lets us look at the next one before deciding to take it.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

/// Some Windows programs put these bytes at the start of a text file.
const BYTE_ORDER_MARK: [u8; 3] = [0xef, 0xbb, 0xbf];

/// Wraps a reader as C's `FILE` does: what one read leaves is there for the next, and once the
/// input has ended it stays ended. A byte-order mark at the very start is skipped.
#[derive(Debug)]
pub struct Input<R> {
    reader: R,
    waiting: VecDeque<u8>,
    started: bool,
    ended: bool,
}

impl<R: Read> Input<R> {
    /// Wraps `reader`. Nothing is read yet, so a prompt can still come first.
    pub fn new(reader: R) -> Input<R> {
        Input { reader, waiting: VecDeque::new(), started: false, ended: false }
    }

    /// Takes the next byte if `wanted` accepts it.
    pub fn next_if(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        match self.peek()? {
            Some(byte) if wanted(byte) => Ok(self.waiting.pop_front()),
            _ => Ok(None),
        }
    }

    /// Looks at the next byte without taking it. `None` is the end of the input.
    pub(crate) fn peek(&mut self) -> io::Result<Option<u8>> {
        if !self.started {
            self.started = true;
            self.skip_byte_order_mark()?;
        }
        self.look_ahead(0)
    }

    /// The bytes that can be looked at without waiting.
    pub(crate) fn arrived(&self) -> impl Iterator<Item = u8> {
        self.waiting.iter().copied()
    }

    fn skip_byte_order_mark(&mut self) -> io::Result<()> {
        for (i, byte) in BYTE_ORDER_MARK.into_iter().enumerate() {
            if self.look_ahead(i)? != Some(byte) {
                return Ok(());
            }
        }
        self.waiting.drain(..BYTE_ORDER_MARK.len());
        Ok(())
    }

    fn look_ahead(&mut self, distance: usize) -> io::Result<Option<u8>> {
        while self.waiting.len() <= distance && !self.ended {
            let mut chunk = [0; 4096];
            match self.reader.read(&mut chunk) {
                Ok(0) => self.ended = true,
                Ok(length) => self.waiting.extend(&chunk[..length]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.waiting.get(distance).copied())
    }
}
