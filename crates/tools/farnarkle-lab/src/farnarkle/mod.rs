//! All that is Farnarkle's alone and cannot be data: its five exercises as a type, the habits of its
//! real classes, the names of its built-in checks, and its Rust track.

mod exercises;
mod habits;
mod rust_sources;
mod rust_starter;

use serde::Deserialize;

pub use self::exercises::Exercise;
pub(crate) use self::habits::RealClasses;
pub use self::rust_sources::{CORE, RustSources, crate_of, file_of, rust_solution};
pub use self::rust_starter::rust_starter;
use crate::{Lab, Part};

/// A test of far more cases than transcripts could hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BuiltInCheck {
    /// A count, on every pair of sequences.
    Pairs,
    /// A player, on histories that only one secret fits.
    LastGuess,
    /// A player, on whole games.
    Games,
}

impl BuiltInCheck {
    pub(crate) fn suits(self, part: &Part) -> bool {
        Exercise::of(part).is_some_and(|exercise| match self {
            BuiltInCheck::Pairs => exercise.is_count(),
            BuiltInCheck::LastGuess | BuiltInCheck::Games => exercise == Exercise::Player,
        })
    }
}

/// Why a lab cannot ask for what is built in, if it cannot.
pub(crate) fn check_fits(lab: &Lab) -> Result<(), String> {
    let names = Exercise::ALL.map(Exercise::name);
    if !lab.parts.iter().map(|part| &part.name).eq(names) {
        return Err(format!("its parts must be {}, in that order", names.join(", ")));
    } else if lab.parts.iter().any(|part| part.harness.is_none()) || lab.is_handout {
        return Err("each of its parts must have a driver".to_owned());
    }
    match ["N_TILES", "MAX_TILE"].iter().find(|name| lab.usual_variant().value(name).is_none()) {
        Some(name) => Err(format!("{name} must be listed in [constants]")),
        None => Ok(()),
    }
}
