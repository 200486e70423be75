//! The other forms of a frame, which follow its entry's plain quads in the frame table.

use sprigg_grid::{Pivot, PixelPoint};
use sprigg_pixels::Silhouette;
use sprigg_sheet::{FrameIndex, Picture};

use super::Frames;
use crate::backend::quad::Span;
use crate::backend::{FrameQuad, Instance};

/// What to draw in place of a frame's plain quad. Each is an [`Instance::frame`], counted from the
/// entry's first.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Variants {
    /// Its silhouette.
    pub(crate) mesh: Option<u32>,
    /// Its whole canvas, for effects, if it is trimmed.
    pub(crate) untrimmed: Option<u32>,
}

impl Variants {
    /// Adds to `table`, which starts with the plain quads, whatever a frame needs beyond its own.
    pub(super) fn add(
        table: &mut Vec<FrameQuad>,
        frames: &Frames,
        index: u32,
        (picture, pivot): (Picture, Pivot),
    ) -> Self {
        let quad = table[index as usize];
        let silhouette = match frames {
            Frames::Sheet(sheet) => sheet.silhouette(FrameIndex(index)),
            Frames::Tileset(_) => None,
        };
        let mesh = silhouette.filter(|it| it.triangles().count() <= Instance::MAX_EXTRAS).map(|silhouette| {
            let start = table.len();
            table.push(quad);
            table.extend(silhouette.triangles().map(|corners| triangle(&quad, silhouette, corners)));
            // With no triangle at all it would be drawn as a quad, so an empty mesh gets a flat one.
            table.extend(silhouette.is_empty().then(FrameQuad::default));
            Instance::frame_of(start, table.len() - start - 1)
        });
        let untrimmed = FrameQuad::untrimmed(&picture, Span::whole(&picture, pivot)).map(|pair| {
            table.extend(pair.map(|quad| frames.bind(picture.page(), quad)));
            Instance::frame_of(table.len() - 2, 1)
        });
        Self { mesh, untrimmed }
    }
}

fn triangle(quad: &FrameQuad, silhouette: &Silhouette, corners: [PixelPoint; 3]) -> FrameQuad {
    let size = silhouette.size();
    bytemuck::cast(corners.map(|PixelPoint { x, y }| {
        let shares = [f64::from(x) / f64::from(size.width), f64::from(y) / f64::from(size.height)];
        // In double precision, so that whole texels stay whole and the border is exactly the quad's.
        let between = |ends: &[f32; 4], axis: usize, share: f64| {
            (f64::from(ends[axis]) * (1.0 - share) + f64::from(ends[axis + 2]) * share) as f32
        };
        let [x, y] = [0, 1].map(|axis| between(&quad.position, axis, shares[axis]));
        let [u, v] =
            [0, 1].map(|axis| between(&quad.texels, axis, shares[axis ^ usize::from(quad.is_turned())]));
        [x, y, u, v]
    }))
}
