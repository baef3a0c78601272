//! Finds the strategy with the least total of guesses.
//!
//! The *cost* of a set of secrets is the total number of guesses, winning ones included, that the
//! best strategy spends on them. Every secret pays for the next guess, and then each part that the
//! guess leaves is a smaller problem of the same kind:
//!
//! > cost(S) = |S| + the least, over all guesses, of the summed costs of the parts that don't win.
//!
//! `search` and `parts` work this out by branch and bound, with the bounds of `bounds`, the guesses
//! of `moves`, the symmetries of `images` and the memory of `memo`. `shares`, `forecast` and `scout`
//! decide where the effort goes. `strategy` and `certificate` write the results.
//!
//! On 2x3, the guess `1 2` wins for one secret and leaves four parts, whose costs are on the right:
//!
//! ```text
//! 1 2 ─┬─ nothing        3 3                    1
//!      ├─ 2 arkles       2 1                    1
//!      ├─ 1 arkle        2 3, 3 1               3
//!      └─ 1 farnarkle    1 1, 1 3, 2 2, 3 2     7      9 + 1 + 1 + 3 + 7 = 21
//! ```
//!
//! ```
//! use farnarkle_core::Rules;
//! use farnarkle_solver::{Settings, Solver};
//!
//! let rules = Rules::new(2, 3)?;
//! let all: Vec<_> = rules.secrets().collect();
//! let solver = Solver::new(rules, Settings::EXACT)?;
//! assert_eq!(solver.best_guess(&all), Some((rules.parse("1 2")?, 21)));
//! assert_eq!(solver.cost_of_guess(&all, &rules.parse("1 1")?), Some(24));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod batch;
mod bounds;
mod certificate;
mod checkpoint;
mod forecast;
mod images;
mod memo;
mod memory;
mod moves;
mod parts;
mod progress;
mod scout;
mod search;
mod shares;
mod solver;
mod strategy;

pub use certificate::{Certificate, Written};
pub use checkpoint::Checkpoint;
pub use progress::{Gauge, Progress};
pub use solver::{Settings, Solution, SolveError, Solver};
pub use strategy::Tree;
