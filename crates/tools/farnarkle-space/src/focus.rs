//! Quick upper bounds on how well the parts of one set can be split. They are reused from one guess
//! to the next.
//!
//! Only a guess from one of a part's *own* bags can have all its tiles matched. On five tiles, any
//! other guess is left with 15 scores out of 20. So a part's ceiling is the greater of 15 and the
//! ceilings of the set's own bags, which are few, and whose matches can be tabled once for all parts.

use crate::bags::{Bags, Index};
use crate::code::{Code, first_code};
use crate::guesses::{Guesses, Secret};
use crate::kernels::{BATCH, list_bits, tally_bytes};
use crate::lanes::{Block, Kernel, LANES, Lanes, dispatch};
use crate::splits::{by_tiles, most_in_class};

/// One set of secrets, laid out so that its parts can be looked at quickly.
pub struct Focus<'a> {
    bags: &'a Bags,
    secrets: Guesses,
    /// For each block of the set's own bags, and each secret, their matches less one.
    matches: Vec<Block>,
}

impl<'a> Focus<'a> {
    /// The most secrets that the set can have.
    pub const LARGEST: usize = 1024;

    /// Lays out a set.
    ///
    /// # Panics
    /// If it has more than [`Focus::LARGEST`] secrets.
    pub fn new(bags: &'a Bags, set: &[Index]) -> Focus<'a> {
        assert!(set.len() <= Focus::LARGEST);
        let bag_of = |&secret: &Index| bags.places[usize::from(secret)].bag;
        let mut own: Vec<u16> = set.iter().map(bag_of).collect();
        own.sort_unstable();
        own.dedup();
        let mut matches = Vec::with_capacity(own.len().div_ceil(LANES) * set.len());
        for own in own.chunks(LANES) {
            let own: [u16; LANES] = std::array::from_fn(|lane| *own.get(lane).unwrap_or(&own[0]));
            for secret in set {
                let row = bags.matches.row(bag_of(secret));
                matches.push(own.map(|bag| row[usize::from(bag)]));
            }
        }
        Focus { bags, secrets: bags.laid_out(set), matches }
    }

    /// For each of these parts of `guess` in turn, tells `visit` its code, its size and a number that is at
    /// least its [`most_parts`](crate::Splitter::most_parts), with a win counting twice. It stops when
    /// `visit` returns false.
    pub fn ceilings(
        &self,
        guess: Index,
        parts: impl Iterator<Item = Code>,
        visit: impl FnMut(Code, usize, u8) -> bool,
    ) {
        dispatch(Ceilings { focus: self, guess, parts, visit });
    }
}

struct Ceilings<'f, 'a, P, F> {
    focus: &'f Focus<'a>,
    guess: Index,
    parts: P,
    visit: F,
}

impl<P: Iterator<Item = Code>, F: FnMut(Code, usize, u8) -> bool> Kernel
    for Ceilings<'_, '_, P, F>
{
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        by_tiles!(self, lanes, self.focus.bags)
    }
}

impl<P: Iterator<Item = Code>, F: FnMut(Code, usize, u8) -> bool> Ceilings<'_, '_, P, F> {
    #[inline(always)]
    fn with<L: Lanes, const PAIRS: usize>(self, lanes: L, n_tiles: usize) {
        let Ceilings { focus, guess, parts, mut visit } = self;
        let (guess, size) =
            (Secret::new(&focus.bags.sequences()[usize::from(guess)]), focus.secrets.list().len());
        let mut codes = [lanes.splat(0); Focus::LARGEST / LANES];
        for (codes, block) in codes.iter_mut().zip(focus.secrets.blocks()) {
            *codes = guess.score(lanes, n_tiles, block);
        }
        let mut part = [0_u16; Focus::LARGEST + 8];
        for code in parts {
            let mut length = 0;
            for word in 0..size.div_ceil(LANES) {
                let mut bits = lanes.bits(lanes.equal(codes[word], lanes.splat(code)));
                bits &= u32::MAX >> (LANES * (word + 1)).saturating_sub(size);
                length = list_bits(bits, word, &mut part, length);
            }
            let ceiling = focus.ceiling::<L, PAIRS>(lanes, n_tiles, &part[..length]);
            if !visit(code, length, ceiling) {
                return;
            }
        }
    }
}

impl Focus<'_> {
    /// `part` has places in the set.
    #[inline(always)]
    fn ceiling<L: Lanes, const PAIRS: usize>(&self, lanes: L, n_tiles: usize, part: &[u16]) -> u8 {
        if part.len() > BATCH {
            return u8::MAX;
        }
        let mut most = lanes.splat(first_code(n_tiles) as u8);
        for matches in self.matches.chunks(self.secrets.list().len().max(1)) {
            let counts = tally_bytes::<L, PAIRS, _>(
                lanes,
                part,
                #[inline(always)]
                |&secret| lanes.load(matches[usize::from(secret)]),
            );
            let (mut sum, mut unmatched) = (lanes.splat(0), lanes.splat(part.len() as u8));
            for matches in 1..=n_tiles {
                let count = counts.as_flattened()[matches - 1];
                sum = lanes.add(sum, most_in_class(lanes, n_tiles, matches, count, 2));
                unmatched = lanes.sub(unmatched, count);
            }
            most = lanes.max(most, lanes.add(sum, lanes.min(unmatched, lanes.splat(1))));
        }
        lanes.store(most).into_iter().fold(0, u8::max)
    }
}
