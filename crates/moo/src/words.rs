//! Reading a word list. Anything in it that could not be a secret is passed over, so a whole
//! dictionary will do.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::bail;
use farnarkle_core::{N_TILES_LIMIT, Tiles};

use crate::symbols::{LENGTH, Symbols};

const MOST_MEGABYTES: usize = 16;

/// Some Windows programs start a text file with this, and it is not part of the text.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The lines of the file that are one word each.
pub(crate) fn read_words(path: &Path) -> anyhow::Result<Vec<String>> {
    // Read one byte more than the limit, and no further: that is enough to know if it is too big.
    let limit = MOST_MEGABYTES * 1024 * 1024;
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    let mut first_part = file.take(limit as u64 + 1);
    first_part.read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        bail!("a word list can be at most {MOST_MEGABYTES} MB");
    }
    parse_words(&bytes)
}

pub(crate) fn parse_words(bytes: &[u8]) -> anyhow::Result<Vec<String>> {
    if bytes.contains(&0) {
        bail!("this is not plain text; save it as UTF-8");
    }
    let text = String::from_utf8_lossy(bytes);
    let mut words = Vec::new();
    // Drop the mark, and cut the text at either kind of line ending.
    for line in text.trim_start_matches(BYTE_ORDER_MARK).split(['\n', '\r']) {
        if is_word(line.trim()) {
            words.push(line.trim().to_string());
        }
    }
    Ok(words)
}

fn is_word(text: &str) -> bool {
    for letter in text.chars() {
        if !letter.is_ascii_alphabetic() {
            return false;
        }
    }
    !text.is_empty() && text.len() <= N_TILES_LIMIT
}

/// The usual length if any word has it, and otherwise the one that most of them have.
pub(crate) fn word_length(words: &[String]) -> usize {
    let mut counts = [0; N_TILES_LIMIT + 1];
    for word in words {
        counts[word.len()] += 1;
    }
    if counts[LENGTH] > 0 {
        return LENGTH;
    }
    let mut commonest = LENGTH;
    for length in 1..counts.len() {
        if counts[length] > counts[commonest] {
            commonest = length;
        }
    }
    commonest
}

/// Each word that could be the secret, once, in alphabetical order so that a seed picks the same one
/// however the list was saved.
pub(crate) fn possible_secrets(words: &[String], symbols: Symbols) -> anyhow::Result<Vec<Tiles>> {
    let mut secrets = Vec::new();
    for word in words {
        if let Ok(secret) = symbols.parse(word) {
            secrets.push(secret);
        }
    }
    if secrets.is_empty() {
        bail!("no line is a {} that this game allows", symbols.describe());
    }
    secrets.sort();
    // After sorting, the copies of a word are side by side, and `dedup` keeps one.
    secrets.dedup();
    Ok(secrets)
}
