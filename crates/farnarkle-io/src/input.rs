//! Input that lets us look at the next byte before deciding to take it.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

/// Input from any reader `R`, such as `stdin()` or a string. What one read leaves is there for the
/// next, and once the input has ended it stays ended.
#[derive(Debug)]
pub struct Input<R> {
    reader: R,
    /// A queue of the bytes that have arrived, and have not been taken yet.
    pub(crate) waiting: VecDeque<u8>,
    started: bool,
    ended: bool,
}

impl<R: Read> Input<R> {
    /// Nothing is read yet, so a prompt can still come first.
    pub fn new(reader: R) -> Input<R> {
        Input { reader, waiting: VecDeque::new(), started: false, ended: false }
    }

    /// Takes the next byte. `None` is the end of the input.
    pub fn getchar(&mut self) -> io::Result<Option<u8>> {
        let byte = self.peek()?;
        self.waiting.pop_front();
        Ok(byte)
    }

    /// Looks at the next byte, and leaves it there. `None` is the end of the input.
    pub(crate) fn peek(&mut self) -> io::Result<Option<u8>> {
        if !self.started {
            self.started = true;
            self.skip_byte_order_mark()?;
        }
        self.look_ahead(0)
    }

    /// Some Windows programs start a text file with three bytes that are not part of the text.
    fn skip_byte_order_mark(&mut self) -> io::Result<()> {
        if self.look_ahead(0)? == Some(0xef)
            && self.look_ahead(1)? == Some(0xbb)
            && self.look_ahead(2)? == Some(0xbf)
        {
            for _ in 0..3 {
                self.waiting.pop_front();
            }
        }
        Ok(())
    }

    /// Byte number `i` of the queue, once it has arrived.
    fn look_ahead(&mut self, i: usize) -> io::Result<Option<u8>> {
        while i >= self.waiting.len() {
            if self.ended {
                return Ok(None);
            }
            self.wait_for_more()?;
        }
        Ok(Some(self.waiting[i]))
    }

    /// Adds whatever comes next to the queue. From a keyboard, that is one line.
    fn wait_for_more(&mut self) -> io::Result<()> {
        let mut bytes = [0; 4096];
        // `read` fills some of `bytes` and says how many. 0 means that the input has ended.
        match self.reader.read(&mut bytes) {
            Ok(0) => self.ended = true,
            Ok(count) => self.waiting.extend(&bytes[..count]),
            // Being interrupted is no fault: `look_ahead` will ask again.
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
