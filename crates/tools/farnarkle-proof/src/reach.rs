//! Finding a set's reach: the most parts, and the most merit, that any guess has on it.
//!
//! The bags are opened in order of their ceilings, from the highest. So at every moment, each guess
//! has either been scored, or has a merit no higher than the ceiling of the bag that is open. That
//! gives a true reach wherever we stop, and going on can only narrow it.

use std::hint::black_box;
use std::iter::zip;

use crate::bags::ceilings;
use crate::bounds::Reach;
use crate::scores::LANES;
use crate::tally::Tally;

/// The reach that gives the set its best bound. `outer` is one that is known to hold for it.
pub(crate) fn narrowest(set: &[u16], outer: Reach, tally: &mut Tally) -> Reach {
    narrowed(set, outer, tally, |_, _| false)
}

/// The [`narrowest`] reach, or a looser one if `is_enough` says so. That is shown the reach so far, and how many
/// blocks of guesses have been scored. The result is true whatever it answers.
pub(crate) fn narrowed(
    set: &[u16],
    outer: Reach,
    tally: &mut Tally,
    is_enough: impl Fn(Reach, usize) -> bool,
) -> Reach {
    let scores = tally.scores();
    let mut ceilings = ceilings(scores, set);
    ceilings.iter_mut().for_each(|ceiling| *ceiling = outer.merit.min(*ceiling));
    let highest = ceilings.iter().copied().fold(0, u8::max);

    let mut scored = Reach { width: 0, merit: 0 };
    let mut blocks_scored = 0;
    for ceiling in (1..=highest).rev() {
        // A guess has no more parts than it has merit.
        let unscored = Reach { width: ceiling.min(outer.width), merit: ceiling };
        let bags = memchr::memchr_iter(ceiling, &ceilings);
        for block in bags.flat_map(|bag| &scores.bags[bag]) {
            let so_far = wider(scored, unscored);
            if is_as_good(so_far, scored, set.len()) || is_enough(so_far, blocks_scored) {
                return so_far;
            }
            tally.count(set, block);
            scored = wider(scored, reach_of_block(tally));
            blocks_scored += 1;
        }
    }
    scored
}

/// What holds for two lots of guesses together.
fn wider(a: Reach, b: Reach) -> Reach {
    Reach { width: a.width.max(b.width), merit: a.merit.max(b.merit) }
}

/// Whether there is nothing to gain, since the guesses that were `scored` already do as well.
fn is_as_good(so_far: Reach, scored: Reach, size: usize) -> bool {
    so_far.merit == scored.merit && so_far.bound(size) == scored.bound(size)
}

/// The most parts, and the most merit, among the guesses that were tallied.
fn reach_of_block(tally: &Tally) -> Reach {
    tally.scores().vectorised(
        #[inline(always)]
        |_| {
            let mut parts = [0; LANES];
            for sizes in tally.part_sizes() {
                // Left to itself, the compiler would vectorise the outer loop, which is far slower.
                zip(&mut parts, *black_box(sizes)).for_each(|(parts, size)| *parts += size.min(1));
            }
            let mut merits = parts;
            zip(&mut merits, tally.wins()).for_each(|(merit, wins)| *merit += 2 * wins);
            Reach {
                width: parts.into_iter().fold(0, u8::max),
                merit: merits.into_iter().fold(0, u8::max),
            }
        },
    )
}
