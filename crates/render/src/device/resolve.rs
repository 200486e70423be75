//! Turns batches into triangles of the output, for a device that knows nothing of their packing.

#![expect(clippy::many_single_char_names, reason = "x, y, z, w, u and v are what they are called")]

use std::array::from_fn;
use std::ops::Range;

use sprigg_grid::PixelSize;

use super::Corner;
use crate::backend::{Batch, DEPTH, FrameQuad, Instance, Outline, is_upright, pixel_map, settled_corner};
use crate::{DrawList, Target, Vertex};

/// Single precision still tells 256ths of a pixel apart this far out.
const REACH: f64 = 32_768.0;
const UNBOUNDED: [f32; 4] = [-f32::MAX, -f32::MAX, f32::MAX, f32::MAX];

/// Homogeneous x, y, z and w, where x and y are pixels from the bottom left; u and v; and a colour.
type Point = [f64; 10];

#[derive(Debug, Default)]
pub(super) struct Meshes {
    pub(super) corners: Vec<Corner>,
    /// The corners of each mesh.
    pub(super) ranges: Vec<Range<usize>>,
    /// The first mesh of each pass.
    pub(super) firsts: Vec<usize>,
}

impl Meshes {
    /// `output` is the size for passes with no target of their own.
    pub(super) fn resolve(
        &mut self,
        list: &DrawList,
        quads: &[FrameQuad],
        output: PixelSize,
        heeds_depth: bool,
    ) {
        // A driver would round the new corners of a cut at near or far, so it cuts pixel by pixel if it can.
        let depth = if heeds_depth { 4.0 * DEPTH } else { DEPTH };
        self.corners.clear();
        self.ranges.clear();
        self.firsts.clear();
        for (pass, runs) in list.passes_and_runs() {
            let size = pass.target.as_ref().map_or(output, Target::size);
            self.firsts.push(self.ranges.len());
            for batch in runs.flat_map(|run| list.batch(run).by_page(list)) {
                let start = self.corners.len();
                if let Some(view) = batch.view() {
                    let map = pixel_map(&pass.projection, view, size, batch.nudge);
                    let mut pen = Pen { map, depth, height: size.height.into(), corners: &mut self.corners };
                    batch.instances(list, quads, |all| {
                        for instance in all {
                            pen.sprite(&batch, instance, quads);
                        }
                    });
                    batch.vertices(list).as_chunks().0.iter().for_each(|triangle| pen.vertices(triangle));
                }
                self.ranges.push(start..self.corners.len());
            }
        }
    }
}

struct Pen<'a> {
    map: [[f64; 4]; 4],
    depth: f64,
    height: f64,
    corners: &'a mut Vec<Corner>,
}

impl Pen<'_> {
    fn point(&self, [x, y, z]: [f64; 3], [u, v]: [f64; 2], color: [f32; 4]) -> Point {
        let ([right, up, out, origin], [red, green, blue, alpha]) = (&self.map, color.map(f64::from));
        let [x, y, z, w] = from_fn(|n| right[n] * x + up[n] * y + out[n] * z + origin[n]);
        [x, y, z, w, u, v, red, green, blue, alpha]
    }

    fn vertices(&mut self, triangle: &[Vertex; 3]) {
        let point = |Vertex { position, uv: [u, v], color }| {
            self.point(position.map(f64::from), [u.into(), 1.0 - f64::from(v)], color)
        };
        self.triangle(triangle.map(point), UNBOUNDED);
    }

    fn sprite(&mut self, batch: &Batch<'_>, instance: &Instance, quads: &[FrameQuad]) {
        let (Some((texture, _)), quad) = (batch.image(), &quads[instance.quad()]) else { return };
        let (page, color) = (texture.size(), batch.tinted(instance.tint.into()));
        let sides = [page.width, page.height].map(|side| side as f32);
        let bounds = from_fn(|n| {
            let (first, second) = (quad.texels[n % 2], quad.texels[n % 2 + 2]);
            (if n < 2 { first.min(second).floor() + 0.5 } else { first.max(second).ceil() - 0.5 })
                / sides[n % 2]
        });
        let strip = quad.corners();
        let halves = [[strip[0], strip[1], strip[2]], [strip[2], strip[1], strip[3]]];
        let silhouette = &quads[instance.extras()];
        let is_cut = !silhouette.is_empty() && is_upright(&self.map, instance);
        let ([xx, xy, yx, yy], [left, up]) = (instance.axes.map(f64::from), instance.position.map(f64::from));
        for triangle in if is_cut { bytemuck::cast_slice(silhouette) } else { &halves[..] } {
            let points = triangle.map(|corner| {
                let [x, y, u, v] = corner.map(f64::from);
                let uv = [u / f64::from(sides[0]), v / f64::from(sides[1])];
                self.point([left + xx * x + yx * y, up + xy * x + yy * y, 0.0], uv, color)
            });
            self.triangle(points, bounds);
        }
    }

    fn triangle(&mut self, points: [Point; 3], bounds: [f32; 4]) {
        let Some(outline) = Outline::visible(points.map(|point| settled(point, &points)), REACH, self.depth)
        else {
            return;
        };
        let corner = |&[x, y, z, w, u, v, red, green, blue, alpha]: &Point| Corner {
            position: [x / w, self.height - y / w].map(|it| it as f32),
            depth: (z / w / DEPTH) as f32,
            w: w as f32,
            uv: [u as f32, v as f32],
            bounds,
            color: [red, green, blue, alpha].map(|it| it as f32),
        };
        let (first, rest) = outline.corners().split_at(1);
        self.corners.extend(rest.windows(2).flat_map(|pair| [&first[0], &pair[0], &pair[1]].map(corner)));
    }
}

/// Moves a corner to where it settles, and gives it the texel and the colour that its triangle has there.
fn settled(mut point: Point, triangle: &[Point; 3]) -> Point {
    let [x, y, z, w, ..] = point;
    if w <= 0.0 {
        return point;
    }
    let [x, y] = [x, y].map(|place| settled_corner(place / w));
    // Each corner's share is in proportion to the area between the new place and the other two.
    let from_here = triangle.map(|it| [it[0] - x * it[3], it[1] - y * it[3]]);
    let areas: [f64; 3] = from_fn(|n| {
        let (a, b) = (from_here[(n + 1) % 3], from_here[(n + 2) % 3]);
        a[0] * b[1] - a[1] * b[0]
    });
    let whole: f64 = areas.iter().sum();
    // From the corner itself, so that what is the same at all three stays exactly so.
    let there: Point = from_fn(|at| {
        point[at] + (0..3).map(|n| (triangle[n][at] - point[at]) * areas[n]).sum::<f64>() / whole
    });
    if there[3] > 0.0 && there.iter().all(|it| it.is_finite()) {
        point = there;
    }
    let settled_w = point[3];
    point[..3].copy_from_slice(&[x, y, z / w].map(|it| it * settled_w));
    point
}
