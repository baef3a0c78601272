//! The lab's sample strategy: count through the sequences, and play the first that could be right.

use farnarkle_core::{Rules, Tiles, Turn};
use farnarkle_score::fits;

/// A move may look at every secret, and a hundred million of them take a few seconds.
pub(crate) const MOST_SECRETS: u128 = 100_000_000;

pub(crate) fn guess(rules: Rules, history: &[Turn]) -> Option<Tiles> {
    // The lab counts with the first tile changing fastest: 1 1 1 1, then 2 1 1 1.
    rules.secrets().map(Tiles::reversed).find(|secret| fits(secret, history))
}
