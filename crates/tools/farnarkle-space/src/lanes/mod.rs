//! The few operations on 32 bytes at once that the kernels need: in AVX2, in WebAssembly's
//! simd128, and in plain Rust.
//!
//! A kernel is written once against [`Lanes`], and [`dispatch`] picks the instructions when it
//! runs. Everything is `inline(always)`, because code gets AVX2 only by being inlined into the
//! dispatch.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(any(test, not(target_feature = "simd128")))]
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

/// How many guesses are handled at once.
pub const LANES: usize = 32;

/// One byte for each of [`LANES`] guesses.
pub(crate) type Block = [u8; LANES];

pub(crate) trait Lanes: Copy {
    type Vector: Copy;
    /// Whether only a few old processors use these, so that speed matters less than the time to compile.
    const IS_RARE: bool = false;

    fn load(self, block: Block) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Block;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn saturating_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Bit `i` is set if lane `i` of `a` is at least `least`.
    fn at_least(self, a: Self::Vector, least: u8) -> u32;
    /// Bit `i` is set if lane `i` of what [`equal`](Self::equal) gave is.
    #[inline(always)]
    fn bits(self, equal: Self::Vector) -> u32 {
        self.at_least(equal, u8::MAX)
    }
    /// 255, which is −1, where the bytes are equal, and 0 elsewhere.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The low and the high four bits of each byte.
    fn nibbles(self, a: Self::Vector) -> [Self::Vector; 2];
    /// `table[index]`, or 0 past its end. Indices from 16 to 127 must first be [`guarded`](Self::guarded).
    fn look_up(self, table: [u8; 16], index: Self::Vector) -> Self::Vector;
    /// Makes any indices fit for a look-up. Only AVX2 has anything to do.
    #[inline(always)]
    fn guarded(self, index: Self::Vector) -> Self::Vector {
        index
    }
    fn splat(self, byte: u8) -> Self::Vector;
    /// Four bytes, over and over. Unlike [`splat`](Self::splat), it costs only a load.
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
        return kernel.run(portable::Portable);
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = pulp::x86::V3::try_new() {
        return avx2.vectorize(
            #[inline(always)]
            || kernel.run(avx2),
        );
    }
    // A browser refuses a whole module for one instruction that it lacks, so the build decides.
    #[cfg(target_feature = "simd128")]
    let lanes = simd128::Simd128;
    #[cfg(not(target_feature = "simd128"))]
    let lanes = portable::Portable;
    kernel.run(lanes)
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
