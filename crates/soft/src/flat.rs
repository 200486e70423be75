//! Rotated, skewed and smoothed sprites with no perspective, a vector of pixels at a time.

use sprigg_material::Filter;

use crate::bitmap::{Bitmap, Pixel};
use crate::blend::{Tint, tinted};
use crate::canvas::Canvas;
use crate::gradient::Gradient;
use crate::polygon::scan;
use crate::projection::Point;
use crate::vector::{MOST_LANES, Vector};

const LANE_NUMBERS: [u32; MOST_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Where each pixel of one sprite reads its frame.
///
/// Places count from the frame's corner and columns from near the sprite, so single precision is enough.
pub(crate) struct Flat<'a> {
    /// The page, from the frame's first texel.
    texels: &'a [Pixel],
    page_width: u32,
    place: [Gradient; 2],
    /// For each axis, the place in the page that counts as zero.
    origin: [f64; 2],
    /// For each axis, the frame's last texel.
    last: [f32; 2],
    anchor: u16,
    is_smooth: bool,
}

impl<'a> Flat<'a> {
    /// `frame` has the centres of the outermost texels, and `near` is a column close to the sprite.
    #[inline]
    pub(crate) fn new(
        page: &'a Bitmap,
        place: [Gradient; 2],
        frame: [[f64; 2]; 2],
        filter: Filter,
        near: f64,
    ) -> Self {
        let (is_smooth, [[left, right], [bottom, top]]) = (filter != Filter::Nearest, frame);
        Self {
            texels: &page.pixels[bottom as usize * page.width + left as usize..],
            page_width: page.width as u32,
            place,
            origin: if is_smooth { [left, bottom] } else { [left - 0.5, bottom - 0.5] },
            last: [(right - left).max(0.0) as f32, (top - bottom).max(0.0) as f32],
            anchor: near as u16,
            is_smooth,
        }
    }

    /// Fills a convex part of the sprite.
    pub(crate) fn fill<V: Vector>(&self, canvas: &mut Canvas<'_>, corners: &[Point], tint: Option<Tint>) {
        let (bounds, blender, [u, v]) = (canvas.bounds_in_band(), canvas.blender, self.place);
        V::enter(
            #[inline(always)]
            || {
                scan(
                    corners,
                    &bounds,
                    #[inline(always)]
                    |row, columns| {
                        let start_u = V::float((u.at(self.anchor.into(), row) - self.origin[0]) as f32);
                        let start_v = V::float((v.at(self.anchor.into(), row) - self.origin[1]) as f32);
                        let first = (columns.start as u32).wrapping_sub(self.anchor.into());
                        let mut x = V::load(&LANE_NUMBERS).add(V::splat(first)).to_floats();
                        for below in canvas.span(row, columns).chunks_mut(V::LANES) {
                            let u = x.multiply_floats(V::float(u.per_x as f32)).add_floats(start_u);
                            let v = x.multiply_floats(V::float(v.per_x as f32)).add_floats(start_v);
                            blender.draw(below, tinted(self.read(u, v), tint));
                            x = x.add_floats(V::float(V::LANES as f32));
                        }
                    },
                );
            },
        );
    }

    #[inline(always)]
    fn read<V: Vector>(&self, u: V, v: V) -> V {
        let (last_u, last_v, width) =
            (V::float(self.last[0]), V::float(self.last[1]), V::splat(self.page_width));
        let (u, v) = (u.clamp_floats(last_u), v.clamp_floats(last_v));
        let (left, lower) = (u.truncate(), v.truncate().multiply(width));
        let nearest = lower.add(left).gather(self.texels);
        if !self.is_smooth {
            return nearest;
        }
        let (column, row, one) = (left.to_floats(), v.truncate().to_floats(), V::float(1.0));
        let right = column.add_floats(one).clamp_floats(last_u).truncate();
        let upper = row.add_floats(one).clamp_floats(last_v).truncate().multiply(width);
        let texels = [
            nearest,
            lower.add(right).gather(self.texels),
            upper.add(left).gather(self.texels),
            upper.add(right).gather(self.texels),
        ];
        let parts = [u.subtract_floats(column), v.subtract_floats(row)];
        bilinear(texels, parts, 0)
            .or(bilinear(texels, parts, 8))
            .or(bilinear(texels, parts, 16))
            .or(bilinear(texels, parts, 24))
    }
}

/// One channel, in its place. Halves go up, as in drivers.
#[inline(always)]
fn bilinear<V: Vector>(texels: [V; 4], [across, up]: [V; 2], shift: u32) -> V {
    let lower = lerp(texels[0].channel(shift), texels[1].channel(shift), across);
    let upper = lerp(texels[2].channel(shift), texels[3].channel(shift), across);
    lerp(lower, upper, up).add_floats(V::float(0.5)).truncate().shift_up(shift)
}

#[inline(always)]
fn lerp<V: Vector>(from: V, to: V, part: V) -> V {
    from.add_floats(to.subtract_floats(from).multiply_floats(part))
}
