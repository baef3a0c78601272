//! The lab's sample strategy: count through the sequences, and play the first that could be right.
//!
//! The lab counts with the first tile changing fastest: 1 1 1 1, then 2 1 1 1. That is ordinary
//! counting, read backwards.
//!
//! `farnarkle-player` has the same strategy as a plain loop, for students to read. This one can
//! start from the secrets that are left, which an evaluation needs. A test holds the two together.

use farnarkle_core::{N_TILES_LIMIT, Tiles};
use farnarkle_score::fits;

use crate::position::Position;

pub(crate) fn guess(Position { rules, history, secrets }: Position) -> Option<Tiles> {
    match secrets {
        None => rules.secrets().map(reversed).find(|secret| fits(secret, history)),
        Some(secrets) => secrets.iter().copied().min_by_key(|&secret| reversed(secret)),
    }
}

fn reversed(tiles: Tiles) -> Tiles {
    let backwards = &mut [0; N_TILES_LIMIT][..tiles.len()];
    backwards.copy_from_slice(&tiles);
    backwards.reverse();
    Tiles::new(backwards).expect("they were tiles in the other order")
}
