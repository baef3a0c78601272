//! The built-in players. Each [`Strategy`] has a module of its own, [`evaluate`] measures one, and
//! [`conflicting_turns`] explains a history that no secret fits.

mod best;
mod conflict;
mod entropy;
mod evaluate;
mod knuth;
mod most_parts;
mod naive;
mod position;
mod strategy;

pub use best::is_best_optimal;
pub use conflict::conflicting_turns;
pub use evaluate::{Evaluation, Secrets, evaluate};
pub use strategy::{PlayerError, Strategy};
