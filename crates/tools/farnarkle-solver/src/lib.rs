//! Finds the strategy with the least total of guesses.
//!
//! The *cost* of a set of secrets is the total number of guesses, winning ones included, that the
//! best strategy spends on them. Every secret pays for the next guess, and then each part that the
//! guess leaves is a smaller problem of the same kind:
//!
//! > cost(S) = |S| + the least, over all guesses, of the summed costs of the parts that don't win.
//!
//! `search` and `parts` work this out by branch and bound, with the bounds of `bounds`, the guesses
//! of `moves` and the memory of `memo`. `strategy` and `certificate` write the results.

mod bounds;
mod certificate;
mod memo;
mod moves;
mod parts;
mod search;
mod solver;
mod strategy;

pub use certificate::Certificate;
pub use solver::{Progress, Settings, Solution, SolveError, Solver};
pub use strategy::Tree;
