//! How the memory limit is shared out. Every figure here is in megabytes.

use farnarkle_core::Rules;
use farnarkle_space::{Bags, n_codes};

use crate::scout::SCOUT_MB;
use crate::{Settings, SolveError};

/// For the board's smaller tables, and the threads' working space.
const RESERVE_MB: u64 = 24;

/// What is left after the board's tables, and what it is for.
pub(crate) struct Memory {
    pub(crate) memo_mb: u64,
    /// For the claims of a certificate.
    pub(crate) claims_mb: u64,
}

impl Memory {
    /// Refuses a board that would not fit. It builds nothing, so it is quick on any board.
    pub(crate) fn check(rules: Rules, settings: Settings) -> Result<(), SolveError> {
        // With a much smaller memo, the search would spend its time finding again what it had to forget.
        let pairs = (rules.n_secrets() as f64).powi(2);
        let least_memo = if n_codes(rules) <= 16 { pairs / 2.0 } else { pairs };
        let search =
            megabytes(least_memo + index_bytes(rules)).saturating_add(RESERVE_MB + SCOUT_MB);
        if rules.n_secrets() > Bags::MOST_SECRETS {
            return Err(SolveError::TooManySecrets(rules, search));
        }
        let (needed, allowed) =
            (search + likely_claims(rules, settings), settings.memory_mb.into());
        if needed > allowed { Err(SolveError::TooBig { rules, needed, allowed }) } else { Ok(()) }
    }

    /// The memo takes what it can use, short of what the claims are likely to need. They have the rest.
    pub(crate) fn share_out(bags: &Bags, settings: Settings, has_scout: bool) -> Memory {
        let rules = bags.rules();
        let tables = megabytes(index_bytes(rules) + bags.bytes() as f64);
        let taken = tables + RESERVE_MB + if has_scout { SCOUT_MB } else { 0 };
        let spare = u64::from(settings.memory_mb).saturating_sub(taken);
        let most = spare.saturating_sub(likely_claims(rules, settings));
        let memo_mb = useful_memo(rules, settings).min(most).max(1);
        Memory { memo_mb, claims_mb: spare.saturating_sub(memo_mb) }
    }
}

/// The number of sets met grows much faster than the board does, unless the search is narrow.
fn useful_memo(rules: Rules, settings: Settings) -> u64 {
    let secrets = rules.n_secrets() as f64;
    let narrow = settings.width.map_or(f64::MAX, |it| 256.0 * secrets * (it.get() as f64).powi(2));
    megabytes(narrow.min(4e6 * (secrets / 4096.0).powi(4)))
}

/// The claims grow as the memo does. By the forecast for 5x8, they take about a fifth as much there.
fn likely_claims(rules: Rules, settings: Settings) -> u64 {
    if settings.prove { useful_memo(rules, settings) / 4 } else { 0 }
}

/// The table that finds a sequence's number from its tiles.
fn index_bytes(rules: Rules) -> f64 {
    2.0 * f64::from(rules.max_tile()).powi(rules.n_tiles() as i32)
}

fn megabytes(bytes: f64) -> u64 {
    (bytes / f64::from(1 << 20)) as u64
}
