//! The lanes in AVX2, where one vector holds all 32.

use std::arch::x86_64::__m256i;

use pulp::cast;

use super::{Block, Lanes};

macro_rules! instructions {
    ($($name:ident: $instruction:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, a: __m256i, b: __m256i) -> __m256i {
            self.avx2.$instruction(a, b)
        }
    )*};
}

impl Lanes for pulp::x86::V3 {
    type Vector = __m256i;

    instructions! {
        add: _mm256_add_epi8,
        saturating_add: _mm256_adds_epu8,
        sub: _mm256_sub_epi8,
        min: _mm256_min_epu8,
        max: _mm256_max_epu8,
        or: _mm256_or_si256,
        equal: _mm256_cmpeq_epi8,
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> __m256i {
        self.avx._mm256_set1_epi8(byte as i8)
    }

    #[inline(always)]
    fn repeat(self, bytes: [u8; 4]) -> __m256i {
        self.avx._mm256_set1_epi32(i32::from_ne_bytes(bytes))
    }

    #[inline(always)]
    fn at_least(self, a: __m256i, least: u8) -> u32 {
        let least = self.splat(least);
        self.avx2._mm256_movemask_epi8(self.equal(self.min(a, least), least)) as u32
    }

    #[inline(always)]
    fn bits(self, equal: __m256i) -> u32 {
        self.avx2._mm256_movemask_epi8(equal) as u32
    }

    #[inline(always)]
    fn load(self, block: Block) -> __m256i {
        cast(block)
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Block {
        cast(vector)
    }

    #[inline(always)]
    fn nibbles(self, a: __m256i) -> [__m256i; 2] {
        let (high, mask) = (self.avx2._mm256_srli_epi16::<4>(a), self.splat(15));
        [self.avx2._mm256_and_si256(a, mask), self.avx2._mm256_and_si256(high, mask)]
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16], index: __m256i) -> __m256i {
        self.avx2._mm256_shuffle_epi8(cast([table, table]), index)
    }

    /// The shuffle reads an index's low four bits, and gives 0 only if its top bit is set.
    #[inline(always)]
    fn guarded(self, index: __m256i) -> __m256i {
        self.saturating_add(index, self.splat(0x70))
    }
}
