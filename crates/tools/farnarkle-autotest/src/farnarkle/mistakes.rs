//! The symptoms and the evidence that only Farnarkle's own tests have. Tiles are kept as they are written.

use farnarkle_submission::Foul;
use serde::{Deserialize, Serialize};

use super::patterns::Pattern;

/// What the driver of a count sends in place of one.
pub(crate) const CHANGED_ITS_ARGUMENTS: i8 = 127;
pub(crate) const NO_VALUE: i8 = 126;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mistake {
    /// A count printed something, which starts with this line.
    Printed(String),
    Count(Miscount),
    /// A player's last guess was not the one secret that fits.
    MissedSecret {
        secret: String,
        guess: String,
    },
    Foul(Foul),
}

/// The simplest pair that was counted wrongly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Miscount {
    pub(crate) function: String,
    pub(crate) pair: [String; 2],
    /// The driver clamps it to 100 either way.
    pub(crate) found: i8,
    pub(crate) right: i8,
    pub(crate) n_wrong: usize,
    pub(crate) n_tried: usize,
    pub(crate) pattern: Option<Pattern>,
}

/// The case of a test at which it failed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Case {
    Pair([String; 2]),
    /// One of this many calls, none of which fails when its row is tried alone.
    AmongCalls(usize),
    /// Each turn is a guess and its score. In a puzzle, the player made none of them.
    Game {
        secret: String,
        turns: Vec<[String; 2]>,
        is_a_puzzle: bool,
    },
}

impl Mistake {
    pub(crate) fn has_no_value(&self) -> bool {
        matches!(self, Mistake::Count(Miscount { found: NO_VALUE, .. }))
    }

    pub(crate) fn pattern(&self) -> Option<Pattern> {
        match self {
            Mistake::Count(count) => count.pattern,
            _ => None,
        }
    }

    pub(crate) fn is_same_as(&self, other: &Mistake) -> bool {
        match self {
            Mistake::Foul(_) => self == other,
            _ => self.pattern().is_some() && self.pattern() == other.pattern(),
        }
    }
}
