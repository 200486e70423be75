//! AVX2 and AVX-512, where the processor turns out to have them.
//!
//! The two types are private, and only [`run`] hands them to a kernel, once it has found their
//! instructions. That is why their methods may use those instructions.
#![expect(unsafe_code, reason = "instructions that are detected at run time")]

#[allow(clippy::wildcard_imports, reason = "dozens of intrinsics, whose names say where they are from")]
use std::arch::x86_64::*;

use bytemuck::cast;

use super::{Kernel, Vector, Width};
use crate::bitmap::Pixel;

/// Gives the kernel back if there is no vector wider than the portable one to run it with.
pub(super) fn run<K: Kernel>(width: Width, kernel: K) -> Option<K> {
    // VBMI2 is not used, but leaves out the early processors that slow their clocks for wide vectors.
    let has_avx512 = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vbmi2");
    if width.0 >= Avx512::LANES && has_avx512 {
        kernel.run::<Avx512>();
    } else if width.0 >= Avx2::LANES && is_x86_feature_detected!("avx2") {
        kernel.run::<Avx2>();
    } else {
        return Some(kernel);
    }
    None
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// The methods that touch no memory. Each names its registers, then says what to make of them.
macro_rules! arithmetic {
    ($features:literal; $($name:ident($this:ident $(, $other:ident: $kind:ty)?) = $result:expr;)*) => {
        #[inline(always)]
        fn enter<R>(work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = $features)]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: `run` found these features.
            unsafe { enabled(work) }
        }
        $(
            #[inline(always)]
            fn $name(self $(, $other: $kind)?) -> Self {
                let $this = self.0;
                // SAFETY: `run` found these instructions, which only work on registers.
                Self(unsafe { $result })
            }
        )*
    };
}

/// The highest index that a gather, whose indices are signed, may use.
#[inline(always)]
fn last_index(pixels: &[Pixel]) -> u32 {
    assert!(!pixels.is_empty(), "a texture has texels");
    (pixels.len() - 1).min(i32::MAX as usize) as u32
}

impl Avx2 {
    /// Chooses no more lanes than `count`, from the first.
    #[inline(always)]
    fn first(count: usize) -> __m256i {
        let (count, lanes) = (Self::splat(count.min(Self::LANES) as u32), cast([0, 1, 2, 3, 4, 5, 6, 7]));
        // SAFETY: `run` found this instruction.
        unsafe { _mm256_cmpgt_epi32(count.0, lanes) }
    }
}

impl Vector for Avx2 {
    const LANES: usize = 8;

