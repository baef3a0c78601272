//! What is known about the sets met so far, shared by all threads without locks.
//!
//! A set is known by a 64-bit hash, and an entry is one atomic word: the top of the hash, and a
//! [`Known`]. An entry may be overwritten, which costs only time. Two sets
//! could share a hash, and so the search alone proves nothing: that is the certificate's job.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use farnarkle_space::Index;

use crate::bounds::{Cost, IMPOSSIBLE};

const WAYS: usize = 4;
const LARGEST_SMALL: usize = 23;
const SMALL_TABLE_BYTES: usize = 2 << 20;
/// The bits of an entry that hold a [`Known`].
const VALUE: u64 = (IMPOSSIBLE as u64) << 3 | 7;

/// A lower bound on a set's cost, which may be the cost itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Known {
    pub(crate) bound: Cost,
    pub(crate) exact: bool,
    pub(crate) basis: Basis,
}

/// What a certificate would need to show a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Basis {
    /// A claim, which may lean on others.
    ManyClaims,
    /// A claim that leans on no other.
    OneClaim,
    /// Nothing, as it is the floor or the one-guess bound.
    Free,
}

impl Known {
    pub(crate) fn free(bound: Cost) -> Known {
        Known { bound, exact: false, basis: Basis::Free }
    }

    pub(crate) fn searched(bound: Cost, exact: bool) -> Known {
        Known { bound, exact, basis: Basis::ManyClaims }
    }

    /// Whether there is no more to learn for someone with this budget.
    pub(crate) fn answers(self, budget: Cost) -> bool {
        self.exact || self.bound >= budget
    }
}

/// A number for a secret that looks random. A set's hash is the sum of its secrets'.
pub(crate) fn key_of(secret: Index) -> u64 {
    scramble(u64::from(secret) + 1)
}

/// SplitMix64. Checkpoints hold its results, so it must never change.
pub(crate) fn scramble(number: u64) -> u64 {
    let mut key = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    key ^ key >> 31
}

/// One set is a different problem for each number of turns that are left.
pub(crate) fn salt(turns: Option<usize>) -> u64 {
    turns.map_or(0, |turns| (turns as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

pub(crate) struct Memo {
    /// Small sets are many, and seldom come up again much later. They get a table that fits the cache.
    small: Vec<Bucket>,
    large: Vec<Bucket>,
}

impl Memo {
    /// `None` if the system refuses the memory.
    pub(crate) fn new(bytes: usize) -> Option<Memo> {
        let table = |bytes: usize| {
            // An odd count makes the bucket depend on every bit of the hash.
            let (count, mut buckets) = ((bytes / size_of::<Bucket>()) | 1, Vec::new());
            buckets.try_reserve_exact(count).ok()?;
            buckets.resize_with(count, Bucket::default);
            Some(buckets)
        };
        let small = SMALL_TABLE_BYTES.min(bytes / 2);
        Some(Memo { small: table(small)?, large: table(bytes - small)? })
    }

    /// A set that is not remembered has a bound of 0.
    #[inline(always)]
    pub(crate) fn get(&self, key: u64, size: usize) -> Known {
        // No branch depends on the load, so that several look-ups can wait for memory together.
        let matching = |slot: &AtomicU64| {
            Some(slot.load(Relaxed)).filter(|entry| (entry ^ key) <= VALUE).unwrap_or(0)
        };
        let value = self.bucket(key, size).iter().map(matching).fold(0, u64::max) & VALUE;
        let basis =
            [Basis::ManyClaims, Basis::OneClaim, Basis::Free, Basis::Free][value as usize & 3];
        Known { bound: (value >> 3) as Cost, exact: value & 4 != 0, basis }
    }

    /// Keeps the better of this and what was known. A new set evicts the cheapest of its bucket.
    pub(crate) fn put(&self, key: u64, size: usize, known: Known) {
        let value = u64::from(known.bound.min(IMPOSSIBLE)) << 3 | u64::from(known.exact) << 2;
        let entry = key & !VALUE | value | known.basis as u64;
        let bucket = self.bucket(key, size);
        if let Some(slot) = bucket.iter().find(|slot| (slot.load(Relaxed) ^ key) <= VALUE) {
            // Another thread may have evicted it meanwhile, but either entry is true.
            slot.fetch_max(entry, Relaxed);
        } else if let Some(slot) = bucket.iter().min_by_key(|slot| slot.load(Relaxed) & VALUE) {
            slot.store(entry, Relaxed);
        }
    }

    #[inline]
    fn bucket(&self, key: u64, size: usize) -> &[AtomicU64; WAYS] {
        let table = if size <= LARGEST_SMALL { &self.small } else { &self.large };
        &table[(key % table.len() as u64) as usize].0
    }
}
