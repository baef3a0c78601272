//! Splitting a list of secrets into parts, one for each score that a guess can get.

use std::collections::BTreeMap;

use farnarkle_core::{Score, Tiles};
use farnarkle_score::score;

/// The secrets that `guess` does not win against, by their score. Each part keeps their order.
pub fn parts(secrets: &[Tiles], guess: &Tiles) -> BTreeMap<Score, Vec<Tiles>> {
    let mut parts: BTreeMap<Score, Vec<Tiles>> = BTreeMap::new();
    for secret in secrets.iter().filter(|&secret| secret != guess) {
        parts.entry(score(secret, guess)).or_default().push(*secret);
    }
    parts
}
