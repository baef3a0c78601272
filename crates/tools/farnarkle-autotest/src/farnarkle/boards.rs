//! What Farnarkle's tests need for each board.

use std::collections::HashMap;
use std::io;
use std::sync::{Mutex, PoisonError};

use farnarkle_core::{Rules, Tiles};
use farnarkle_lab::Variant;
use farnarkle_lab::farnarkle::{BuiltInCheck, board_of};
use farnarkle_random::{create_random_tiles, generator};

/// A board with more secrets than this would take the puzzles too long to make.
const MOST_SECRETS: u128 = 1 << 20;

pub(crate) fn check_suits(check: BuiltInCheck, variant: &Variant) -> io::Result<()> {
    if board_of(variant)?.n_secrets() > MOST_SECRETS && check != BuiltInCheck::Pairs {
        return Err(io::Error::other(format!(
            "a player's board can have at most {MOST_SECRETS} secrets"
        )));
    }
    Ok(())
}

/// Sequences that are the same every time, starting with the lowest and the highest.
pub(super) fn sample(rules: Rules, count: usize) -> Vec<Tiles> {
    let mut generator = generator(Some(1511));
    let extremes = [1, rules.max_tile()].map(|tile| rules.tiles(&vec![tile; rules.n_tiles()]));
    let random = std::iter::repeat_with(|| create_random_tiles(rules, &mut generator));
    extremes.into_iter().flatten().chain(random).take(count).collect()
}

/// A value for each board, made when it is first needed and then kept for the whole class.
pub(super) struct PerBoard<T: 'static>(Mutex<Option<HashMap<Rules, &'static T>>>);

impl<T> PerBoard<T> {
    pub(super) const fn new() -> PerBoard<T> {
        PerBoard(Mutex::new(None))
    }

    pub(super) fn get(&self, rules: Rules, make: impl FnOnce() -> T) -> &'static T {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        made.get_or_insert_default().entry(rules).or_insert_with(|| Box::leak(Box::new(make())))
    }
}
