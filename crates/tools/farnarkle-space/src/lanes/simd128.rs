//! The lanes in WebAssembly, where a vector holds 16 bytes, so everything is done twice.

use std::arch::wasm32::*;

use pulp::cast;

use super::{Block, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Simd128;

type Pair = [v128; 2];

macro_rules! instructions {
    ($($name:ident: $instruction:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: Pair, b: Pair) -> Pair {
            [$instruction(a[0], b[0]), $instruction(a[1], b[1])]
        }
    )*};
}

impl Lanes for Simd128 {
    type Vector = Pair;

    instructions! {
        add: u8x16_add,
        saturating_add: u8x16_add_sat,
        sub: u8x16_sub,
        min: u8x16_min,
        max: u8x16_max,
        or: v128_or,
        equal: u8x16_eq,
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> Pair {
        [u8x16_splat(byte); 2]
    }

    #[inline(always)]
    fn repeat(self, bytes: [u8; 4]) -> Pair {
        [u32x4_splat(u32::from_ne_bytes(bytes)); 2]
    }

    #[inline(always)]
    fn at_least(self, a: Pair, least: u8) -> u32 {
        let bits = |half| u32::from(u8x16_bitmask(u8x16_ge(half, u8x16_splat(least))));
        bits(a[0]) | bits(a[1]) << 16
    }

    #[inline(always)]
    fn load(self, block: Block) -> Pair {
        cast(block)
    }

    #[inline(always)]
    fn store(self, vector: Pair) -> Block {
        cast(vector)
    }

    #[inline(always)]
    fn nibbles(self, a: Pair) -> [Pair; 2] {
        let low = |half| v128_and(half, u8x16_splat(15));
        [[low(a[0]), low(a[1])], [u8x16_shr(a[0], 4), u8x16_shr(a[1], 4)]]
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], index: Pair) -> Pair {
        [u8x16_swizzle(cast(table), index[0]), u8x16_swizzle(cast(table), index[1])]
    }
}
