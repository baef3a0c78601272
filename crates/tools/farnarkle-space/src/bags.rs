//! A small board's sequences, grouped into *bags* of those that have the same tiles.
//!
//! A guess's matches (farnarkles plus arkles) depend only on its bag. So the matches that a set of
//! secrets gives to one bag already limit how well any guess in it can split the set:
//!
//! ```text
//! the set               1156  1256  2178  3178  5678
//! matches with {1,2,3,4}   1     2     2     2     0
//!
//! 0 matches: 1 secret,  1 possible score    at most 1 part
//! 1 match:   1 secret,  2 possible scores   at most 1 part
//! 2 matches: 3 secrets, 3 possible scores   at most 3 parts: no order of 1 2 3 4 makes over 5
//! ```
//!
//! That is the bag's *ceiling*. The board 4x10 has 10,000 guesses and only 715 bags, and few of
//! those have a ceiling high enough to be worth opening. `splits` does the opening.

use std::collections::BTreeMap;
use std::iter::zip;
use std::ops::Range;

use farnarkle_core::{Rules, Tile, Tiles};

use crate::code::{Code, first_code};
use crate::guesses::{Guesses, Secret};
use crate::halves::{Counts, counts, sides};
use crate::lanes::{Block, LANES};

/// A sequence's place in counting order.
pub type Index = u16;

/// A byte shuffle can choose among this many bags.
pub(crate) const BAGS_IN_A_GROUP: usize = 16;

/// Every sequence of a board, ready to be scored one at a time or a bag at a time.
#[derive(Debug)]
pub struct Bags {
    rules: Rules,
    sequences: Vec<Tiles>,
    pub(crate) places: Vec<Place>,
    /// Each tile of each sequence, four times over.
    pub(crate) tiles: Vec<[u8; 4]>,
    /// For each pair of bags, their matches less one, so that none at all is 255.
    pub(crate) matches: Square,
    /// For each pair of left halves, and of right halves, their farnarkles.
    farnarkles: [Square; 2],
    pub(crate) bags: Vec<Bag>,
    pub(crate) blocks: Vec<BagBlock>,
    /// For each block, the tiles at each position. Spare lanes repeat the first.
    pub(crate) columns: Vec<Block>,
}

/// A sequence's rows in the squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Place {
    pub(crate) bag: u16,
    halves: [u16; 2],
}

#[derive(Debug)]
pub(crate) struct Bag {
    /// A bit for each tile in it, with tile 1 lowest.
    pub(crate) tiles: u32,
    /// Where its guesses are.
    pub(crate) blocks: Range<u16>,
    /// For each of those blocks, a bit for each lane that is this bag's.
    pub(crate) lanes: Vec<u32>,
    /// Any one of its sequences.
    pub(crate) example: Secret,
}

/// Up to [`LANES`] guesses, from one bag or from a few that are next to each other.
#[derive(Debug)]
pub(crate) struct BagBlock {
    /// Which [`BAGS_IN_A_GROUP`] bags those are among.
    pub(crate) group: usize,
    /// For each lane, its bag's place in the group. Spare lanes repeat the first.
    pub(crate) bags: Block,
    pub(crate) guesses: Vec<Index>,
}

/// A number for each pair of things.
#[derive(Debug)]
pub(crate) struct Square {
    pub(crate) blocks: Vec<Block>,
    /// The blocks in a row. An odd number keeps the rows from landing on the same few cache sets.
    pub(crate) stride: usize,
}

impl Square {
    fn new<T>(things: &[T], number: impl Fn(&T, &T) -> u8) -> Square {
        let stride = things.len().div_ceil(LANES) | 1;
        let mut blocks = vec![[0; LANES]; things.len() * stride];
        for (a, row) in zip(things, blocks.chunks_mut(stride)) {
            zip(things, row.as_flattened_mut()).for_each(|(b, byte)| *byte = number(a, b));
        }
        Square { blocks, stride }
    }

    #[inline(always)]
    pub(crate) fn row(&self, row: u16) -> &[u8] {
        self.blocks[usize::from(row) * self.stride..].as_flattened()
    }
}

impl Bags {
    /// The most sequences that can be numbered.
    pub const MOST_SECRETS: u128 = Index::MAX as u128;

