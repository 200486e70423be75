use bytemuck::cast;
use wide::{f32x4, i32x4, u8x16, u16x8, u32x4};

use super::Vector;
use crate::bitmap::Pixel;

/// Four lanes, which every 64-bit processor has.
#[derive(Clone, Copy)]
pub(crate) struct Portable(u32x4);

/// Operations on two vectors, each read as the given type.
macro_rules! binary {
    ($($name:ident: $lanes:ty = $operation:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            let operation: fn($lanes, $lanes) -> $lanes = $operation;
            Self(cast(operation(cast(self.0), cast(other.0))))
        }
    )*};
}

impl Vector for Portable {
    const LANES: usize = 4;

    #[inline(always)]
    fn enter<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn splat(bits: u32) -> Self {
        Self(u32x4::splat(bits))
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        let lane = |n: usize| from.get(n).copied().unwrap_or(0);
        Self(from.first_chunk().copied().unwrap_or_else(|| [lane(0), lane(1), lane(2), 0]).into())
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        let lanes = self.0.to_array();
        match to {
            [] => {}
            [a] => *a = lanes[0],
            [a, b] => [*a, *b] = [lanes[0], lanes[1]],
            [a, b, c] => [*a, *b, *c] = [lanes[0], lanes[1], lanes[2]],
            _ => to[..4].copy_from_slice(&lanes),
        }
    }

    #[inline(always)]
    fn gather(self, from: &[Pixel]) -> Self {
        let ([a, b, c, d], last) = (self.0.to_array(), from.len() - 1);
        let pixel = |index: u32| from[last.min(index as usize)];
        Self([pixel(a), pixel(b), pixel(c), pixel(d)].into())
    }

    #[inline(always)]
    fn select(self, from: Self) -> Self {
        self.gather(&from.0.to_array())
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    fn to_floats(self) -> Self {
        Self(cast(f32x4::from_i32x4(cast::<_, i32x4>(self.0))))
    }

    #[inline(always)]
    fn round(self) -> Self {
        Self(cast(cast::<_, f32x4>(self.0).fast_round_int()))
    }

    #[inline(always)]
    fn truncate(self) -> Self {
        Self(cast(cast::<_, f32x4>(self.0).fast_trunc_int()))
    }

    binary! {
        and: u32x4 = |a, b| a & b;
        or: u32x4 = |a, b| a | b;
        xor: u32x4 = |a, b| a ^ b;
        add: u32x4 = |a, b| a + b;
        multiply: u32x4 = |a, b| a * b;
        add_bytes_saturating: u8x16 = u8x16::saturating_add;
        multiply_pairs: u16x8 = |a, b| a * b;
        multiply_pairs_high: u16x8 = u16x8::mul_keep_high;
        add_floats: f32x4 = |a, b| a + b;
        subtract_floats: f32x4 = |a, b| a - b;
        multiply_floats: f32x4 = |a, b| a * b;
        clamp_floats: f32x4 = |a, most| (a & a.simd_gt(f32x4::ZERO)).fast_min(most);
    }
}
