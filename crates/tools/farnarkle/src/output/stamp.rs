//! Telling a file that we wrote, and that nobody has changed since, from every other file.
//!
//! Each output gets a *stamp*: a digest of what kind of output it is and of its bytes. The stamp is
//! kept in an extended attribute, so it follows the file when that is moved, and leaves nothing
//! beside it. An edit either loses the stamp or no longer matches it.

use std::fs::File;
use std::io::{self, Write};

use sha2::{Digest, Sha256};
use xattr::FileExt;

const ATTRIBUTE: &str = "user.farnarkle.stamp";
/// A short output is finished even after Ctrl-C. One longer than this, such as a certificate, is not.
const SHORT: usize = 1 << 20;

#[derive(PartialEq)]
pub(super) struct Stamp(Vec<u8>);

impl Stamp {
    /// The stamp that a file would get, with the bytes that it has now.
    pub(super) fn earned_by(mut file: &File, kind: &str) -> io::Result<Stamp> {
        let mut stamper = Stamper::new(kind, io::sink());
        io::copy(&mut file, &mut stamper)?;
        Ok(stamper.finish())
    }

    /// The stamp that a file has, if any.
    pub(super) fn on(file: &File) -> Option<Stamp> {
        file.get_xattr(ATTRIBUTE).ok().flatten().map(Stamp)
    }

    /// Some disks have no extended attributes. A file there is later taken for a person's, which is safe.
    pub(super) fn put_on(&self, file: &File) {
        let _ = file.set_xattr(ATTRIBUTE, &self.0);
    }
}

/// Works out the stamp of the bytes that pass through it.
pub(super) struct Stamper<W> {
    hasher: Sha256,
    output: W,
    length: usize,
}

impl<W> Stamper<W> {
    pub(super) fn new(kind: &str, output: W) -> Stamper<W> {
        Stamper { hasher: Sha256::new_with_prefix(format!("{kind}\n")), output, length: 0 }
    }

    pub(super) fn finish(self) -> Stamp {
        Stamp(self.hasher.finalize().to_vec())
    }
}

impl<W: Write> Write for Stamper<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.length > SHORT && farnarkle_runner::interrupted() {
            return Err(io::Error::other("interrupted"));
        }
        let written = self.output.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        self.length += written;
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
