//! The few operations on 32 bytes at once that the kernels need, in AVX2 and in plain Rust.
//!
//! A kernel is written once against [`Lanes`], and [`dispatch`] picks the instructions when it
//! runs. Everything is `inline(always)`, because code gets AVX2 only by being inlined into the
//! dispatch.

use std::array::from_fn;

/// How many guesses are handled at once.
pub const LANES: usize = 32;

/// One byte for each of [`LANES`] guesses.
pub(crate) type Block = [u8; LANES];

pub(crate) trait Lanes: Copy {
    type Vector: Copy;

    fn load(self, block: Block) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Block;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Bit `i` is set if lane `i` of `a` is at least `least`.
    fn at_least(self, a: Self::Vector, least: u8) -> u32;
    /// 255, which is −1, where the bytes are equal, and 0 elsewhere.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low and the high four bits of each byte.
    fn nibbles(self, a: Self::Vector) -> [Self::Vector; 2];
    /// `table[index % 16]`, or 0 where the index is 128 or more.
    fn look_up(self, table: [u8; 16], index: Self::Vector) -> Self::Vector;
    fn splat(self, byte: u8) -> Self::Vector;
    /// The same four bytes all along. Unlike [`splat`](Self::splat), it costs only a load.
    fn repeat(self, bytes: [u8; 4]) -> Self::Vector;
}

/// Work that can be done with any [`Lanes`].
pub(crate) trait Kernel<Output = ()> {
    fn run<L: Lanes>(self, lanes: L) -> Output;
}

/// Runs `kernel` with the best instructions that this processor has.
#[inline(always)]
pub(crate) fn dispatch<Output>(kernel: impl Kernel<Output>) -> Output {
    #[cfg(test)]
    if tests::PORTABLE_ONLY.get() {
        return kernel.run(Portable);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(
            #[inline(always)]
            || kernel.run(avx2),
        );
    }
    kernel.run(Portable)
}

#[derive(Clone, Copy)]
struct Portable;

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

    bytewise! {
        add: u8::wrapping_add,
        saturating_add: u8::saturating_add,
        sub: u8::wrapping_sub,
        min: u8::min,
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
        index.map(|index| if index < 128 { table[usize::from(index % 16)] } else { 0 })
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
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
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use std::cell::Cell;

    thread_local!(pub(super) static PORTABLE_ONLY: Cell<bool> = const { Cell::new(false) });

    /// Runs a test with the best instructions, and again with none.
    pub(crate) fn on_both_paths(test: impl Fn()) {
        for portable in [false, true] {
            PORTABLE_ONLY.set(portable);
            test();
        }
    }
}
