//! What to try first. Nothing here need be trusted, or even read.
//!
//! It is shown only the sizes of a guess's parts, and answers only with which part to look at and how
//! hard. It supplies no bound, and `argument.rs` goes on to the best bound of every part if these
//! tries are not enough. So a poor choice can cost time, but cannot change a verdict. The numbers
//! were found by timing.

use std::cmp::Reverse;
use std::iter::once_with;
use std::ops::RangeInclusive;

use farnarkle_core::Rules;

use crate::evidence::Effort;

/// How many secrets' worth of sets one thread keeps the bounds of.
pub(crate) const MOST_REMEMBERED: usize = 1 << 24;

const FEW_BLOCKS: Effort = Effort::Limited { blocks: 12 };
/// On five tiles or more, a part of this size gains little except from a claim.
const BIG: u8 = 71;

/// The sizes of part that gain most from a quick look, the best first, and the look that suits them.
static QUICK_LOOKS: [(RangeInclusive<u8>, Effort); 5] = [
    (18..=27, FEW_BLOCKS),
    (14..=17, FEW_BLOCKS),
    (28..=47, FEW_BLOCKS),
    (8..=13, FEW_BLOCKS),
    (BIG..=u8::MAX, Effort::ClaimOnly),
];

/// Which parts to look at, by their places in `sizes`, and how hard.
pub(crate) fn first_tries(rules: Rules, sizes: &[u8]) -> impl Iterator<Item = (usize, Effort)> {
    let quick = quick_looks(rules).iter().flat_map(move |(suited, effort)| {
        let kinds = (0..sizes.len()).filter(|&kind| suited.contains(&sizes[kind]));
        kinds.map(|kind| (kind, *effort))
    });
    // Most guesses are settled before this order is needed.
    let thorough = once_with(move || most_promising_first(rules, sizes)).flatten();
    quick.chain(thorough.map(|kind| (kind, Effort::Best)))
}

fn quick_looks(rules: Rules) -> &'static [(RangeInclusive<u8>, Effort)] {
    match rules.n_tiles() {
        4 => &QUICK_LOOKS[..4],
        5..=7 => &QUICK_LOOKS,
        // Each part comes up so often that it is quicker to remember its best bound.
        _ => &[],
    }
}

/// The biggest parts come first, except those whose claims have been looked for already.
fn most_promising_first(rules: Rules, sizes: &[u8]) -> Vec<usize> {
    let is_put_off = |size: u8| size >= BIG && rules.n_tiles() > 4;
    let mut kinds: Vec<usize> = (0..sizes.len()).filter(|&kind| sizes[kind] > 0).collect();
    kinds.sort_by_key(|&kind| (is_put_off(sizes[kind]), Reverse(sizes[kind])));
    kinds
}
