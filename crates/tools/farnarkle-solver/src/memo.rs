//! What is known about the sets met so far, shared by all threads without locks.
//!
//! A set is known by a 64-bit hash, and an entry is one atomic word: the top of the hash, a bound,
//! and whether the bound is exact. An entry may be overwritten, which costs only time. Two sets
//! could share a hash, and so the search alone proves nothing: that is the certificate's job.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::bounds::{Cost, IMPOSSIBLE};

const WAYS: usize = 4;
/// The bits of an entry that hold a [`Known`].
const VALUE: u64 = (IMPOSSIBLE as u64) << 1 | 1;

/// A lower bound on a set's cost, which may be the cost itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Known {
    pub(crate) bound: Cost,
    pub(crate) exact: bool,
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

pub(crate) struct Memo(Vec<Bucket>);

impl Memo {
    /// `bytes` must be a power of two.
    pub(crate) fn new(bytes: usize) -> Memo {
        Memo((0..bytes / size_of::<Bucket>()).map(|_| Bucket::default()).collect())
    }

    #[inline]
    pub(crate) fn get(&self, key: u64) -> Option<Known> {
        // No branch depends on the load, so that several look-ups can wait for memory together.
        let matching = |slot: &AtomicU64| {
            Some(slot.load(Relaxed)).filter(|entry| (entry ^ key) <= VALUE).unwrap_or(0)
        };
        let value = self.bucket(key).iter().map(matching).fold(0, u64::max) & VALUE;
        (value != 0).then_some(Known { bound: (value >> 1) as Cost, exact: value & 1 == 1 })
    }

    /// Keeps the better of this and what was known. A new set evicts the cheapest of its bucket.
    pub(crate) fn put(&self, key: u64, known: Known) {
        let entry =
            key & !VALUE | u64::from(known.bound.min(IMPOSSIBLE)) << 1 | u64::from(known.exact);
        let bucket = self.bucket(key);
        if let Some(slot) = bucket.iter().find(|slot| (slot.load(Relaxed) ^ key) <= VALUE) {
            // Another thread may have evicted it meanwhile, but either entry is true.
            slot.fetch_max(entry, Relaxed);
        } else if let Some(slot) = bucket.iter().min_by_key(|slot| slot.load(Relaxed) & VALUE) {
            slot.store(entry, Relaxed);
        }
    }

    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        &self.0[key as usize & (self.0.len() - 1)].0
    }
}
