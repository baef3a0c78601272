//! The lanes in plain Rust, for any processor.

use std::array::from_fn;

use super::{Block, LANES, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Portable;

macro_rules! bytewise {
    ($($name:ident: $operation:expr,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Block, b: Block) -> Block {
            from_fn(|lane| $operation(a[lane], b[lane]))
        }
    )*};
}

impl Lanes for Portable {
    type Vector = Block;
    const IS_RARE: bool = cfg!(target_arch = "x86_64");

    bytewise! {
        add: u8::wrapping_add,
        saturating_add: u8::saturating_add,
        sub: u8::wrapping_sub,
        min: u8::min,
        max: u8::max,
        or: |a, b| a | b,
        equal: |a, b| if a == b { u8::MAX } else { 0 },
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Block {
        [byte; LANES]
    }

    #[inline(always)]
    fn repeat(self, bytes: [u8; 4]) -> Block {
        from_fn(|lane| bytes[lane % 4])
    }

    #[inline(always)]
    fn at_least(self, a: Block, least: u8) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | u32::from(a[lane] >= least) << lane)
    }

    #[inline(always)]
    fn load(self, block: Block) -> Block {
        block
    }

    #[inline(always)]
    fn store(self, vector: Block) -> Block {
        vector
    }

    #[inline(always)]
    fn nibbles(self, a: Block) -> [Block; 2] {
        [a.map(|byte| byte & 15), a.map(|byte| byte >> 4)]
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], index: Block) -> Block {
        index.map(|index| table.get(usize::from(index)).copied().unwrap_or(0))
    }
}