    #[inline(always)]
    fn splat(bits: u32) -> Self {
        // SAFETY: `run` found this instruction.
        Self(unsafe { _mm256_set1_epi32(bits as i32) })
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        if let Some(whole) = from.first_chunk::<8>() {
            return Self(cast(*whole));
        }
        // SAFETY: `run` found this instruction, and the mask keeps it inside the slice.
        Self(unsafe { _mm256_maskload_epi32(from.as_ptr().cast(), Self::first(from.len())) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        if let Some(whole) = to.first_chunk_mut::<8>() {
            *whole = cast(self.0);
            return;
        }
        // SAFETY: `run` found this instruction, and the mask keeps it inside the slice.
        unsafe { _mm256_maskstore_epi32(to.as_mut_ptr().cast(), Self::first(to.len()), self.0) }
    }

    #[inline(always)]
    fn gather(self, from: &[Pixel]) -> Self {
        let last = Self::splat(last_index(from));
        // SAFETY: `run` found these instructions, and no index is negative or past the slice's last.
        Self(unsafe { _mm256_i32gather_epi32::<4>(from.as_ptr().cast(), _mm256_min_epu32(self.0, last.0)) })
    }

    arithmetic! {
        "avx2";
        select(a, b: Self) = _mm256_permutevar8x32_epi32(b.0, a);
        and(a, b: Self) = _mm256_and_si256(a, b.0);
        or(a, b: Self) = _mm256_or_si256(a, b.0);
        xor(a, b: Self) = _mm256_xor_si256(a, b.0);
        shift_up(a, bits: u32) = _mm256_sllv_epi32(a, Self::splat(bits).0);
        shift_down(a, bits: u32) = _mm256_srlv_epi32(a, Self::splat(bits).0);
        add(a, b: Self) = _mm256_add_epi32(a, b.0);
        multiply(a, b: Self) = _mm256_mullo_epi32(a, b.0);
        add_bytes_saturating(a, b: Self) = _mm256_adds_epu8(a, b.0);
        multiply_pairs(a, b: Self) = _mm256_mullo_epi16(a, b.0);
        multiply_pairs_high(a, b: Self) = _mm256_mulhi_epu16(a, b.0);
        to_floats(a) = cast(_mm256_cvtepi32_ps(a));
        round(a) = _mm256_cvtps_epi32(cast(a));
        truncate(a) = _mm256_cvttps_epi32(cast(a));
        add_floats(a, b: Self) = cast(_mm256_add_ps(cast(a), cast(b.0)));
        subtract_floats(a, b: Self) = cast(_mm256_sub_ps(cast(a), cast(b.0)));
        multiply_floats(a, b: Self) = cast(_mm256_mul_ps(cast(a), cast(b.0)));
        clamp_floats(a, b: Self) = cast(_mm256_min_ps(_mm256_max_ps(cast(a), _mm256_setzero_ps()), cast(b.0)));
    }
}

impl Avx512 {
    /// Chooses no more lanes than `count`, from the first.
    #[inline(always)]
    fn first(count: usize) -> __mmask16 {
        ((1_u32 << count.min(Self::LANES)) - 1) as __mmask16
    }
}

impl Vector for Avx512 {
    const LANES: usize = 16;

    #[inline(always)]
    fn splat(bits: u32) -> Self {
        // SAFETY: `run` found this instruction.
        Self(unsafe { _mm512_set1_epi32(bits as i32) })
    }

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        if let Some(whole) = from.first_chunk::<16>() {
            return Self(cast(*whole));
        }
        // SAFETY: `run` found this instruction, and the mask keeps it inside the slice.
        Self(unsafe { _mm512_maskz_loadu_epi32(Self::first(from.len()), from.as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        if let Some(whole) = to.first_chunk_mut::<16>() {
            *whole = cast(self.0);
            return;
        }
        // SAFETY: `run` found this instruction, and the mask keeps it inside the slice.
        unsafe { _mm512_mask_storeu_epi32(to.as_mut_ptr().cast(), Self::first(to.len()), self.0) }
    }

    #[inline(always)]
    fn gather(self, from: &[Pixel]) -> Self {
        let last = Self::splat(last_index(from));
        // SAFETY: `run` found these instructions, and no index is negative or past the slice's last.
        Self(unsafe { _mm512_i32gather_epi32::<4>(_mm512_min_epu32(self.0, last.0), from.as_ptr().cast()) })
    }

    arithmetic! {
        "avx512f,avx512bw";
        select(a, b: Self) = _mm512_permutexvar_epi32(a, b.0);
        and(a, b: Self) = _mm512_and_si512(a, b.0);
        or(a, b: Self) = _mm512_or_si512(a, b.0);
        xor(a, b: Self) = _mm512_xor_si512(a, b.0);
        shift_up(a, bits: u32) = _mm512_sllv_epi32(a, Self::splat(bits).0);
        shift_down(a, bits: u32) = _mm512_srlv_epi32(a, Self::splat(bits).0);
        add(a, b: Self) = _mm512_add_epi32(a, b.0);
        multiply(a, b: Self) = _mm512_mullo_epi32(a, b.0);
        add_bytes_saturating(a, b: Self) = _mm512_adds_epu8(a, b.0);
        multiply_pairs(a, b: Self) = _mm512_mullo_epi16(a, b.0);
        multiply_pairs_high(a, b: Self) = _mm512_mulhi_epu16(a, b.0);
        to_floats(a) = cast(_mm512_cvtepi32_ps(a));
        round(a) = _mm512_cvtps_epi32(cast(a));
        truncate(a) = _mm512_cvttps_epi32(cast(a));
        add_floats(a, b: Self) = cast(_mm512_add_ps(cast(a), cast(b.0)));
        subtract_floats(a, b: Self) = cast(_mm512_sub_ps(cast(a), cast(b.0)));
        multiply_floats(a, b: Self) = cast(_mm512_mul_ps(cast(a), cast(b.0)));
        clamp_floats(a, b: Self) = cast(_mm512_min_ps(_mm512_max_ps(cast(a), _mm512_setzero_ps()), cast(b.0)));
    }
}
