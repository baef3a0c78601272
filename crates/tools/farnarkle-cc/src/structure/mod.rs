//! How a program is split into files, and what is wrong with the split.
//!
//! The facts come from the compiler: each file is compiled as it stands, and its object file says
//! what it defines and uses. `rules` and `silent` hold the checks, and `findings` and `commands` have
//! their words. `links` applies them to a whole folder, once `programs` has said which files go together.

mod broken;
mod chart;
mod commands;
mod finding;
pub mod findings;
mod headers;
mod links;
mod programs;
mod rules;
mod silent;

pub use self::chart::{Definition, LinkedFile};
pub use self::finding::{Check, Finding, Severity, tidy};
pub use self::links::Links;
pub use self::rules::Split;
pub use self::silent::silent_mistakes;
