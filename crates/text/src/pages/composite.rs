//! Draws quads on the CPU.

use sprigg_grid::{PixelPoint, WorldPoint, WorldRect};
use sprigg_pixels::{Color, Image, LayerBlend};

use super::GlyphQuad;

/// The most samples along each side of a pixel, where a bitmap font is made smaller.
const MAX_SAMPLES: f32 = 8.0;

pub(super) fn union(one: WorldRect, other: WorldRect) -> WorldRect {
    WorldRect {
        min: WorldPoint::new(one.min.x.min(other.min.x), one.min.y.min(other.min.y)),
        max: WorldPoint::new(one.max.x.max(other.max.x), one.max.y.max(other.max.y)),
    }
}

/// Lays a quad over `image`, in which the text's origin is at `origin`.
pub(super) fn draw(image: &mut Image, origin: PixelPoint, quad: &GlyphQuad, page: &Image, smooth: bool) {
    let (left, top) = (origin.x as f32 + quad.bounds.min.x, origin.y as f32 - quad.bounds.max.y);
    let (size, texels) = (quad.bounds.size(), quad.texels);
    let (width, height) = (texels.width as f32, texels.height as f32);
    let sample = |x: f32, y: f32| {
        let (x, y) = ((x - left) * (width / size.x), (y - top) * (height / size.y));
        let inside = (0.0..width).contains(&x) && (0.0..height).contains(&y);
        inside.then(|| page.get(PixelPoint::new(texels.x + x as u32, texels.y + y as u32))).flatten()
    };
    let samples = if smooth { (width / size.x).ceil().clamp(1.0, MAX_SAMPLES) as u32 } else { 1 };
    let within = |step: u32| (step as f32 + 0.5) / samples as f32;
    for y in top as u32..(top + size.y).ceil() as u32 {
        for x in left as u32..(left + size.x).ceil() as u32 {
            let steps = (0..samples * samples).map(|step| (within(step % samples), within(step / samples)));
            let found = steps.filter_map(|(across, down)| sample(x as f32 + across, y as f32 + down));
            let (texel, tint, at) = (mean(found, samples * samples), quad.color, PixelPoint::new(x, y));
            if let Some(below) = image.get(at) {
                image.set(at, LayerBlend::Normal.apply(below, texel.tinted(tint.with_alpha(255)), tint.a));
            }
        }
    }
}

/// The mean of `count` colours, of which those not given are clear.
fn mean(colors: impl Iterator<Item = Color>, count: u32) -> Color {
    let (mut sums, mut alpha) = ([0; 3], 0);
    for color in colors {
        alpha += u32::from(color.a);
        for (sum, channel) in sums.iter_mut().zip([color.r, color.g, color.b]) {
            *sum += u32::from(channel) * u32::from(color.a);
        }
    }
    let [r, g, b] = sums.map(|sum: u32| (sum + alpha / 2).checked_div(alpha).unwrap_or(0) as u8);
    Color::rgba(r, g, b, ((alpha + count / 2) / count) as u8)
}
