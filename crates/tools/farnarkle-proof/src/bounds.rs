//! Two lower bounds that need no certificate.
//!
//! The *cost* of a set of secrets is the least total of guesses, winning ones included, that any
//! strategy spends on them. A guess splits a set into *parts*, one for each score that doesn't win.

use crate::scores::Scores;

/// The least that `size` secrets can cost if no guess splits them into more than `width` parts.
///
/// Each guess wins for one secret at most, and leads to at most `width` further guesses. So at most
/// 1 secret is found on turn 1, `width` on turn 2, `width²` on turn 3, and so on.
pub(crate) fn floor(size: usize, width: usize) -> u64 {
    let (mut left, mut room, mut cost) = (size, 1, 0);
    while left > 0 {
        // Every secret that is left pays for this turn.
        cost += left as u64;
        left -= room.min(left);
        room *= width.max(1);
    }
    cost
}

/// What counting each guess's parts shows about a set that is not empty.
pub(crate) struct Survey {
    size: usize,
    /// For each guess: its parts, plus 2 if it is in the set and so can win.
    merits: Vec<u16>,
    /// The most parts that any guess makes. No guess makes more of a subset.
    pub(crate) width: usize,
}

impl Survey {
    pub(crate) fn new(scores: &Scores, set: &[u16]) -> Survey {
        let mut merits = scores.count_parts(set);
        set.iter().for_each(|&secret| merits[usize::from(secret)] -= 1);
        let width = largest(&merits).into();
        set.iter().for_each(|&secret| merits[usize::from(secret)] += 2);
        Survey { size: set.len(), merits, width }
    }

    /// The least that the set can cost when `guess` comes first.
    ///
    /// Every secret pays 1 for it. Each that doesn't win pays at least 2 more, except that one in
    /// each part may pay only 1 more. That is 3 each, less 1 for each part, and less 2 for a win.
    pub(crate) fn bound_after(&self, guess: usize) -> u64 {
        3 * self.size as u64 - u64::from(self.merits[guess])
    }

    /// The least that the set can cost: the better of the floor and the best guess's bound.
    pub(crate) fn bound(&self) -> u64 {
        floor(self.size, self.width).max(3 * self.size as u64 - u64::from(largest(&self.merits)))
    }
}

fn largest(numbers: &[u16]) -> u16 {
    numbers.iter().fold(0, |largest, &number| largest.max(number))
}
