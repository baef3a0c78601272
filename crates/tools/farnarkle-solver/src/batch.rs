//! A batch of a certificate's finished claims, and how a checkpoint saves it on one line.
//!
//! ```text
//! 88; after 1 2 3 4 = 3 0|23; after 1 2 3 4 = 0 4#9c41…e7 8 83 10 668 11|…
//! ```
//!
//! The certificate's own lines come first. After the `#` are the claims that they ask for, each with
//! its set's hash, its bound, and the numbers of the guess and the score of each turn.

use std::fmt::Write;

use farnarkle_space::{Code, Index};

use crate::bounds::Cost;

pub(crate) type Turns = Vec<(Index, Code)>;

/// That the set left after some turns costs at least `bound`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim {
    pub(crate) turns: Turns,
    pub(crate) bound: Cost,
}

pub(crate) struct Batch {
    pub(crate) lines: Vec<String>,
    /// Each with the key that its set shares with its images.
    pub(crate) wanted: Vec<(u64, Claim)>,
}

impl Batch {
    pub(crate) fn to_text(&self) -> String {
        // Writing to a String cannot fail.
        let mut text = self.lines.join("|") + "#";
        for (key, Claim { turns, bound }) in &self.wanted {
            let _ = write!(text, "{key:x} {bound}");
            turns.iter().for_each(|(guess, code)| _ = write!(text, " {guess} {code}"));
            text.push('|');
        }
        text
    }

    pub(crate) fn from_text(text: &str) -> Option<Batch> {
        let claim = |text: &str| {
            let words: Vec<&str> = text.split(' ').collect();
            let ([key, bound], turns) = words.split_first_chunk()?;
            let turn = |pair: &[&str]| Some((pair[0].parse().ok()?, pair.get(1)?.parse().ok()?));
            let turns = turns.chunks(2).map(turn).collect::<Option<_>>()?;
            Some((u64::from_str_radix(key, 16).ok()?, Claim { turns, bound: bound.parse().ok()? }))
        };
        let (lines, wanted) = text.split_once('#')?;
        Some(Batch {
            lines: lines.split('|').map(str::to_owned).collect(),
            wanted: wanted.split_terminator('|').map(claim).collect::<Option<_>>()?,
        })
    }
}
