//! Tinting and blending of whole spans, written so that the compiler uses vector instructions.

use std::array::from_fn;

use bytemuck::cast;
use sprigg_material::Blend;
use sprigg_render::backend::Batch;

use crate::bitmap::Pixel;

/// As many pixels as fill the vector registers that every 64-bit processor has.
const GROUP: usize = 4;
type Group = [Pixel; GROUP];
/// Two channels of each pixel in a group, with room to multiply.
type Lanes = [u16; 2 * GROUP];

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
    let ((groups, rest), (source_groups, source_rest)) = (below.as_chunks_mut(), source.as_chunks());
    for (below, source) in groups.iter_mut().zip(source_groups) {
        *below = blend(*below, *source);
    }
    for (below, source) in rest.iter_mut().zip(source_rest) {
        *below = blend([*below; GROUP], [*source; GROUP])[0];
    }
}

#[inline]
fn alphas(group: Group) -> Lanes {
    cast(group.map(|pixel| (pixel >> 24) | (pixel >> 24 << 16)))
}

#[inline]
fn premultiply(group: Group) -> Group {
    scale(group.map(|pixel| pixel | ALPHA), alphas(group))
}

/// Adds `light` to as much of `below` as the alpha of `cover` lets through.
#[inline]
fn over(below: Group, light: Group, cover: Group) -> Group {
    add(light, scale(below, alphas(cover).map(|alpha| alpha ^ 255)))
}

#[inline]
fn low(group: Group) -> Lanes {
    cast::<_, Lanes>(group).map(|pair| pair & 255)
}

#[inline]
fn high(group: Group) -> Lanes {
    cast::<_, Lanes>(group).map(|pair| pair >> 8)
}

/// Divides products of channels by 255, to the nearest, and packs them.
#[inline]
fn join(low: Lanes, high: Lanes) -> Group {
    let divide = |product: u16| ((u32::from(product.wrapping_add(128)) * 257) >> 16) as u16;
    cast::<Lanes, _>(from_fn(|n| divide(low[n]) | (divide(high[n]) << 8)))
}

#[inline]
fn scale(group: Group, factors: Lanes) -> Group {
    let multiply = |lanes: Lanes| from_fn(|n| lanes[n].wrapping_mul(factors[n]));
    join(multiply(low(group)), multiply(high(group)))
}

#[inline]
fn add(first: Group, second: Group) -> Group {
    let (first, second): ([u8; 4 * GROUP], [u8; 4 * GROUP]) = (cast(first), cast(second));
    cast::<[u8; 4 * GROUP], _>(from_fn(|n| first[n].saturating_add(second[n])))
}

/// Factors for red, green, blue and alpha. They may pass 1: only the product is clamped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tint(pub(crate) [f32; 4]);

impl Tint {
    pub(crate) const NONE: Self = Self([1.0; 4]);

    #[inline]
    pub(crate) fn pixel(self, pixel: Pixel) -> Pixel {
        // Adding this leaves the nearest whole number in the low bits. Unlike a cast, it vectorises.
        const ROUND: f32 = (1 << 23) as f32;
        let channel = |n: usize| {
            let product = f32::from((pixel >> (8 * n)) as u8) * self.0[n];
            let positive = if product > 0.0 { product } else { 0.0 };
            ((if positive < 255.0 { positive } else { 255.0 } + ROUND).to_bits() & 255) << (8 * n)
        };
        channel(0) | channel(1) | channel(2) | channel(3)
    }

    #[inline]
    pub(crate) fn span(self, span: &mut [Pixel]) {
        if self != Self::NONE {
            for pixel in span {
                *pixel = self.pixel(*pixel);
            }
        }
    }
}

#[cfg(test)]
mod tests {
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
        let tinted = Tint([2.0, f32::INFINITY, -1.0, f32::NAN]).pixel(Pixel::from_le_bytes([100; 4]));
        assert_eq!(tinted.to_le_bytes(), [200, 255, 0, 0]);
    }
}
