//! Reading a file that may be far too big.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The first bytes of a file: `most` of them, or all that it has.
pub fn start_of(file: impl Read, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A whole file, unless it has over `most` bytes. The error then calls it `what`, such as "a scheme".
pub fn read_limited(path: &Path, what: &str, most: usize) -> io::Result<Vec<u8>> {
    let bytes = start_of(File::open(path)?, most + 1)?;
    if bytes.len() > most {
        let (size, unit) = if most < 1 << 20 { (most >> 10, "KB") } else { (most >> 20, "MB") };
        return Err(io::Error::other(format!("{what} can be at most {size} {unit}")));
    }
    Ok(bytes)
}
