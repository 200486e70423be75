use sprigg_render::backend::Batch;

use crate::bitmap::{Bitmap, Pixel};
use crate::blend::Blender;
use crate::polygon::{Bounds, scan};
use crate::projection::Point;

/// An output as one batch draws on it.
pub(crate) struct Canvas<'a> {
    pub(crate) output: &'a mut Bitmap,
    pub(crate) bounds: Bounds,
    pub(crate) blender: Blender,
    /// Room for one row of colours before they are blended.
    pub(crate) colors: &'a mut [Pixel],
}

impl<'a> Canvas<'a> {
    pub(crate) fn new(output: &'a mut Bitmap, batch: &Batch<'_>, colors: &'a mut Vec<Pixel>) -> Self {
        let (width, height) = (output.width, output.height);
        let bounds = batch.clip.map_or(Bounds { columns: 0..width, rows: 0..height }, |clip| {
            let rect = clip.pixels(output.size());
            Bounds {
                columns: rect.x as usize..rect.right() as usize,
                rows: height - rect.bottom() as usize..height - rect.y as usize,
            }
        });
        colors.resize(colors.len().max(width), 0);
        Self { output, bounds, blender: Blender::of(batch), colors }
    }

    /// Fills a convex shape. `shade` gives the colours of a span, from its first column and its row.
    pub(crate) fn fill(&mut self, corners: &[Point], shade: impl Fn(usize, usize, &mut [Pixel])) {
        scan(corners, &self.bounds, |row, columns| {
            let colors = &mut self.colors[..columns.len()];
            shade(columns.start, row, colors);
            self.blender.span(self.output.span(row, columns), colors);
        });
    }
}
