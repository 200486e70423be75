use std::ops::Range;

use crate::bitmap::Pixel;
use crate::blend::{Blender, Tint};
use crate::polygon::{Bounds, scan};
use crate::projection::Point;
use crate::vector::Vector;

/// How many pixels are shaded before they are blended.
const RUN: usize = 64;

/// One band of an output's rows, as one batch draws on it.
pub(crate) struct Canvas<'a> {
    pub(crate) pixels: &'a mut [Pixel],
    pub(crate) width: usize,
    /// The rows that `pixels` holds.
    pub(crate) band: Range<usize>,
    /// Where the batch may draw in the whole output.
    pub(crate) bounds: Bounds,
    pub(crate) blender: Blender,
}

impl Canvas<'_> {
    #[inline(always)]
    pub(crate) fn span(&mut self, row: usize, columns: Range<usize>) -> &mut [Pixel] {
        &mut self.pixels[(row - self.band.start) * self.width + columns.start..][..columns.len()]
    }

    /// From the first pixel of a rectangle to its last, and the distance from one row to the next.
    #[inline(always)]
    pub(crate) fn block(&mut self, rows: Range<usize>, columns: Range<usize>) -> (&mut [Pixel], usize) {
        let start = |row: usize| (row - self.band.start) * self.width;
        let block = start(rows.start) + columns.start..start(rows.end - 1) + columns.end;
        (&mut self.pixels[block], self.width)
    }

    #[inline(always)]
    pub(crate) fn in_band(&self, rows: &Range<usize>) -> Range<usize> {
        rows.start.max(self.band.start)..rows.end.min(self.band.end)
    }

    #[inline]
    pub(crate) fn bounds_in_band(&self) -> Bounds {
        Bounds { columns: self.bounds.columns.clone(), rows: self.in_band(&self.bounds.rows) }
    }

    /// Whether a shape is wholly above or below the band.
    #[inline]
    pub(crate) fn misses(&self, corners: &[Point]) -> bool {
        corners.iter().all(|&[_, y, _, w]| y < self.band.start as f64 * w)
            || corners.iter().all(|&[_, y, _, w]| y > self.band.end as f64 * w)
    }

    /// Fills a convex shape. `shade` gives the colours of a span, from its first column and its row.
    pub(crate) fn fill<V: Vector>(
        &mut self,
        corners: &[Point],
        tint: Option<Tint>,
        shade: &dyn Fn(usize, usize, &mut [Pixel]),
    ) {
        let (bounds, blender, mut colors) = (self.bounds_in_band(), self.blender, [0; RUN]);
        V::enter(
            #[inline(always)]
            || {
                scan(
                    corners,
                    &bounds,
                    #[inline(always)]
                    |row, columns| {
                        for (run, below) in self.span(row, columns.clone()).chunks_mut(RUN).enumerate() {
                            shade(columns.start + run * RUN, row, &mut colors[..below.len()]);
                            blender.span::<V>(below, &colors, tint);
                        }
                    },
                );
            },
        );
    }
}
