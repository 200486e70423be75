use std::ops::Range;

use sprigg_render::backend::{Channel, FrameQuad, Instance, is_upright};

use crate::bitmap::{Bitmap, Pixel};
use crate::blend::{Blender, Tint, tinted};
use crate::canvas::Canvas;
use crate::gradient::Plane;
use crate::polygon::covered;
use crate::projection::{Point, Projection};
use crate::sampler::{Detail, Sampler, Walk};
use crate::vector::{MOST_LANES, Vector};

/// What the sprites of one batch share.
pub(crate) struct Brush<'a> {
    pub(crate) projection: Projection,
    pub(crate) sampler: Sampler<'a>,
    pub(crate) frames: &'a [FrameQuad],
    pub(crate) alpha: f32,
    pub(crate) premultiplied: bool,
    pub(crate) channel: Channel,
    pub(crate) second: Option<&'a Bitmap>,
}

/// A frame's place in its texture. Each pair is for the picture's top left, then its bottom right.
pub(crate) struct Source {
    /// Along u, then along v.
    pub(crate) ends: [[f64; 2]; 2],
    /// The centres of the outermost texels, lowest first, beyond which nothing is read.
    pub(crate) limits: [[f64; 2]; 2],
    /// Whether going right in the picture changes v rather than u.
    pub(crate) is_turned: bool,
}

impl Source {
    #[inline(always)]
    pub(crate) fn new(quad: &FrameQuad, page: &Bitmap) -> Self {
        let ([u0, v0, u1, v1], height) = (quad.texels.map(f64::from), page.height as f64);
        let ends = [[u0, u1], [height - v0, height - v1]];
        let limits = |[first, second]: [f64; 2], side: usize| {
            let (low, high) = if first < second { (first, second) } else { (second, first) };
            let last = high as i32 - i32::from(f64::from(high as i32) == high);
            [low as i32, last].map(|texel| f64::from(texel.min(side as i32 - 1).max(0)) + 0.5)
        };
        Self { ends, limits: [limits(ends[0], page.width), limits(ends[1], page.height)], is_turned: u0 > u1 }
    }

    /// Of the picture's top left, top right and bottom right.
    #[inline(always)]
    pub(crate) fn places(&self) -> [[f64; 2]; 3] {
        let Self { ends, is_turned, .. } = *self;
        [(0, 0), (1, 0), (1, 1)].map(|(right, down)| {
            if is_turned { [ends[0][down], ends[1][right]] } else { [ends[0][right], ends[1][down]] }
        })
    }
}

#[inline(always)]
pub(crate) fn fill_quad(plane: &Plane, corners: [Point; 4], mut fill: impl FnMut(&[Point])) {
    if plane.divisor.is_none() {
        return fill(&corners);
    }
    // Settled corners are not quite in one plane, so near and far must cut the same triangles as on a GPU.
    fill(&[corners[3], corners[2], corners[0]]);
    fill(&corners[..3]);
}

