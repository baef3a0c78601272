//! Checks that a strategy is optimal, without trusting whatever found it.
//!
//! [`play_strategy`] plays it against every secret, which shows that its total can be reached.
//! [`check_certificate`] shows that no strategy can have a lower total than some bound. When the
//! two numbers meet, the strategy is optimal.
//!
//! To audit the bound, read docs/proof.md, and then `argument.rs`, which says what makes a claim hold.
//! Each of its steps has a file:
//!
//! | File | What it must get right |
//! |---|---|
//! | `bounds.rs` | The floor, and counting parts |
//! | `bags.rs` | What holds for every guess of a bag |
//! | `reach.rs` | The most parts and merit that any guess has on a set |
//! | `symmetry.rs` | Which guesses, and which sets, cost the same |
//! | `evidence.rs` | That a part's bound comes from its reach or from a claim |
//! | `claims.rs`, `certificate.rs` | That every claim that is used is checked |
//! | `scores.rs`, `tally.rs` | The scores, 32 guesses at a time |
//!
//! `tuning.rs` only chooses what to try first, and need not be trusted. Sets are always compared
//! whole, so nothing rests on a hash.
//!
//! With one tile and four numbers, a wrong guess rules out only itself, so the secrets cost
//! 1 + 2 + 3 + 4. The floor shows that much by itself, and no claim can show more:
//!
//! ```
//! use farnarkle_core::Rules;
//! use farnarkle_proof::check_certificate;
//!
//! let rules = Rules::new(1, 4)?;
//! let check = |rest: &str| {
//!     let text = format!("farnarkle certificate 2\nboard 1 4\n{rest}\nend\n");
//!     check_certificate(text.as_bytes(), rules, |_| {}).map_err(|refusal| refusal.to_string())
//! };
//! assert_eq!(check("bound 10"), Ok(10));
//! assert_eq!(check("bound 11\n11"), Err("line 4: the bound 11 is not shown for the guess 1".into()));
//! # Ok::<(), farnarkle_core::RulesError>(())
//! ```
#![forbid(unsafe_code)]

mod argument;
mod bags;
mod bounds;
mod certificate;
mod claims;
mod evidence;
mod reach;
mod scores;
mod strategy;
mod symmetry;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod tuning;

pub use certificate::{Certificate, check_certificate};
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
