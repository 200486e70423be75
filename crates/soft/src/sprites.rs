use std::ops::Range;

use sprigg_render::backend::{FrameQuad, Instance};

use crate::bitmap::{Bitmap, Pixel};
use crate::blend::Tint;
use crate::canvas::Canvas;
use crate::gradient::Plane;
use crate::polygon::covered;
use crate::projection::{Point, Projection};
use crate::sampler::{Detail, Sampler, Walk};

/// What the sprites of one batch share.
pub(crate) struct Brush<'a> {
    pub(crate) projection: Projection,
    pub(crate) sampler: Sampler<'a>,
    pub(crate) frames: &'a [FrameQuad],
    pub(crate) alpha: f32,
    pub(crate) premultiplied: bool,
}

/// A frame's place in its texture. Each pair is for the picture's top left, then its bottom right.
struct Source {
    /// Along u, then along v.
    ends: [[f64; 2]; 2],
    /// The centres of the outermost texels, lowest first, beyond which nothing is read.
    limits: [[f64; 2]; 2],
    /// Whether going right in the picture changes v rather than u.
    is_turned: bool,
}

impl Source {
    #[inline]
    fn new(quad: &FrameQuad, page: &Bitmap) -> Self {
        let ([u0, v0, u1, v1], height) = (quad.texels.map(f64::from), page.height as f64);
        let ends = [[u0, u1], [height - v0, height - v1]];
        let limits = |[first, second]: [f64; 2], side: usize| {
            let (low, high) = if first < second { (first, second) } else { (second, first) };
            let last = high as i32 - i32::from(f64::from(high as i32) == high);
            [low as i32, last].map(|texel| f64::from(texel.min(side as i32 - 1).max(0)) + 0.5)
        };
        Self { ends, limits: [limits(ends[0], page.width), limits(ends[1], page.height)], is_turned: u0 > u1 }
    }
}

impl Brush<'_> {
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, instances: &[Instance]) {
        let upright = self.projection.upright();
        for instance in instances {
            let quad = &self.frames[instance.quad()];
            let [left, top, right, bottom] = quad.position;
            let was_drawn = upright.is_some_and(|axes| {
                let [width, 0.0, 0.0, height] = instance.axes else { return false };
                let edges = |axis: usize, scale: f32, local: [f32; 2]| {
                    local.map(|end| {
                        f64::from(instance.position[axis] + scale * end) * axes[axis][0] + axes[axis][1]
                    })
                };
                self.upright(
                    canvas,
                    instance,
                    quad,
                    [edges(0, width, [left, right]), edges(1, height, [top, bottom])],
                )
            });
            if !was_drawn {
                self.general(canvas, instance, quad);
            }
        }
    }

    #[inline]
    fn tint(&self, instance: &Instance) -> Tint {
        if instance.tint == [255; 4] && self.alpha == 1.0 {
            return Tint::NONE;
        }
        let [red, green, blue, alpha] = instance.tint.map(|channel| f32::from(channel) / 255.0);
        let alpha = alpha * self.alpha;
        let dim = if self.premultiplied { alpha } else { 1.0 };
        Tint([red * dim, green * dim, blue * dim, alpha])
    }

    /// Any sprite, through any camera.
    #[inline(never)]
    fn general(&self, canvas: &mut Canvas<'_>, instance: &Instance, quad: &FrameQuad) {
        const CORNERS: [(usize, usize); 4] = [(0, 0), (1, 0), (1, 1), (0, 1)];
        let corners = CORNERS
            .map(|(right, down)| self.place(instance, quad.position[2 * right], quad.position[2 * down + 1]));
        let Some(plane) = Plane::through([corners[0], corners[1], corners[2]]) else { return };
        let Source { ends, limits, is_turned } = Source::new(quad, &self.sampler.levels[0]);
        let places = [CORNERS[0], CORNERS[1], CORNERS[2]].map(|(right, down)| {
            if is_turned { [ends[0][down], ends[1][right]] } else { [ends[0][right], ends[1][down]] }
        });
        let (mapping, tint) = (self.sampler.map(&plane, places, Some(limits)), self.tint(instance));
        let shade = |x, y, span: &mut [Pixel]| {
            mapping.span(x, y, span);
            tint.span(span);
        };
        if instance.extras().is_empty() {
            canvas.fill(&corners, shade);
        } else {
            self.silhouette(canvas, instance, shade);
        }
    }

    #[inline]
    fn place(&self, Instance { axes, position, .. }: &Instance, x: f32, y: f32) -> Point {
        // In single precision, as a vertex shader has it, so that neighbours meet at the same point.
        let [x, y] = [0, 1].map(|n| position[n] + axes[n] * x + axes[2 + n] * y);
        self.projection.point([x, y, 0.0])
    }

    /// The triangles only choose pixels. `shade` is the whole quad's, so they get the very same colours.
    #[inline(never)]
    fn silhouette(
        &self,
        canvas: &mut Canvas<'_>,
        instance: &Instance,
        shade: impl Fn(usize, usize, &mut [Pixel]),
    ) {
        for triangle in &self.frames[instance.extras()] {
            canvas.fill(&triangle.as_triangle().map(|[x, y, ..]| self.place(instance, x, y)), &shade);
        }
    }

    /// The common case: an upright sprite between these x and y edges, read from its nearest texels.
    /// Says whether it was that case.
    #[inline]
    fn upright(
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
            self.silhouette(canvas, instance, move |x, y, span| {
                let row = &page.pixels[up.texel(y.saturating_sub(bottom)) * row_stride..];
                for (n, color) in (x.saturating_sub(left)..).zip(&mut *span) {
                    *color = row[across.texel(n) * column_stride];
                }
                tint.span(span);
            });
            return true;
        }
        let straight_from = across.one_to_one(count).filter(|_| !source.is_turned);
        if let (Some(first), Tint::NONE) = (straight_from, tint) {
            for (n, row) in rows.enumerate() {
                let texels = &page.pixels[up.texel(n) * row_stride + first..][..count];
                canvas.blender.span(canvas.output.span(row, columns.clone()), texels);
            }
            return true;
        }
        let mirrored_from = across.reversed(count).one_to_one(count).filter(|_| !source.is_turned);
        let (colors, mut ready) = (&mut canvas.colors[..count], None);
        for (n, row) in rows.enumerate() {
            let start = up.texel(n) * row_stride;
            // An enlarged sprite draws each of its rows several times.
            if ready.replace(start) != Some(start) {
                if let Some(first) = straight_from {
                    colors.copy_from_slice(&page.pixels[start + first..][..count]);
                } else if let Some(first) = mirrored_from {
                    let texels = page.pixels[start + first..][..count].iter().rev();
                    colors.iter_mut().zip(texels).for_each(|(color, texel)| *color = *texel);
                } else {
                    for (n, color) in colors.iter_mut().enumerate() {
                        *color = page.pixels[start + across.texel(n) * column_stride];
                    }
                }
                tint.span(colors);
            }
            canvas.blender.span(canvas.output.span(row, columns.clone()), colors);
        }
        true
    }
}
