//! Tinting and blending, a vector of pixels at a time.

use sprigg_material::Blend;
use sprigg_pixels::Color;
use sprigg_render::backend::{Batch, Channel};
use sprigg_render::tilemap::LayerMode;

use crate::bitmap::Pixel;
use crate::vector::{MOST_LANES, Portable, Vector};

/// The low byte of each half of a lane: two channels, with room to multiply.
const PAIR: u32 = 0x00ff_00ff;
const ALPHA: Pixel = 0xff00_0000;

/// A blend mode, with the question of premultiplied colour settled.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Blender {
    Replace,
    Over,
    OverPremultiplied,
    Add,
    AddPremultiplied,
    /// These have whether the drawn colour is premultiplied.
    Multiply(bool),
    Screen(bool),
    Mix(LayerMode, bool),
    /// These take the drawn colour to be black.
    ReplaceBlack,
    OverBlack,
}

impl Blender {
    pub(crate) const fn of(batch: &Batch<'_>) -> Self {
        match (batch.state.blend, batch.premultiplied) {
            (_, is_premultiplied) if !matches!(batch.mode, LayerMode::Normal) => {
                Self::Mix(batch.mode, is_premultiplied)
            }
            (Blend::Opaque, _) if matches!(batch.channel, Channel::Black) => Self::ReplaceBlack,
            _ if matches!(batch.channel, Channel::Black) => Self::OverBlack,
            (Blend::Opaque, _) => Self::Replace,
            (Blend::Additive, false) => Self::Add,
            (Blend::Additive, true) => Self::AddPremultiplied,
            (Blend::Multiply, is_premultiplied) => Self::Multiply(is_premultiplied),
            (Blend::Screen, is_premultiplied) => Self::Screen(is_premultiplied),
            (_, false) => Self::Over,
            (_, true) => Self::OverPremultiplied,
        }
    }

    /// Draws `source` on as many pixels from the start of `below` as it has lanes.
    #[inline(always)]
    pub(crate) fn draw<V: Vector>(self, below: &mut [Pixel], source: V) {
        let blended = match self {
            Self::Replace => source,
            Self::ReplaceBlack => source.and(V::splat(ALPHA)),
            Self::OverBlack => over(V::load(below), source.and(V::splat(ALPHA)), source),
            Self::Over => over(V::load(below), premultiply(source), source),
            Self::OverPremultiplied => over(V::load(below), source, source),
            Self::Add => V::load(below).add_bytes_saturating(light(source, false)),
            Self::AddPremultiplied => V::load(below).add_bytes_saturating(light(source, true)),
            Self::Multiply(is_premultiplied) => {
                let shade = light(source, is_premultiplied).or(V::splat(ALPHA));
                let uncovered = alphas(source).xor(V::splat(PAIR));
                filter(V::load(below), shade.add_bytes_saturating(uncovered.or(uncovered.shift_up(8))))
            }
            Self::Screen(is_premultiplied) => {
                let light = light(source, is_premultiplied);
                light.add_bytes_saturating(filter(V::load(below), light.xor(V::splat(Pixel::MAX))))
            }
            Self::Mix(mode, is_premultiplied) => {
                let mut pixels = [0; MOST_LANES];
                source.store(&mut pixels);
                mix(mode, is_premultiplied, below, &mut pixels[..V::LANES]);
                let mixed = V::load(&pixels);
                over(V::load(below), premultiply(mixed), mixed)
            }
        };
        blended.store(below);
    }

    /// Draws `count` pixels from the start of each row of `source` on the same of `below`, until either
    /// ends. Each comes with the distance from one of its rows to the next.
    #[inline(always)]
    pub(crate) fn block<V: Vector>(
        self,
        (mut below, below_stride): (&mut [Pixel], usize),
        (mut source, source_stride): (&[Pixel], usize),
        count: usize,
        tint: Option<Tint>,
    ) {
        loop {
            if count <= V::LANES {
                self.draw(&mut below[..count], tinted(V::load(&source[..count]), tint));
            } else {
                self.span::<V>(&mut below[..count], source, tint);
            }
            if below.len() <= below_stride || source.len() <= source_stride {
                return;
            }
            (below, source) = (&mut below[below_stride..], &source[source_stride..]);
        }
    }

    /// Draws `source`, tinted, on a span of the same length.
    #[inline(always)]
    pub(crate) fn span<V: Vector>(self, below: &mut [Pixel], source: &[Pixel], tint: Option<Tint>) {
        let (source, whole) = (&source[..below.len()], below.len() / V::LANES * V::LANES);
        for (below, source) in below.chunks_exact_mut(V::LANES).zip(source.chunks_exact(V::LANES)) {
            self.draw(below, tinted(V::load(source), tint));
        }
        if whole < below.len() {
            self.draw(&mut below[whole..], tinted(V::load(&source[whole..]), tint));
        }
    }
}

/// Gives each pixel of `source` the straight colour that it has once it is mixed with the same of `below`.
#[inline(never)]
fn mix(mode: LayerMode, is_premultiplied: bool, below: &[Pixel], source: &mut [Pixel]) {
    for (below, source) in below.iter().zip(source) {
        let (below, above) =
            (Color::from(below.to_le_bytes()).unpremultiply().to_floats(), Color::from(source.to_le_bytes()));
        let mut mixed = if is_premultiplied { above.unpremultiply() } else { above }.to_floats();
        for channel in 0..3 {
            mixed[channel] += (mode.mix(below[channel], mixed[channel]) - mixed[channel]) * below[3];
        }
        *source = Pixel::from_le_bytes(mixed.map(|it| (it * 255.0 + 0.5) as u8));
    }
}

