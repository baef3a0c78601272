//! Work that depends only on the board, kept for the last board that was asked about.

use std::sync::{Arc, Mutex, PoisonError};

use farnarkle_core::Rules;

pub(crate) struct Cache<T>(Mutex<Option<(Rules, Arc<T>)>>);

impl<T> Cache<T> {
    pub(crate) const fn new() -> Cache<T> {
        Cache(Mutex::new(None))
    }

    pub(crate) fn get(&self, rules: Rules, make: impl FnOnce() -> T) -> Arc<T> {
        let mut slot = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|(kept, _)| *kept != rules);
        Arc::clone(&slot.get_or_insert_with(|| (rules, Arc::new(make()))).1)
    }
}
