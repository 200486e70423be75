//! Normal maps, turned as their pictures are. It follows `sprigg_turned` in `texel.glsl`.

use sprigg_render::backend::Instance;

use crate::bitmap::Pixel;
use crate::canvas::Canvas;
use crate::gradient::Plane;
use crate::sampler::Mapping;
use crate::sprites::{Brush, Source, fill_quad};
use crate::vector::Vector;

pub(crate) fn floats(pixel: Pixel) -> [f32; 4] {
    pixel.to_le_bytes().map(|it| f32::from(it) / 255.0)
}

/// How the place in the texture changes for a pixel right, and one up.
pub(crate) fn steps(mapping: &Mapping<'_>, x: usize, y: usize) -> [[f32; 2]; 2] {
    let here = mapping.locate(x, y).0;
    [mapping.locate(x + 1, y).0, mapping.locate(x, y + 1).0]
        .map(|next| [0, 1].map(|n| (next[n] - here[n]) as f32))
}

pub(crate) fn turned(texel: [f32; 4], steps: [[f32; 2]; 2]) -> [f32; 3] {
    let [x, y] = [0, 1].map(|n| texel[n] * 255.0 - 128.0);
    let [right, up] = steps.map(|[u, v]| x * u + y * v);
    let scale = ((x * x + y * y) / (right * right + up * up).max(1e-20)).sqrt();
    [(right * scale + 128.0) / 255.0, (up * scale + 128.0) / 255.0, 1.0]
}

impl Brush<'_> {
    pub(crate) fn turn_normals<V: Vector>(&self, canvas: &mut Canvas<'_>, instance: &Instance) {
        let quad = &self.frames[instance.quad()];
        let corners = self.corners(instance, quad);
        let Some(plane) = Plane::through([corners[0], corners[1], corners[2]]) else { return };
        let source = Source::new(quad, &self.sampler.levels[0]);
        let [mapping, unbounded] =
            [Some(source.limits), None].map(|limits| self.sampler.map(&plane, source.places(), limits));
        let fade = f32::from(instance.tint[3]) / 255.0 * self.alpha;
        let shade = |x: usize, y: usize, span: &mut [Pixel]| {
            let steps = steps(&unbounded, x, y);
            mapping.span(x, y, span);
            for pixel in span {
                let ([red, green, blue], alpha) = (turned(floats(*pixel), steps), floats(*pixel)[3] * fade);
                let dim = if self.premultiplied { alpha } else { 1.0 };
                *pixel = Pixel::from_le_bytes(
                    [red * dim, green * dim, blue * dim, alpha].map(|it| (it * 255.0 + 0.5) as u8),
                );
            }
        };
        fill_quad(&plane, corners, |corners| canvas.fill::<V>(corners, None, &shade));
    }
}