#[inline(always)]
fn alphas<V: Vector>(pixels: V) -> V {
    let alphas = pixels.shift_down(24);
    alphas.or(alphas.shift_up(16))
}

#[inline(always)]
fn premultiply<V: Vector>(pixels: V) -> V {
    scale(pixels.or(V::splat(ALPHA)), alphas(pixels))
}

/// Premultiplied colour, with no alpha.
#[inline(always)]
fn light<V: Vector>(pixels: V, is_premultiplied: bool) -> V {
    if is_premultiplied { pixels } else { premultiply(pixels) }.and(V::splat(!ALPHA))
}

/// Multiplies each channel by the same of `factors`.
#[inline(always)]
fn filter<V: Vector>(pixels: V, factors: V) -> V {
    let (even, odd) = (factors.and(V::splat(PAIR)), factors.shift_down(8).and(V::splat(PAIR)));
    scale_pairs(pixels, even).or(scale_pairs(pixels.shift_down(8), odd).shift_up(8))
}

/// Adds `light` to as much of `below` as the alpha of `cover` lets through.
#[inline(always)]
fn over<V: Vector>(below: V, light: V, cover: V) -> V {
    light.add_bytes_saturating(scale(below, alphas(cover).xor(V::splat(PAIR))))
}

#[inline(always)]
fn scale<V: Vector>(pixels: V, factors: V) -> V {
    scale_pairs(pixels, factors).or(scale_pairs(pixels.shift_down(8), factors).shift_up(8))
}

/// Multiplies two channels by their factors over 255, to the nearest.
#[inline(always)]
fn scale_pairs<V: Vector>(pixels: V, factors: V) -> V {
    let products = pixels.and(V::splat(PAIR)).multiply_pairs(factors);
    products.add(V::splat(0x0080_0080)).multiply_pairs_high(V::splat(0x0101_0101))
}

/// Factors for red, green, blue and alpha. They may pass 1: only the product is clamped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tint(pub(crate) [f32; 4]);

impl Tint {
    /// `None` if it changes nothing.
    #[inline]
    pub(crate) fn unless_white(self) -> Option<Self> {
        (self.0 != [1.0; 4]).then_some(self)
    }

    #[inline]
    pub(crate) fn pixel(self, pixel: Pixel) -> Pixel {
        let mut channels = pixel.to_le_bytes().map(u32::from);
        product(Portable::load(&channels).to_floats(), Portable::load(&self.0.map(f32::to_bits)))
            .store(&mut channels);
        Pixel::from_le_bytes(channels.map(|channel| channel as u8))
    }
}

#[inline(always)]
pub(crate) fn tinted<V: Vector>(pixels: V, tint: Option<Tint>) -> V {
    let Some(Tint([red, green, blue, alpha])) = tint else { return pixels };
    product(pixels.channel(0), V::float(red))
        .or(product(pixels.channel(8), V::float(green)).shift_up(8))
        .or(product(pixels.channel(16), V::float(blue)).shift_up(16))
        .or(product(pixels.channel(24), V::float(alpha)).shift_up(24))
}

/// Rounded and kept from 0 to 255. What is not a number becomes 0.
#[inline(always)]
fn product<V: Vector>(channels: V, factors: V) -> V {
    channels.multiply_floats(factors).clamp_floats(V::float(255.0)).round()
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use super::*;
    use crate::vector::{Kernel, MOST_LANES, Width};

    const LENGTH: usize = MOST_LANES + 1;

    struct Span<'a>(Blender, &'a mut [Pixel], Pixel, Option<Tint>);

    impl Kernel for Span<'_> {
        fn run<V: Vector>(self) {
            self.0.span::<V>(self.1, &[self.2; LENGTH], self.3);
        }
    }

    fn check(blender: Blender, [below, source, expected]: [[u8; 4]; 3], tint: Option<Tint>) {
        for lanes in [4, 8, 16] {
            let mut span = [Pixel::from_le_bytes(below); LENGTH];
            Width(lanes).run(Span(blender, &mut span, Pixel::from_le_bytes(source), tint));
            assert_eq!(span.map(Pixel::to_le_bytes), [expected; LENGTH], "{lanes} lanes");
        }
    }

    #[test]
    fn blending_rounds_each_product_to_the_nearest_for_every_alpha_and_place_in_a_span() {
        for (alpha, value) in (0..=255).flat_map(|alpha| (0..=255).map(move |value| (alpha, value))) {
            let (source, below) = ([value, 255, 0, alpha], [77, value, 255 - value, value]);
            let a = f64::from(alpha) / 255.0;
            let expected = from_fn(|n| {
                let weight = if n == 3 { 1.0 } else { a };
                ((f64::from(source[n]) * weight).round() + (f64::from(below[n]) * (1.0 - a)).round()) as u8
            });
            check(Blender::Over, [below, source, expected], None);
        }
    }

    #[test]
    fn a_tint_clamps_its_product() {
        let tint = Tint([2.0, f32::INFINITY, -1.0, f32::NAN]);
        check(Blender::Replace, [[0; 4], [100; 4], [200, 255, 0, 0]], Some(tint));
    }
}