    /// Groups the board's sequences.
    ///
    /// # Panics
    /// If the board has more than [`Bags::MOST_SECRETS`].
    pub fn new(rules: Rules) -> Bags {
        assert!(rules.n_secrets() <= Bags::MOST_SECRETS);
        let sequences: Vec<Tiles> = rules.secrets().collect();
        let mut places = vec![Place::default(); sequences.len()];

        let farnarkles = [0, 1].map(|side| {
            let half = |tiles: &Tiles| tiles[sides(rules)[side].clone()].to_vec();
            let halves: Vec<(Vec<Tile>, _)> = grouped(&sequences, half);
            for (number, (_, members)) in (0..).zip(&halves) {
                members.iter().for_each(|&it| places[usize::from(it)].halves[side] = number);
            }
            Square::new(&halves, |(a, _), (b, _)| zip(a, b).map(|(a, b)| u8::from(a == b)).sum())
        });

        let mut bags: Vec<(Counts, _)> = grouped(&sequences, |tiles| counts(tiles));
        bags.sort_by_key(|(_, members)| std::cmp::Reverse(members.len()));
        for (number, (_, members)) in (0..).zip(&bags) {
            members.iter().for_each(|&it| places[usize::from(it)].bag = number);
        }
        let matches = Square::new(&bags, |(a, _), (b, _)| {
            zip(a, b).fold(u8::MAX, |matches, (&a, &b)| matches.wrapping_add(a.min(b)))
        });

        let mut blocks = Vec::new();
        let bag = |(number, (counts, members)): (usize, &(Counts, Vec<Index>))| {
            let lanes = pack(&mut blocks, number, members);
            Bag {
                tiles: counts
                    .iter()
                    .rev()
                    .fold(0, |tiles, &count| tiles << 1 | u32::from(count > 0)),
                blocks: (blocks.len() - lanes.len()) as u16..blocks.len() as u16,
                lanes,
                example: Secret::new(&sequences[usize::from(members[0])]),
            }
        };
        let bags = bags.iter().enumerate().map(bag).collect();
        let mut columns = Vec::new();
        for BagBlock { guesses, .. } in &blocks {
            let guess = |lane| sequences[usize::from(*guesses.get(lane).unwrap_or(&guesses[0]))];
            columns.extend(
                (0..rules.n_tiles()).map(|position| std::array::from_fn(|it| guess(it)[position])),
            );
        }
        let tiles = sequences.iter().flat_map(|it| it.iter().map(|&tile| [tile; 4])).collect();
        Bags { rules, sequences, places, tiles, matches, farnarkles, bags, blocks, columns }
    }

    /// The board.
    #[inline]
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// About how much memory this takes.
    pub fn bytes(&self) -> usize {
        let squares = self.farnarkles.iter().chain([&self.matches]);
        squares.map(|it| size_of_val(&it.blocks[..])).sum::<usize>()
            + 2 * size_of_val(&self.tiles[..])
    }

    /// Every sequence, by its [`Index`].
    #[inline]
    pub fn sequences(&self) -> &[Tiles] {
        &self.sequences
    }

    /// Where a sequence of the board stands.
    pub fn index_of(&self, tiles: &Tiles) -> Option<Index> {
        self.sequences.binary_search(tiles).ok().map(|index| index as Index)
    }

    /// A set with a lane for each secret. Scoring is the same both ways, so it is laid out as guesses are.
    pub(crate) fn laid_out(&self, set: &[Index]) -> Guesses {
        Guesses::new(self.rules, set.iter().map(|&it| self.sequences[usize::from(it)]).collect())
    }

    /// A function that gives the code of any secret against `guess`.
    #[inline(always)]
    pub fn scorer(&self, guess: Index) -> impl Fn(Index) -> Code {
        let Place { bag, halves } = self.places[usize::from(guess)];
        let matches = self.matches.row(bag);
        let [left, right] = [0, 1].map(|side| self.farnarkles[side].row(halves[side]));
        move |secret| {
            let Place { bag, halves } = self.places[usize::from(secret)];
            first_code(matches[usize::from(bag)].wrapping_add(1).into()) as Code
                + left[usize::from(halves[0])]
                + right[usize::from(halves[1])]
        }
    }
}

fn grouped<Key: Ord>(sequences: &[Tiles], key: impl Fn(&Tiles) -> Key) -> Vec<(Key, Vec<Index>)> {
    let mut groups = BTreeMap::<Key, Vec<Index>>::new();
    for (index, sequence) in (0..=Index::MAX).zip(sequences) {
        groups.entry(key(sequence)).or_default().push(index);
    }
    groups.into_iter().collect()
}

/// Adds a bag to the last block if all of it fits there, or else to new ones. Gives its lanes in each.
fn pack(blocks: &mut Vec<BagBlock>, bag: usize, members: &[Index]) -> Vec<u32> {
    let (group, mut lanes) = (bag / BAGS_IN_A_GROUP, Vec::new());
    let place = (bag % BAGS_IN_A_GROUP) as u8;
    for piece in members.chunks(LANES) {
        let fits =
            |block: &BagBlock| block.guesses.len() + piece.len() <= LANES && block.group == group;
        if !blocks.last().is_some_and(fits) {
            blocks.push(BagBlock { group, bags: [place; LANES], guesses: Vec::new() });
        }
        if let Some(block) = blocks.last_mut() {
            block.bags[block.guesses.len()..][..piece.len()].fill(place);
            lanes.push(u32::MAX >> (LANES - piece.len()) << block.guesses.len());
            block.guesses.extend(piece);
        }
    }
    lanes
}
