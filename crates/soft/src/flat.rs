//! Rotated, skewed and smoothed sprites with no perspective, a vector of pixels at a time.

use std::mem::take;
use std::ops::Range;

use sprigg_material::Filter;

use crate::bitmap::{Bitmap, Pixel};
use crate::blend::{Tint, tinted};
use crate::canvas::Canvas;
use crate::gradient::Gradient;
use crate::polygon::scan;
use crate::projection::Point;
use crate::vector::{MOST_LANES, Vector};

const LANE_NUMBERS: [u32; MOST_LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// The most pixels, and the most spans, that are read together.
const MOST_PIXELS: usize = 384;
const MOST_SPANS: usize = 32;

/// Spans laid end to end, so that reading and tinting waste no lanes on their ragged ends.
struct Packed {
    /// Each pixel's u, and later its colour.
    values: [u32; MOST_PIXELS + MOST_LANES],
    v: [u32; MOST_PIXELS + MOST_LANES],
    pixels: usize,
    /// Row, first column and length.
    spans: [[u16; 3]; MOST_SPANS],
    span_count: usize,
}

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
        let bounds = canvas.bounds_in_band();
        let packed = &mut Packed { values: [0; _], v: [0; _], pixels: 0, spans: [[0; 3]; _], span_count: 0 };
        V::enter(
            #[inline(always)]
            || {
                scan(
                    corners,
                    &bounds,
                    #[inline(always)]
                    |row, mut columns| {
                        while !columns.is_empty() {
                            let end = columns.end.min(columns.start + MOST_PIXELS - packed.pixels);
                            self.pack::<V>(packed, row, columns.start..end);
                            columns.start = end;
                            if packed.pixels == MOST_PIXELS || packed.span_count == MOST_SPANS {
                                self.draw::<V>(canvas, packed, tint);
                            }
                        }
                    },
                );
            },
        );
        self.draw::<V>(canvas, packed, tint);
    }

    /// Adds the places that a span reads.
    #[inline(always)]
    fn pack<V: Vector>(&self, packed: &mut Packed, row: usize, columns: Range<usize>) {
        let [u, v] = self.place;
        let start_u = V::float((u.at(self.anchor.into(), row) - self.origin[0]) as f32);
        let start_v = V::float((v.at(self.anchor.into(), row) - self.origin[1]) as f32);
        let first = (columns.start as u32).wrapping_sub(self.anchor.into());
        let (mut x, mut at) = (V::load(&LANE_NUMBERS).add(V::splat(first)).to_floats(), packed.pixels);
        packed.spans[packed.span_count] = [row as u16, columns.start as u16, columns.len() as u16];
        (packed.pixels, packed.span_count) = (at + columns.len(), packed.span_count + 1);
        while at < packed.pixels {
            x.multiply_floats(V::float(u.per_x as f32))
                .add_floats(start_u)
                .store(&mut packed.values[at..at + V::LANES]);
            x.multiply_floats(V::float(v.per_x as f32))
                .add_floats(start_v)
                .store(&mut packed.v[at..at + V::LANES]);
            (x, at) = (x.add_floats(V::float(V::LANES as f32)), at + V::LANES);
        }
    }

    /// Reads, tints and blends all that is packed.
    #[inline(never)]
    fn draw<V: Vector>(&self, canvas: &mut Canvas<'_>, packed: &mut Packed, tint: Option<Tint>) {
        let (pixels, spans) = (take(&mut packed.pixels), take(&mut packed.span_count));
        let (whole, blender) = (pixels.next_multiple_of(V::LANES), canvas.blender);
        V::enter(
            #[inline(always)]
            || {
                let values = &mut packed.values[..whole];
                for (values, v) in values.chunks_exact_mut(V::LANES).zip(packed.v.chunks_exact(V::LANES)) {
                    self.read(V::load(values), V::load(v)).store(values);
                }
                if !self.is_smooth {
                    // Plain loads are faster than a gather instruction.
                    for value in &mut *values {
                        *value = self.texels[*value as usize];
                    }
                }
                if tint.is_some() {
                    for colors in values.chunks_exact_mut(V::LANES) {
                        tinted(V::load(colors), tint).store(colors);
                    }
                }
                let mut at = 0;
                for &[row, left, length] in &packed.spans[..spans] {
                    let (left, length) = (usize::from(left), usize::from(length));
                    let mut below = canvas.span(row.into(), left..left + length);
                    while !below.is_empty() {
                        blender.draw(below, V::load(&packed.values[at..at + V::LANES]));
                        let drawn = below.len().min(V::LANES);
                        (below, at) = (&mut below[drawn..], at + drawn);
                    }
                }
            },
        );
    }

    /// The colours if it is smooth, and otherwise the indices of the nearest texels.
    #[inline(always)]
    fn read<V: Vector>(&self, u: V, v: V) -> V {
        let (last_u, last_v, width) =
            (V::float(self.last[0]), V::float(self.last[1]), V::splat(self.page_width));
        let (u, v) = (u.clamp_floats(last_u), v.clamp_floats(last_v));
        let (left, lower) = (u.truncate(), v.truncate().multiply(width));
        if !self.is_smooth {
            return lower.add(left);
        }
        let (column, row, one) = (left.to_floats(), v.truncate().to_floats(), V::float(1.0));
        let right = column.add_floats(one).clamp_floats(last_u).truncate();
        let upper = row.add_floats(one).clamp_floats(last_v).truncate().multiply(width);
        let texels = [
            lower.add(left).gather(self.texels),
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
