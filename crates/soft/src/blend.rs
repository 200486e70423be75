//! Tinting and blending of whole spans, four pixels at a time.

use bytemuck::cast;
use sprigg_material::Blend;
use sprigg_render::backend::Batch;
use wide::{f32x4, i32x4, u8x16, u16x8, u32x4};

use crate::bitmap::Pixel;

/// As many pixels as fill the vector registers that every 64-bit processor has.
const GROUP: usize = 4;
type Group = u32x4;
/// Two channels of each pixel in a group, with room to multiply.
type Lanes = u16x8;

const ALPHA: Pixel = 0xff00_0000;

/// A blend mode, with the question of premultiplied colour settled.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Blender {
    Replace,
    Over,
    OverPremultiplied,
    Add,
    AddPremultiplied,
}

impl Blender {
    pub(crate) const fn of(batch: &Batch<'_>) -> Self {
        match (batch.state.blend, batch.premultiplied) {
            (Blend::Opaque, _) => Self::Replace,
            (Blend::Additive, false) => Self::Add,
            (Blend::Additive, true) => Self::AddPremultiplied,
            (_, false) => Self::Over,
            (_, true) => Self::OverPremultiplied,
        }
    }

    /// Draws `source` on a span of the same length.
    #[inline]
    pub(crate) fn span(self, below: &mut [Pixel], source: &[Pixel]) {
        match self {
            Self::Replace => below.copy_from_slice(source),
            Self::Over => in_groups(below, source, |below, source| over(below, premultiply(source), source)),
            Self::OverPremultiplied => in_groups(below, source, |below, source| over(below, source, source)),
            Self::Add => in_groups(below, source, |below, source| add(below, premultiply(source))),
            Self::AddPremultiplied => in_groups(below, source, add),
        }
    }
}

#[inline]
fn in_groups(below: &mut [Pixel], source: &[Pixel], blend: impl Fn(Group, Group) -> Group) {
    let blend = |below: [Pixel; GROUP], source: [Pixel; GROUP]| blend(below.into(), source.into()).to_array();
    let (Some(&last), Some(&last_source)) = (below.last_chunk(), source.last_chunk()) else {
        for (below, &source) in below.iter_mut().zip(source) {
            *below = blend([*below; GROUP], [source; GROUP])[0];
        }
        return;
    };
    // The last group may overlap the one before. It was read first, so nothing is blended twice.
    let end = below.len() - GROUP;
    for (below, source) in below[..end + GROUP - 1].as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
        *below = blend(*below, *source);
    }
    below[end..].copy_from_slice(&blend(last, last_source));
}

#[inline]
fn alphas(group: Group) -> Lanes {
    let alphas = group >> 24;
    cast::<Group, _>(alphas | (alphas << 16))
}

#[inline]
fn premultiply(group: Group) -> Group {
    scale(group | Group::splat(ALPHA), alphas(group))
}

/// Adds `light` to as much of `below` as the alpha of `cover` lets through.
#[inline]
fn over(below: Group, light: Group, cover: Group) -> Group {
    add(light, scale(below, alphas(cover) ^ Lanes::splat(255)))
}

/// Multiplies every channel by its factor over 255, to the nearest.
#[inline]
fn scale(group: Group, factors: Lanes) -> Group {
    let multiply =
        |channels: Lanes| (channels * factors + Lanes::splat(128)).mul_keep_high(Lanes::splat(257));
    let pairs: Lanes = cast(group);
    cast::<Lanes, _>(multiply(pairs & Lanes::splat(255)) | (multiply(pairs >> 8) << 8))
}

#[inline]
fn add(first: Group, second: Group) -> Group {
    cast(cast::<_, u8x16>(first).saturating_add(cast(second)))
}

/// Factors for red, green, blue and alpha. They may pass 1: only the product is clamped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tint(pub(crate) [f32; 4]);

impl Tint {
    pub(crate) const NONE: Self = Self([1.0; 4]);

    #[inline]
    pub(crate) fn pixel(self, pixel: Pixel) -> Pixel {
        let channels = i32x4::from(pixel.to_le_bytes().map(i32::from));
        Pixel::from_le_bytes(product(channels, self.0.into()).to_array().map(|channel| channel as u8))
    }

    #[inline]
    pub(crate) fn span(self, span: &mut [Pixel]) {
        if self == Self::NONE {
            return;
        }
        let ((groups, rest), [red, green, blue, alpha]) = (span.as_chunks_mut::<GROUP>(), self.0);
        for group in groups {
            let pixels = Group::from(*group);
            let channel = |shift: u32, factor: f32| {
                product(cast((pixels >> shift) & Group::splat(255)), f32x4::splat(factor)) << shift
            };
            *group =
                (channel(0, red) | channel(8, green) | channel(16, blue) | channel(24, alpha)).to_array();
        }
        for pixel in rest {
            *pixel = self.pixel(*pixel);
        }
    }
}

/// Rounded and kept from 0 to 255. What is not a number becomes 0.
#[inline]
fn product(channels: i32x4, factors: f32x4) -> u32x4 {
    let product = f32x4::from_i32x4(channels) * factors;
    cast((product & product.simd_gt(f32x4::ZERO)).fast_min(f32x4::splat(255.0)).fast_round_int())
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;

    #[test]
    fn blending_rounds_each_product_to_the_nearest_for_every_alpha_and_place_in_a_span() {
        for (alpha, value) in (0..=255).flat_map(|alpha| (0..=255).map(move |value| (alpha, value))) {
            let (source, below) = ([value, 255, 0, alpha], [77, value, 255 - value, value]);
            let mut span = [Pixel::from_le_bytes(below); GROUP + 1];
            Blender::Over.span(&mut span, &[Pixel::from_le_bytes(source); GROUP + 1]);
            let a = f64::from(alpha) / 255.0;
            let expected = from_fn(|n| {
                let weight = if n == 3 { 1.0 } else { a };
                ((f64::from(source[n]) * weight).round() + (f64::from(below[n]) * (1.0 - a)).round()) as u8
            });
            assert_eq!(span.map(Pixel::to_le_bytes), [expected; GROUP + 1]);
        }
    }

    #[test]
    fn a_tint_clamps_its_product() {
        let mut span = [Pixel::from_le_bytes([100; 4]); GROUP + 1];
        Tint([2.0, f32::INFINITY, -1.0, f32::NAN]).span(&mut span);
        assert_eq!(span.map(Pixel::to_le_bytes), [[200, 255, 0, 0]; GROUP + 1]);
    }
}