impl Brush<'_> {
    pub(crate) fn draw<'i, V: Vector>(
        &self,
        canvas: &mut Canvas<'_>,
        instances: impl Iterator<Item = &'i Instance>,
    ) {
        let upright = self.projection.upright();
        V::enter(
            #[inline(always)]
            || {
                for instance in instances {
                    let quad = &self.frames[instance.quad()];
                    if let (Some([across, up]), [width, 0.0, 0.0, height]) = (upright, instance.axes) {
                        let ([left, top, right, bottom], [x, y]) = (quad.position, instance.position);
                        let edge = |[at, size, along]: [f32; 3], [scale, offset]: [f64; 2]| {
                            (f64::from(at) + f64::from(size * along)) * scale + offset
                        };
                        let edges = [
                            [edge([x, width, left], across), edge([x, width, right], across)],
                            [edge([y, height, top], up), edge([y, height, bottom], up)],
                        ];
                        if self.upright::<V>(canvas, instance, quad, edges) {
                            continue;
                        }
                    }
                    self.general::<V>(canvas, instance, quad);
                }
            },
        );
    }

    #[inline(always)]
    fn tint(&self, instance: &Instance) -> Option<Tint> {
        if instance.tint == [255; 4] && self.alpha == 1.0 {
            return None;
        }
        let [red, green, blue, alpha] = instance.tint.map(|channel| f32::from(channel) / 255.0);
        let alpha = alpha * self.alpha;
        let dim = if self.premultiplied { alpha } else { 1.0 };
        Some(Tint([red * dim, green * dim, blue * dim, alpha]))
    }

    /// Any sprite, through any camera.
    #[inline(never)]
    fn general<V: Vector>(&self, canvas: &mut Canvas<'_>, instance: &Instance, quad: &FrameQuad) {
        let corners = self.corners(instance, quad);
        let Some(plane) = Plane::through([corners[0], corners[1], corners[2]]) else { return };
        let source = Source::new(quad, &self.sampler.levels[0]);
        let (mapping, tint) =
            (self.sampler.map(&plane, source.places(), Some(source.limits)), self.tint(instance));
        let flat = mapping.flat(corners[0][0] / corners[0][3]);
        let fill = |corners: &[Point]| match &flat {
            Some(flat) => flat.fill::<V>(canvas, corners, tint),
            None => canvas.fill::<V>(corners, tint, &|x, y, span| mapping.span(x, y, span)),
        };
        if !instance.extras().is_empty() && is_upright(&self.projection.0, instance) {
            self.silhouette(instance, fill);
        } else {
            fill_quad(&plane, corners, fill);
        }
    }

    /// Clockwise from the top left.
    #[inline(always)]
    pub(crate) fn corners(&self, instance: &Instance, quad: &FrameQuad) -> [Point; 4] {
        let ([left, top, right, bottom], at) = (quad.position, |x, y| self.place(instance, x, y));
        [at(left, top), at(right, top), at(right, bottom), at(left, bottom)]
    }

    #[inline(always)]
    fn place(&self, Instance { axes, position, .. }: &Instance, x: f32, y: f32) -> Point {
        // The position is added in double precision, so that a sprite far from the origin keeps its shape.
        let along = |n: usize| f64::from(position[n]) + f64::from(axes[n] * x + axes[2 + n] * y);
        self.projection.point([along(0), along(1), 0.0])
    }

    /// The triangles only choose pixels. `fill` shades as for the whole quad, so they get the very same colours.
    #[inline(never)]
    fn silhouette(&self, instance: &Instance, mut fill: impl FnMut(&[Point])) {
        for triangle in &self.frames[instance.extras()] {
            fill(&triangle.as_triangle().map(|[x, y, ..]| self.place(instance, x, y)));
        }
    }

    /// The common case: an upright sprite between these x and y edges, read from its nearest texels.
    /// Says whether it was that case.
    #[inline(always)]
    fn upright<V: Vector>(
        &self,
        canvas: &mut Canvas<'_>,
        instance: &Instance,
        quad: &FrameQuad,
        edges: [[f64; 2]; 2],
    ) -> bool {
        let (columns, rows) =
            (covered(edges[0], &canvas.bounds.columns), covered(edges[1], &canvas.bounds.rows));
        if columns.is_empty() || rows.is_empty() || !edges.as_flattened().iter().sum::<f64>().is_finite() {
            return true;
        }
        let page = &self.sampler.levels[0];
        let source = Source::new(quad, page);
        let walk = |axis: usize, pixels: &Range<usize>| {
            let (along, [from, to]) = (axis ^ usize::from(source.is_turned), edges[axis]);
            let [first, last] = source.ends[along];
            let step = (last - first) / (to - from);
            let start = first + (f64::from(pixels.start as u32) + 0.5 - from) * step;
            (Walk::new(start, step, source.limits[along]), step * step)
        };
        let ((across, shrink_x), (up, shrink_y)) = (walk(0, &columns), walk(1, &rows));
        if self.sampler.detail(shrink_x.max(shrink_y)) != Detail::CRISP {
            return false;
        }

        let (tint, count) = (self.tint(instance), columns.len());
        let (column_stride, row_stride) = if source.is_turned { (page.width, 1) } else { (1, page.width) };
        if !instance.extras().is_empty() {
            let (left, bottom) = (columns.start, rows.start);
            let shade = move |x: usize, y: usize, span: &mut [Pixel]| {
                let row = &page.pixels[up.texel(y.saturating_sub(bottom)) * row_stride..];
                for (n, color) in (x.saturating_sub(left)..).zip(span) {
                    *color = row[across.texel(n) * column_stride];
                }
            };
            self.silhouette(instance, |corners| canvas.fill::<V>(corners, tint, &shade));
            return true;
        }
        // The walk starts at the sprite's first row and not the band's, so that bands cannot change it.
        let (bottom, height, rows, blender) = (rows.start, rows.len(), canvas.in_band(&rows), canvas.blender);
        if let Some(first) = across.one_to_one(count).filter(|_| !source.is_turned) {
            if let Some(lowest) = up.one_to_one(height).filter(|_| !rows.is_empty()) {
                let texels =
                    (&page.pixels[(lowest + rows.start - bottom) * page.width + first..], page.width);
                let below = canvas.block(rows, columns);
                // The commonest kind gets a loop with no choices in it.
                if let (Blender::Over, None) = (blender, tint) {
                    Blender::Over.block::<V>(below, texels, count, None);
                } else {
                    blender.block::<V>(below, texels, count, tint);
                }
                return true;
            }
            for row in rows {
                let texels = &page.pixels[up.texel(row - bottom) * row_stride + first..][..count];
                blender.span::<V>(canvas.span(row, columns.clone()), texels, tint);
            }
            return true;
        }
        // Mirrored, scaled or turned: a strip of columns reads the same places in every row of texels.
        for start in (0..count).step_by(V::LANES) {
            let (lanes, mut offsets) = (V::LANES.min(count - start), [0; MOST_LANES]);
            let offset = |lane: usize| across.texel(start + lane) * column_stride;
            let (first, last) = (offset(0), offset(lanes - 1));
            let (low, reach) = (first.min(last), first.abs_diff(last));
            for (lane, slot) in offsets[..lanes].iter_mut().enumerate() {
                *slot = offset(lane).saturating_sub(low) as u32;
            }
            let (offsets, left) = (V::load(&offsets), columns.start + start);
            for row in rows.clone() {
                let texels = &page.pixels[up.texel(row - bottom) * row_stride + low..];
                let colors =
                    if reach < V::LANES { offsets.select(V::load(texels)) } else { offsets.gather(texels) };
                blender.draw(canvas.span(row, left..left + lanes), tinted(colors, tint));
            }
        }
        true
    }
}
