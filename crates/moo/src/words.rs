//! Reading a word list. Anything in it that could not be a secret is passed over, so a whole
//! dictionary will do.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::bail;
use farnarkle_core::Tiles;

use crate::symbols::Symbols;

const MOST_MEGABYTES: usize = 16;

/// Some Windows programs start a text file with this, and it is not part of the text.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The words in the file that could be a secret.
pub(crate) fn read_words(path: &Path, symbols: Symbols) -> anyhow::Result<Vec<Tiles>> {
    // Read one byte more than the limit, and no further: that is enough to know if it is too big.
    let limit = MOST_MEGABYTES * 1024 * 1024;
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    let mut first_part = file.take(limit as u64 + 1);
    first_part.read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        bail!("a word list can be at most {MOST_MEGABYTES} MB");
    }
    parse_words(&bytes, symbols)
}

/// Each word once, in alphabetical order so that a seed picks the same one however the list was
/// saved.
pub(crate) fn parse_words(bytes: &[u8], symbols: Symbols) -> anyhow::Result<Vec<Tiles>> {
    if bytes.contains(&0) {
        bail!("this is not plain text; save it as UTF-8");
    }
    let text = String::from_utf8_lossy(bytes);
    let mut words = Vec::new();
    // Drop the mark, and cut the text at either kind of line ending.
    for line in text.trim_start_matches(BYTE_ORDER_MARK).split(['\n', '\r']) {
        if let Ok(word) = symbols.parse(line) {
            words.push(word);
        }
    }
    if words.is_empty() {
        bail!("no line is a {} that this game allows", symbols.describe());
    }
    words.sort();
    // After sorting, the copies of a word are side by side, and `dedup` keeps one.
    words.dedup();
    Ok(words)
}
