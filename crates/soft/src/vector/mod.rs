//! Several pixels at once, in the widest registers that the processor has.
//!
//! Every width does the same arithmetic in each lane, so all give the same bytes.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::bitmap::Pixel;
pub(crate) use portable::Portable;

/// The lanes of the widest vector.
pub(crate) const MOST_LANES: usize = 16;

/// Lanes of 32 bits, which each operation reads as bytes, pairs of 16 bits, integers or floats.
///
/// Code that uses one must be inlined into [`enter`](Self::enter), or each operation becomes a call.
pub(crate) trait Vector: Copy {
    const LANES: usize;

    /// Runs `work`, compiled for this vector's instructions.
    fn enter<R>(work: impl FnOnce() -> R) -> R;

    fn splat(bits: u32) -> Self;
    /// As many as there are or as fit. Other lanes are zero.
    fn load(from: &[u32]) -> Self;
    /// As many as there are or as fit.
    fn store(self, to: &mut [u32]);
    /// The pixel at each lane's index, or the last one for an index past it.
    fn gather(self, from: &[Pixel]) -> Self;
    /// The lane of `from` at each lane's index.
    fn select(self, from: Self) -> Self;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    fn add(self, other: Self) -> Self;
    fn multiply(self, other: Self) -> Self;

    fn add_bytes_saturating(self, other: Self) -> Self;
    fn multiply_pairs(self, other: Self) -> Self;
    fn multiply_pairs_high(self, other: Self) -> Self;

    fn to_floats(self) -> Self;
    /// To the nearest integer, and the even one of two. The floats must fit.
    fn round(self) -> Self;
    /// The floats must fit.
    fn truncate(self) -> Self;
    fn add_floats(self, other: Self) -> Self;
    fn subtract_floats(self, other: Self) -> Self;
    fn multiply_floats(self, other: Self) -> Self;
    /// From zero to `most`. What is not a number becomes zero.
    fn clamp_floats(self, most: Self) -> Self;

    #[inline(always)]
    fn float(value: f32) -> Self {
        Self::splat(value.to_bits())
    }

    /// One byte of each pixel, as floats.
    #[inline(always)]
    fn channel(self, shift: u32) -> Self {
        self.shift_down(shift).and(Self::splat(255)).to_floats()
    }
}

/// Work that can be done with any vector.
pub(crate) trait Kernel {
    fn run<V: Vector>(self);
}

/// The most lanes to use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Width(pub(crate) usize);

impl Width {
    pub(crate) const WIDEST: Self = Self(MOST_LANES);

    pub(crate) fn run(self, kernel: impl Kernel) {
        #[cfg(target_arch = "x86_64")]
        let Some(kernel) = x86::run(self, kernel) else { return };
        debug_assert!(self.0 >= Portable::LANES);
        kernel.run::<Portable>();
    }
}
