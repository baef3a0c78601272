//! Not part of the lab. These names live in `farnarkle-strategies`, and older programs find them
//! here.

pub use farnarkle_strategies::{
    Evaluation, Secrets, Strategy, conflicting_turns, evaluate, is_best_optimal,
};
