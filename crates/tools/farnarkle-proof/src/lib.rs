//! Checks that a strategy is optimal, without trusting whatever found it.
//!
//! [`play_strategy`] plays it against every secret, which shows that its total can be reached.
//! [`check_certificate`] shows that no strategy can have a lower total than some bound. When the
//! two numbers meet, the strategy is optimal.
//!
//! To audit the bound, read `scores.rs`, `bounds.rs`, `argument.rs` and `certificate.rs`, in that
//! order. Sets are always compared whole, so nothing rests on a hash.
#![forbid(unsafe_code)]

mod argument;
mod bounds;
mod certificate;
mod scores;
mod strategy;
mod text;

pub use certificate::check_certificate;
pub use strategy::{Played, play_strategy};

/// Why a file was not accepted.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    /// The file breaks its format or a limit, at this line.
    #[error("line {0}: {1}")]
    Malformed(usize, String),
    /// The file is well formed, and what it says does not hold.
    #[error("{0}")]
    Untrue(String),
}
