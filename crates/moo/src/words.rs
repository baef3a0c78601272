//! Reading a word list. Anything in it that could not be a secret is passed over, so a whole
//! dictionary will do.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::ensure;
use farnarkle_core::Tiles;

use crate::symbols::Symbols;

const MOST_MEGABYTES: usize = 16;

/// The different words in the file, in alphabetical order so that a seed picks the same one
/// however the list was saved.
pub(crate) fn read_words(path: &Path, symbols: Symbols) -> anyhow::Result<Vec<Tiles>> {
    let limit = MOST_MEGABYTES << 20;
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= limit, "a word list can be at most {MOST_MEGABYTES} MB");
    ensure!(!bytes.contains(&0), "this is not plain text; save it as UTF-8");

    let mut words: Vec<Tiles> = String::from_utf8_lossy(&bytes)
        .trim_start_matches('\u{feff}')
        .split(['\n', '\r'])
        .filter_map(|line| symbols.parse(line).ok())
        .collect();
    words.sort();
    words.dedup();
    ensure!(!words.is_empty(), "no line is a four letter word that this game allows");
    Ok(words)
}
