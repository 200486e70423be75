use sprigg_render::Vertex;

use crate::bitmap::Pixel;
use crate::blend::Tint;
use crate::canvas::Canvas;
use crate::gradient::Plane;
use crate::projection::Projection;
use crate::sampler::Sampler;
use crate::vector::Vector;

pub(crate) fn draw<V: Vector>(
    canvas: &mut Canvas<'_>,
    projection: &Projection,
    sampler: Option<Sampler<'_>>,
    vertices: &[Vertex],
) {
    for triangle in vertices.as_chunks::<3>().0 {
        let corners = triangle.map(|vertex| projection.point(vertex.position));
        if canvas.misses(&corners) {
            continue;
        }
        let Some(plane) = Plane::through(corners) else { continue };
        let mapping = sampler.map(|sampler| {
            let (width, height) = (sampler.levels[0].width as f64, sampler.levels[0].height as f64);
            let places =
                triangle.map(|Vertex { uv: [u, v], .. }| [f64::from(u) * width, f64::from(v) * height]);
            sampler.map(&plane, places, None)
        });
        let tint = Tint(triangle[0].color);
        let shading = triangle.iter().any(|vertex| vertex.color != tint.0).then(|| {
            [0, 1, 2, 3].map(|channel| plane.gradient(triangle.map(|vertex| vertex.color[channel].into())))
        });
        let even = tint.unless_white().filter(|_| mapping.is_some() && shading.is_none());
        canvas.fill::<V>(&corners, even, &|x, y, span| {
            match (&mapping, shading) {
                (Some(mapping), _) => mapping.span(x, y, span),
                (None, Some(_)) => span.fill(Pixel::MAX),
                (None, None) => return span.fill(tint.pixel(Pixel::MAX)),
            }
            let Some(shading) = shading else { return };
            for (x, pixel) in (x..).zip(span) {
                let depth = plane.depth(x, y);
                *pixel = Tint(shading.map(|channel| (channel.at(x, y) * depth) as f32)).pixel(*pixel);
            }
        });
    }
}
